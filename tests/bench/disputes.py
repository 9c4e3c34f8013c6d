"""The processor time of the commands for stored matches, on long matches and on a full store."""

import sqlite3
import statistics
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random
from resource import RUSAGE_CHILDREN, getrusage
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from engine.game import JUDGE
from engine.games import GAMES
from firmware_py.gestures import Plan
from firmware_py.match.store import FILE_NAME, Store
from tests.firmware_py.disputes.matches import begun, charter_for

ACTIONS = 5000
MATCHES = 1000
RUNS = 3


def fill(path, game, actions):
    """Random play with no deck lists. Now and then, and before any end, the counts are reset."""
    rng, charter = Random(0), charter_for(game)
    with closing(Store(None)) as store:
        referee = begun(replace(charter, setup=replace(charter.setup, decks={})), store)
        match, designs = referee.match, [card["id"] for card in charter.setup.cards]
        while len(match.steps) <= actions:
            legal = match.game.legal_actions(match.state, rng.sample(designs, 5))
            referee.enter(rng.choice(legal), "sensed")
            if match.over:
                referee.rule(Plan(JUDGE, undo=1), "judged")
                reset(referee)
            elif len(match.steps) % 400 == 0:
                reset(referee)
        with closing(sqlite3.connect(path)) as db:
            store._db.backup(db)


def reset(referee):
    game = referee.match.game
    for seat, counts in game.counts(referee.match.steps[0].state).items():
        for name, number in counts.items():
            referee.enter(game.parse(f"{JUDGE} adjust {seat} {name} ={number}"), "judged")


def multiply(path, matches):
    copy = "INSERT INTO records SELECT ?, seq, body, digest, written FROM records WHERE match = 1"
    with closing(sqlite3.connect(path)) as db, db:
        db.executemany(copy, [(number,) for number in range(2, matches + 1)])


def seconds(folder, command):
    words = [Path(sys.executable).with_name("hexref"), *command.split(), "--data", folder]
    times = []
    for _ in range(RUNS):
        start = sum(getrusage(RUSAGE_CHILDREN)[:2])
        subprocess.run(words, check=True, capture_output=True, cwd=folder)
        times.append(sum(getrusage(RUSAGE_CHILDREN)[:2]) - start)
    return statistics.median(times)


def main():
    exports = [f"match export last m.{ending} --overwrite" for ending in ("game", "html", "json")]
    commands = ["match show", "match show --ledger", "explain", *exports, "match import m.json"]
    for game in GAMES:
        with TemporaryDirectory() as folder:
            fill(Path(folder, FILE_NAME), game, ACTIONS)
            for command in commands:
                print(f"{game}, {ACTIONS} actions: {command}: {seconds(folder, command):.2f} s")
    with TemporaryDirectory() as folder:
        fill(Path(folder, FILE_NAME), GAMES[0], 150)
        multiply(Path(folder, FILE_NAME), MATCHES)
        for command in ("matches", "match show 500", "explain"):
            print(f"{MATCHES} matches: {command}: {seconds(folder, command):.2f} s")


if __name__ == "__main__":
    main()
