"""From raw reads and button edges to a steady board and presses. Knows no game."""
