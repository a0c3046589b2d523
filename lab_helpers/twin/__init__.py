"""A copy of a cluster on a control plane of our own, and trying changes on it."""
