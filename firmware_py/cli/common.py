"""What every command shares: its usual options, its JSON, and its exit status."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from engine.errors import InvalidError, UnreadableError

REFUSED = 1
UNREADABLE = 2

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
Data = Annotated[
    Path | None,
    typer.Option("--data", metavar="DIR", help="Where cards, tags and matches are kept."),
]


def data_folder(given: Path | None) -> Path:
    import platformdirs

    return given or platformdirs.user_data_path("hexref")


def print_json(value: object) -> None:
    import msgspec

    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")


@contextmanager
def reported(as_json: bool = False) -> Iterator[None]:
    """Turn bad input into its message and exit status, with no traceback."""
    try:
        yield
    except (InvalidError, UnreadableError) as error:
        typer.echo(error, err=True)
        if as_json:
            print_json({"error": str(error)})
        raise typer.Exit(REFUSED if isinstance(error, InvalidError) else UNREADABLE) from None
