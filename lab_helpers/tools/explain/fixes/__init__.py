"""The fewest changes, to a pod or to one node, that would let the pod land."""
