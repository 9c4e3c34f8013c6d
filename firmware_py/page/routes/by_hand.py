"""Actions entered on the page."""

import asyncio
from collections import Counter
from typing import Annotated, Any

from msgspec import Meta

from engine.actions import Action
from engine.notes import Refusal
from firmware_py.locale import _
from firmware_py.page.casebook import refereed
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
        referee = refereed(table)
        match, words = referee.match, body.line.split()
        said = words[:1] and words[0].upper() in match.game.seats
        action = match.game.parse(body.line if said else f"{seat} {body.line}")
        design = match.gestures.design_played(action)
        if action.seat != seat:
            raise RefusedError(_("You can act only as {seat}."), 403, seat=seat)
        if match.frozen:
            return Refusal("judge-called")
        if simulator and design and design not in simulator.hands()[seat]:
            raise RefusedError(_("That card is not in your hand."))
        return referee.enter(action, "entered")

    if refusal := await visit.act(rule):
        return {"ok": False, **visit.say(refusal)}
    return {"ok": True}
