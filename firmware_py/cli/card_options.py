"""What the commands for cards, decks, tags, printing and backups share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from firmware_py.cli.common import data_folder, print_json, reported

if TYPE_CHECKING:
    from card_tags.library import Library

GAME_HELP = "bacteloids, heat-scramble or battlelords."

GameName = Annotated[str, typer.Option("--game", metavar="GAME", help=GAME_HELP)]
DeckName = Annotated[str, typer.Argument(metavar="DECK", help="A name from `hexref deck list`.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Write over a file of that name.")]


@contextmanager
def opened(data: Path | None, as_json: bool = False) -> Iterator["Library"]:
    """The library, with bad input reported."""
    from card_tags.library import Library

    with reported(as_json), Library(data_folder(data)) as library:
        yield library


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def print_table(
    key: str, headings: tuple[str, ...], rows: Sequence[tuple[object, ...]], as_json: bool
) -> None:
    if as_json:
        print_json({key: [dict(zip(headings, row, strict=True)) for row in rows]})
        return
    from rich.console import Console
    from rich.table import Table

    table = Table(*headings, box=None, pad_edge=False)
    for row in rows:
        table.add_row(
            *(("no", "yes")[cell] if isinstance(cell, bool) else str(cell) for cell in row)
        )
    Console(markup=False, emoji=False, highlight=False).print(table)
