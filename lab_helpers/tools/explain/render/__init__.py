"""A report as a canonical summary, as plain text and as HTML."""
