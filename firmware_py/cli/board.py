"""Commands for the maker of a board."""

import typer

app = typer.Typer()
