"""The prints that describe the table: the board, its overlays and the guide."""
