"""What this machine can run, and the fix for each thing that it can't."""
