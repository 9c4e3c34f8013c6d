"""PDFs to print at full size: cards, the board, and the guide."""
