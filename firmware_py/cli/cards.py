"""Commands for card sheets, decks, tags and printing."""

import typer

app = typer.Typer()
