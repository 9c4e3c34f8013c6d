"""`hexref print`: PDFs of cards, the board and the guide."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from firmware_py.cli.card_options import Overwrite, counted, opened
from firmware_py.cli.common import Data

if TYPE_CHECKING:
    from card_tags.printing.paper import Paper

app = typer.Typer(help="Make PDFs to print at full size.", no_args_is_help=True)


class Size(StrEnum):
    A4 = "a4"
    LETTER = "letter"


PaperSize = Annotated[Size, typer.Option("--paper", case_sensitive=False, help="The paper size.")]
Out = Annotated[Path | None, typer.Option("--out", "-o", metavar="FILE", help="The PDF to write.")]


@app.command()
def cards(
    name: Annotated[str, typer.Argument(help="A deck, or a set for one of each design.")],
    only: Annotated[
        list[str] | None, typer.Option(metavar="CARD", help="Reprint this number or design alone.")
    ] = None,
    size: PaperSize = Size.A4,
    out: Out = None,
    overwrite: Overwrite = False,
    data: Data = None,
) -> None:
    """A deck's cards in enrolment order, with cut marks and each tag's spot."""
    from card_tags.copies import copies_named
    from card_tags.printing.cards import print_cards, printable_deck

    with opened(data) as library:
        deck, pictures = printable_deck(library, name)
        chosen = sorted({copy for card in only or () for copy in copies_named(deck, card)})
        paper = print_cards(deck, chosen or range(len(deck.copies)), pictures, size)
        _save(paper, out or Path(f"{deck.name}-cards.pdf"), overwrite)


def _save(paper: "Paper", path: Path, overwrite: bool) -> None:
    import logging

    from card_tags.text import write_file

    logging.getLogger("fpdf").setLevel(logging.ERROR)
    write_file(path, bytes(paper.output()), overwrite=overwrite)
    typer.echo(f"Wrote {path}: {counted(paper.pages_count, 'page')}. Print it at 100%.")
    if lacking := paper.unprintable():
        typer.echo(f"The font lacks these characters, so they are left out: {lacking}", err=True)
