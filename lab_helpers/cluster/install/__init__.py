"""Getting the programs and the node image, from the network or from a bundle."""
