"""Commands that run scripts."""

import typer

app = typer.Typer()
