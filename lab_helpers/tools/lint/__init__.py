"""Judging manifests before they ship."""
