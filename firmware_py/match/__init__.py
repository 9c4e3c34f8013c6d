"""The match log, and the store that keeps it."""
