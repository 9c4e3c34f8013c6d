"""Readers, LEDs and buttons behind three small protocols. Knows no game."""
