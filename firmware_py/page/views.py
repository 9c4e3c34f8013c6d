"""The state that a viewer is sent. Of the match, it holds only `Game.view` and public notes."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from engine.columns import Row
from engine.notes import Rule
from firmware_py.disputes.public import published
from firmware_py.disputes.rules import RULES as LOG_RULES
from firmware_py.disputes.timeline import notes_of
from firmware_py.disputes.wording import said
from firmware_py.match.records import Copy, Played
from firmware_py.page.glance import Glance, MatchGlance
from firmware_py.page.page import Page
from firmware_py.page.visit import Viewer

RULINGS = 30
"""The newest are pushed. The timeline has them all."""


def state_for(page: Page, viewer: Viewer) -> dict[str, Any]:
    glance, shows = page.glance, page.shows
    rules = {**LOG_RULES, **glance.rules}
    return {
        "at": glance.at,
        "you": viewer,
        "prompt": viewer.say(glance.prompt, rules) if glance.prompt else None,
        "hint": viewer.say(glance.hint, rules) if glance.hint else None,
        "faults": [viewer.say(fault, rules) for fault in glance.faults],
        "match": _match(glance.match, viewer) if glance.match else None,
        "rulings": list(islice(_rulings(glance, viewer, rules), RULINGS)),
        **{live.name: shows[live.name](viewer) for live in page.lives if viewer.role >= live.role},
    }


def cards_named(match: MatchGlance, view: object) -> dict[str, Row]:
    """Only the designs that a view names: which others are in the decks is nobody's business."""
    named = set(_words(view))
    return {str(card["id"]): card for card in match.charter.setup.cards if card["id"] in named}


def design_seen(match: MatchGlance, copy: Copy, seat: str | None) -> str | None:
    """A physical card's design, for its owner or if the public knows it."""
    return (
        copy.design if copy.seat == seat or match.gestures.name_of(match.position, copy) else None
    )


def _match(match: MatchGlance, viewer: Viewer) -> dict[str, Any]:
    game = match.game
    view, homes = game.view(match.state, viewer.seat), match.position.layout.homes
    placed = {
        homes[copy]: {"seat": copy.seat, "card": design_seen(match, copy, viewer.seat)}
        for copy in sorted(homes, key=homes.__getitem__)
    }
    return {
        "id": match.charter.id,
        "game": game.name,
        "title": game.title,
        "seats": game.seats,
        "bots": match.charter.bots,
        "awaited": game.awaited(match.position.seen),
        "frozen": match.frozen,
        "view": view,
        "placed": placed,
        "cards": cards_named(match, [view, placed]),
        "options": match.charter.setup.options,
        "zones": {at: viewer.t(name) for at, name in match.gestures.zones.items()},
        "rings": [viewer.t(name) for name in match.gestures.ring_names],
    }


def _words(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping):
        yield from _words([*value, *value.values()])
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _words(each)


def _rulings(glance: Glance, viewer: Viewer, rules: Mapping[str, Rule]) -> Iterator[dict[str, Any]]:
    """Newest first, with the refusals where they fell."""
    if not (match := glance.match):
        return
    undone = 0
    for number in range(len(match.entries), 0, -1):
        yield from _refusals(match, number, viewer, rules)
        entry = match.entries[number - 1]
        struck = isinstance(entry, Played) and bool(entry.actions) and undone > 0
        undone += entry.undo - struck if isinstance(entry, Played) else 0
        if public := published(match.game, entry):
            notes = [said(note, rules, viewer.t) for note in notes_of(public)]
            kind = "undone" if struck else "ruling"
            yield _line(kind, entry.seat, entry.source, notes)
    yield from _refusals(match, 0, viewer, rules)
    yield _line("ruling", None, None, [viewer.say(n, rules) for n in match.steps[0].events])


def _refusals(
    match: MatchGlance, after: int, viewer: Viewer, rules: Mapping[str, Rule]
) -> Iterator[dict[str, Any]]:
    for remark in reversed(match.remarks):
        if remark.after == after:
            yield _line("refusal", remark.seat, None, [viewer.say(remark.refusal, rules)])


def _line(
    kind: str, seat: str | None, source: str | None, notes: Sequence[object]
) -> dict[str, Any]:
    return {"kind": kind, "seat": seat, "source": source, "notes": notes}
