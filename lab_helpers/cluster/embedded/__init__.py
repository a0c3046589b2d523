"""The backend that needs no containers."""
