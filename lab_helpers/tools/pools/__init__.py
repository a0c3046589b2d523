"""From a node inventory to the kubectl commands that make its pools."""
