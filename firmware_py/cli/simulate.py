"""Commands that play bots against each other."""

import typer

app = typer.Typer()
