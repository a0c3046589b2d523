"""Keeps a cluster's programs running, and a lab's own."""
