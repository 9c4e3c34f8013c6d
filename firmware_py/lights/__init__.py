"""The vocabulary of the LED rings, and its rendering into frames."""
