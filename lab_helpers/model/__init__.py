"""Kubernetes objects, and what follows from them alone. It reads no file and no cluster."""
