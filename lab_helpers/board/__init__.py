"""The board and its controls."""
