"""Reading YAML and JSON as kubectl does, and checking it against the API's schema."""
