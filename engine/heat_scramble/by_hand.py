"""Adjustments: every count that card text outside the vocabulary, or a judge, may change."""

from msgspec.structs import replace

from engine.effects import Adjust
from engine.effects.adjust import MOST
from engine.heat_scramble import changes
from engine.heat_scramble.cards import MOST_POWER, STATS
from engine.heat_scramble.state import Options, Ruling, State, Step, Unit
from engine.notes import Refusal

_LIMITS = {"standing": 1, "destroyed": 1, "power": MOST_POWER}


def adjust_seat(state: State, action: Adjust, options: Options) -> Ruling:
    side = state.side(action.owner)
    counts = {"energon": side.energon}
    if not options.counters_only:
        counts |= {"hand": side.hand, "deck": side.deck, "red": state.red, "purple": state.purple}
    settled = action.settle(counts)
    if isinstance(settled, Refusal):
        return settled
    now, event = settled
    counts[action.count] = now
    if action.count == "energon":
        state, more = changes.bank(state, side.seat, now - side.energon)
    else:
        state = replace(state, red=counts["red"], purple=counts["purple"])
        state, more = changes.count_cards(state, side, counts["hand"], counts["deck"])
    return state, (event, *more)


def adjust_unit(state: State, action: Adjust, unit: Unit) -> Ruling:
    counts = {name: state.stat(unit, name) for name in STATS}
    counts |= {"cargo": unit.cargo, "standing": int(unit.standing), "destroyed": 0}
    settled = action.settle(counts, unit.card.name, _LIMITS.get(action.count, MOST))
    if isinstance(settled, Refusal):
        return settled
    now, event = settled
    state, more = _set(state, unit, action.count, now)
    return state, (event, *more)


def _set(state: State, unit: Unit, count: str, now: int) -> Step:
    if count == "destroyed":
        return changes.destroy(state, unit) if now else (state, ())
    if count == "standing":
        return state.with_unit(replace(unit, standing=bool(now))), ()
    if count == "cargo":
        return state.with_unit(replace(unit, cargo=now)), ()
    return changes.boost(state, unit, count, now - state.stat(unit, count, floor=False)), ()
