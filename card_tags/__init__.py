"""Card sheets, decks, the starter sets, which tag is which copy, and printing."""
