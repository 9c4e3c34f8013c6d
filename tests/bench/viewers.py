"""What 100 viewers, one of them stalled, cost the lights, and how soon they see a change.

One real daemon on the emulated board takes the same landings with and without viewers, in
alternating rounds, so that a machine's changing load falls on both alike.
"""

import argparse
import json
import os
import selectors
import time
from collections import defaultdict
from itertools import cycle, islice, pairwise
from multiprocessing import Pipe, Process
from random import Random
from statistics import fmean

from firmware_py.lights import vocabulary as lights
from tests.bench.daemon import cpu_seconds, mebibytes
from tests.bench.latency import NFCPY_TIMEOUT_MS, spread, wired_table
from tests.bench.latency_match import LONGEST_PAUSE, BotMatch, set_table
from tests.firmware_py.page.served import Watcher
from tests.wire.table import looks_like

VIEWERS = 100
LANDINGS_A_ROUND = 15
GONE_SECONDS = 0.35


def watch(url, pipe):
    """In a process of its own, as phones would be. Reports when the last of them got each state."""
    os.nice(5)
    while pipe.recv():
        stalled = Watcher(url, buffer=1024)
        watchers = [Watcher(url) for _ in range(VIEWERS - 1)]
        with selectors.DefaultSelector() as selector:
            for each in watchers:
                each.until(lambda each=each: each.frame)
                selector.register(each.socket, selectors.EVENT_READ)
            selector.register(pipe, selectors.EVENT_READ)
            pipe.send(None)
            pipe.send(drain(selector, pipe))
        for each in (stalled, *watchers):
            each.close()


def drain(selector, pipe):
    """Bytes are only counted: decoding them here would take the daemon's processor."""
    reached = defaultdict(dict)
    while True:
        for key, _ in selector.select():
            if key.fileobj is pipe:
                pipe.recv()
                return {at: max(times.values()) for at, times in reached.items()}
            if b'{"at":"' in (data := key.fileobj.recv(1 << 16)):
                at = data.rpartition(b'{"at":"')[2].partition(b'"')[0]
                reached[at].setdefault(key.fd, time.monotonic())


def land_tags(table, free, chance, seconds):
    """A stranger's tag is laid on an empty hex and taken off, so the match stays as it is.

    First light is mostly a wait for the next poll, which is luck. The time between polls and the
    time from that poll to the light have far less noise.
    """
    began = time.monotonic()
    for place in islice(cycle(free), LANDINGS_A_ROUND):
        uid = f"04{chance.getrandbits(48):012X}"
        time.sleep(GONE_SECONDS + chance.uniform(0, LONGEST_PAUSE))
        landed = table.rig.place(uid, place)
        lit = table.first_frame(landed, place, lambda r: looks_like(r, lights.SEEN)).ended
        table.rig.lift(uid)
        polls = [at for at in table.rig.antennas[place].polls.copy() if at < lit]
        seconds["first_light"].append(lit - landed)
        seconds["poll_to_light"].append(lit - polls[-1])
    for place in free:
        polls = [at for at in table.rig.antennas[place].polls.copy() if at > began]
        seconds["between_polls"] += [b - a for a, b in pairwise(polls)]


def end_turn(table):
    """Gives the time at which END was let go."""
    time.sleep(1)
    table.tap(table.match().awaited, "end")
    released = time.monotonic()
    time.sleep(GONE_SECONDS)
    return released


def measure(rounds):
    alone, watched, updates, chance = defaultdict(list), defaultdict(list), [], Random(0)
    with wired_table(NFCPY_TIMEOUT_MS) as table:
        set_table(table, BotMatch(0), 12)
        table.start()
        table.wait_for_sweeps(10)
        pid, (pipe, theirs) = table.daemon.pid, Pipe()
        url = f"http://127.0.0.1:{table.rig.config.page.port}/"
        (phones := Process(target=watch, args=(url, theirs), daemon=True)).start()
        for _ in range(rounds):
            match = table.match()
            free = sorted(match.gestures.focus(match.position, None).likely - {*match.state.board})
            land_tags(table, free, chance, alone)
            pipe.send(True)
            pipe.recv()
            began, used = time.monotonic(), cpu_seconds(pid)
            land_tags(table, free, chance, watched)
            share = (cpu_seconds(pid) - used) / (time.monotonic() - began)
            released = end_turn(table)
            pipe.send(None)
            updates.append(max(pipe.recv().values()) - released)
        pipe.send(False)
        phones.join()
        costs = {"core_share": round(share, 3), "mebibytes": round(mebibytes(pid), 1)}
    return {
        "alone": spreads(alone),
        "watched": spreads(watched),
        "update_ms": spread(updates),
        **costs,
    }


def spreads(seconds):
    means = {kind: {"mean": round(fmean(taken) * 1000, 1)} for kind, taken in seconds.items()}
    return {f"{kind}_ms": means[kind] | spread(taken) for kind, taken in seconds.items()}


def report(figures):
    columns = ("mean", "p50", "p95", "n")
    print(f"{'Modelled, in ms':32}" + "".join(f"{column:>8}" for column in columns))
    for kind in figures["alone"]:
        for side, title in (("alone", "no viewers"), ("watched", f"{VIEWERS} viewers")):
            name = f"{kind.removesuffix('_ms').replace('_', ' ').capitalize()}, {title}"
            print(f"{name:32}" + "".join(f"{figures[side][kind][c]:8.1f}" for c in columns))
    alone, watched = (figures[side]["first_light_ms"]["mean"] for side in ("alone", "watched"))
    print(f"Mean first light is later by {watched / alone - 1:.0%}")
    update = figures["update_ms"]
    print(f"From END to the last viewer: {update['p50']:.0f} ms, and {update['max']:.0f} at most")
    print(
        f"With viewers: {figures['core_share']:.0%} of a core, {figures['mebibytes']} MiB at most"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--rounds", type=int, default=6, help="of about 20 seconds each")
    arguments = parser.parse_args()
    figures = measure(max(2, arguments.rounds))
    print(json.dumps(figures)) if arguments.json else report(figures)


if __name__ == "__main__":
    main()
