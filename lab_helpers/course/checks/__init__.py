"""What checks are made of. `Review` gives labs a method for each part."""
