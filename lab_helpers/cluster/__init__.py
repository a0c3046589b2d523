"""Making, finding and ending the clusters that the course runs on."""
