"""Wording, did-you-mean, tables and HTML."""
