"""Commands for card sheets, decks, tags, printing and backups."""

import typer

from firmware_py.cli import backup, decks, printing, sheets, tags

app = typer.Typer()
app.add_typer(sheets.app, name="cards")
app.add_typer(decks.app, name="deck")
app.add_typer(tags.app, name="tags")
app.add_typer(printing.app, name="print")
app.add_typer(backup.app)
