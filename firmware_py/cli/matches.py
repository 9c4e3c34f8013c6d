"""Commands that read stored matches."""

import typer

app = typer.Typer()
