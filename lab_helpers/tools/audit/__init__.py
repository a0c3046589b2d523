"""Judging a running cluster."""
