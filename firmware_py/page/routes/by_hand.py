"""Actions entered on the page, and matches started on it."""

import asyncio
from collections import Counter
from typing import Annotated, Any

from msgspec import Meta

from card_tags.library import Library
from engine.actions import Action
from engine.games import game_type, seats_for
from engine.notes import Refusal
from firmware_py.locale import _
from firmware_py.match.charters import draw_up
from firmware_py.page.foresight import foresee
from firmware_py.page.glance import MatchGlance
from firmware_py.page.routing import Body, RefusedError, Role, Routes
from firmware_py.page.visit import Visit
from firmware_py.table.table import Table

MOST_LISTED = 300

routes = Routes()


class Card(Body, frozen=True):
    card: str | None = None


class Line(Body, frozen=True):
    line: Annotated[str, Meta(max_length=300)]


class Decks(Body, frozen=True):
    decks: Annotated[list[str], Meta(min_length=2, max_length=6)]


@routes.get("/api/actions", Role.SEAT, Card)
async def actions(visit: Visit, query: Card) -> object:
    """What the seat may do with one card of its hand, or else with none.

    A real board cannot see hands, so there any card of the seat's deck may be the one.
    """
    match, seat, at = visit.match, visit.seat, visit.glance.at
    if simulator := visit.page.site.simulator:
        hand = await visit.call(lambda table: simulator.hands()[seat])
    else:
        hand = tuple(Counter(match.charter.setup.decks.get(seat, ())))
    listed = await asyncio.to_thread(_listed, visit, match, hand, query.card)
    return {"at": at, **listed}


def _listed(
    visit: Visit, match: MatchGlance, hand: tuple[str, ...], card: str | None
) -> dict[str, Any]:
    game, seat = match.game, visit.seat
    seen = game.seen_by(match.state, seat)
    # A redraw is for a hand that lacks something, which a whole deck never does.
    hands = [hand] if visit.page.site.simulator else [hand, ()]
    found = (action for each in hands for action in game.actions_for(seen, seat, each))
    legal = [] if match.frozen else dict.fromkeys(found)
    by_card: dict[str | None, list[Action]] = {}
    for action in legal:
        by_card.setdefault(match.gestures.design_played(action), []).append(action)
    names = {row["id"]: row["name"] for row in match.charter.setup.cards}
    foreseen = (
        (each, foresee(game, seen, (each,))) for each in by_card.get(card, [])[:MOST_LISTED]
    )
    return {
        "cards": {design: names[design] for design in by_card if design in names},
        "actions": [
            {"line": game.notate(action, seat), "notes": [visit.say(note) for note in notes]}
            for action, notes in foreseen
            if notes is not None
        ],
    }


@routes.post("/api/actions/enter", Role.SEAT, Line)
async def enter(visit: Visit, body: Line) -> object:
    seat, simulator = visit.seat, visit.page.site.simulator

    def rule(table: Table) -> Refusal | None:
        assert table.referee
        match, words = table.referee.match, body.line.split()
        said = words[:1] and words[0].upper() in match.game.seats
        action = match.game.parse(body.line if said else f"{seat} {body.line}")
        design = match.gestures.design_played(action)
        if action.seat != seat:
            raise RefusedError(_("You can act only as {seat}."), 403, seat=seat)
        if match.frozen:
            return Refusal("judge-called")
        if simulator and design and design not in simulator.hands()[seat]:
            raise RefusedError(_("That card is not in your hand."))
        return table.referee.enter(action, "entered")

    if refusal := await visit.act(rule):
        return {"ok": False, **visit.say(refusal)}
    return {"ok": True}


def _library(table: Table) -> Library:
    assert isinstance(table.decks, Library)
    return table.decks


@routes.get("/api/start/decks", Role.JUDGE)
async def decks(visit: Visit) -> object:
    def by_game(table: Table) -> dict[str, str]:
        return {name: _library(table).deck(name).game for name in _library(table).deck_sets()}

    games = await visit.call(by_game)
    kinds = {game: game_type(game) for game in games.values()}
    return [
        {
            "title": kind.title,
            "seats": list(kind.seat_counts),
            "decks": [name for name in games if games[name] == game],
        }
        for game, kind in kinds.items()
    ]


@routes.post("/api/start", Role.JUDGE, Decks)
async def start(visit: Visit, body: Decks) -> None:
    """The way to a match of more than two seats. A deck with no tags is played by hand."""

    def begin(table: Table) -> None:
        if visit.page.site.simulator or table.playing:
            raise RefusedError(_("A match can be started here only at a real board that is free."))
        chosen = [_library(table).deck(name) for name in body.decks]
        seats = seats_for(game_type(chosen[0].game), len(chosen))
        options = table.settings.options.get(chosen[0].game, {})
        table.begin(draw_up(dict(zip(seats, chosen, strict=True)), options, table.rng))

    await visit.act(begin)
