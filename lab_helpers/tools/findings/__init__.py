"""What lint, audit and preview find, and how it is shown."""
