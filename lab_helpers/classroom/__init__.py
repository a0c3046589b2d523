"""A learner's exported progress, and what many exports say of a room."""
