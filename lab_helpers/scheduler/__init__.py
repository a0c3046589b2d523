"""The scheduler's filter rules, as pure functions of a snapshot."""
