"""Times the card commands from start to exit, at a large size and at ten times that."""

import subprocess
import sys
import time
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from card_tags.export import write_sheet
from card_tags.library import Library
from card_tags.starter import starter_cards
from engine.games import game_type

HEXREF = Path(sys.executable).with_name("hexref")


def timed(what, line, folder, status=0):
    started = time.perf_counter()
    done = subprocess.run([HEXREF, *line.split()], cwd=folder, capture_output=True)
    assert done.returncode == status, done.stdout + done.stderr
    print(f"{what:<52}{time.perf_counter() - started:6.2f} s")


def time_import(folder, game, count, ending):
    cards = [
        card | {"id": f"card-{number}", "name": f"カード {number}"}
        for number, card in zip(range(count), cycle(starter_cards(game)))
    ]
    name = f"{game}-{count}-{ending}.{ending}"
    write_sheet(folder / name, game_type(game).columns, cards, {})
    line = f"cards import {name} --game {game} --data data"
    timed(f"import {count:,} {game} designs, {ending}", line, folder)


def time_tags(folder, count):
    with Library(folder / "data") as library:
        with library.changing():
            for deck in range(count // 32):
                library.copy_deck("siege", f"deck-{deck}")
                library.bind(f"deck-{deck}", {f"04{deck:06X}{at:06X}": at for at in range(32)})
        started = time.perf_counter()
        for deck in range(count // 32):
            library.deck_of(f"04{deck:06X}000000")
        each = (time.perf_counter() - started) / (count // 32)
    print(f"{f'find a tag among {count:,}':<52}{each * 1000:6.2f} ms")


def main():
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for ending in ("csv", "xlsx", "ods"):
            time_import(folder, "bacteloids", 10_000, ending)
        for game in ("heat-scramble", "battlelords"):
            time_import(folder, game, 10_000, "csv")
        time_import(folder, "bacteloids", 100_000, "csv")
        (folder / "over.csv").write_text("id,name,kind\n" + "a,b,virus\n" * 1_000_000)
        timed("refuse 1,000,000 rows", "cards check over.csv --game bacteloids", folder, 2)
        time_tags(folder, 9600)
        timed("print a deck of 32", "print cards siege --data data", folder)
        timed("back all of that up", "backup all.zip --data data", folder)


if __name__ == "__main__":
    main()
