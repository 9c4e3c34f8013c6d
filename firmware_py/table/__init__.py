"""The table that every game shares: from a steady board and presses to rulings and lights."""
