"""What Tab offers in an `%%apply` cell."""
