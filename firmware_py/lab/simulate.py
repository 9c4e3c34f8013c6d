"""Many matches between bots. Each has a seed of its own, so the number of jobs changes nothing."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from time import process_time

from msgspec import Struct

from engine.bots import BOTS
from engine.errors import UnreadableError
from engine.game import Setup
from engine.games import checked_game
from engine.playout import playout


class Totals(Struct):
    games: int
    steps: int
    cpu_seconds: float
    wins: dict[str, int]
    unfinished: int


def simulate(setup: Setup, bots: Sequence[str], games: int, seed: int, jobs: int) -> Totals:
    names = list(bots) * len(setup.seats) if len(bots) == 1 else list(bots)
    if len(names) != len(setup.seats) or not BOTS.keys() >= set(names):
        raise UnreadableError(f"Name one bot, or one a seat, from {', '.join(BOTS)}.")
    play = partial(_play, setup, names, seed)
    if jobs == 1:
        parts = [play(range(games))]
    else:
        with ProcessPoolExecutor(jobs) as pool:
            parts = list(pool.map(play, [range(job, games, jobs) for job in range(jobs)]))
    winners, steps, seconds = zip(*parts, strict=True)
    won = sum(winners, Counter[str | None]())
    wins = {seat: won[seat] for seat in setup.seats}
    return Totals(games, sum(steps), sum(seconds), wins, won[None])


def _play(
    setup: Setup, names: Sequence[str], seed: int, numbers: range
) -> tuple[Counter[str | None], int, float]:
    game, winners, steps = checked_game(setup), Counter[str | None](), 0
    started = process_time()
    for number in numbers:
        rng = Random(f"{seed}/{number}")
        bots = {seat: BOTS[name](rng) for seat, name in zip(game.seats, names, strict=True)}
        played = list(playout(game, bots, rng))
        steps += len(played)
        winners[played[-1][1][0].winner] += 1
    return winners, steps, process_time() - started
