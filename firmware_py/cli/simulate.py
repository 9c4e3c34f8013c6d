"""Commands that play bots against each other."""

from typing import Annotated

import typer

from firmware_py.cli.common import Json, print_json, reported

app = typer.Typer()


@app.command()
def simulate(
    game: str,
    games: Annotated[int, typer.Option(min=1)] = 100,
    seed: int = 0,
    bots: Annotated[str, typer.Option(help="One a seat, or one for all.")] = "random",
    seats: int = 2,
    jobs: Annotated[int, typer.Option(min=1, max=256)] = 1,
    as_json: Json = False,
) -> None:
    """Play bots against each other with the starter decks."""
    from firmware_py.lab.simulate import simulate
    from firmware_py.scripts.load import starter_setup

    with reported(as_json):
        totals = simulate(starter_setup(game, seats), bots.split(","), games, seed, jobs)
    if as_json:
        print_json(totals)
    else:
        wins = ", ".join(f"{seat} won {count}" for seat, count in totals.wins.items())
        typer.echo(f"{totals.games} games: {wins}, {totals.unfinished} unfinished.")
        typer.echo(f"{totals.steps} steps in {totals.cpu_seconds:.2f} s of CPU time.")
