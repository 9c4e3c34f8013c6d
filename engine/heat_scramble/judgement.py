"""How the search judges Heat Scramble. The unit is one energon in a base."""

from collections.abc import Sequence
from operator import mul
from random import Random

from engine.actions import Action
from engine.heat_scramble import legal
from engine.heat_scramble.actions import Attack, End, Mulligan, Pass, Store, Use
from engine.heat_scramble.game import HeatScramble
from engine.heat_scramble.state import TO_WIN, Side, State
from engine.hexes import OTHER
from engine.search.judgement import Guess, Judgement

_CARGO = 0.7
_CARD_IN_HAND = 0.22
_NEWEST_EPISODE = 0.7
_THREAT = 1.5
_THIN_DECK = 4
_SIGNS = {
    "energon": (0.42, 0.57),
    "a threat to win": (0.0, 1.46),
    "cargo": (0.21, 0.43),
    "enough within reach": (0.9, -0.37),
    "the newest episode": (0.15, 0.34),
    "cards in hand": (1.14, 1.06),
    "units": (0.61, 0.04),
    "any unit": (-0.65, -1.08),
    "power": (0.06, 0.28),
    "the highest power": (0.24, 0.11),
    "transport": (0.16, 0.22),
    "units with another mode": (1.28, 0.6),
    "standing units": (0.61, 0.15),
    "energon that a raid would take": (0.43, 0.7),
    "enemies that could be destroyed": (-0.12, -0.21),
}
"""What each is worth as a turn begins, to the seat that plays it and to the other.

They are a logistic regression's, on who won 6,000 matches between greedy bots that sometimes slip.
"""
_TO_PLAY, _TO_WAIT = zip(*_SIGNS.values(), strict=True)
_TEMPO = -0.94


class HeatJudgement(Judgement[State]):
    steps_a_second = 100_000
    plans_a_turn = 1.6
    clear_lead = 3.0
    rests = (End, Pass)
    game: HeatScramble

    def lead(self, state: State, seat: str) -> float:
        lead = _side(state.own) - _side(state.foe)
        if state.story:
            lead += _NEWEST_EPISODE if state.story[-1].owner == state.active else -_NEWEST_EPISODE
        return lead if seat == state.active else -lead

    def outlook(self, state: State, seat: str) -> float:
        own, foe = state.own, state.foe
        lead: float = _TEMPO + sum(map(mul, _TO_PLAY, _signs(state, own, foe))) - _thinness(own)
        lead -= sum(map(mul, _TO_WAIT, _signs(state, foe, own))) - _thinness(foe)
        return lead if seat == state.active else -lead

    def guess(self, seen: State, hand: Sequence[str], rng: Random) -> Guess[State]:
        own, foe = seen.side(self.seat), seen.side(OTHER[self.seat])
        cards = self.game.cards
        factions = {cards[design].faction for design in foe.played if design in cards} | {""}

        def fits(design: str) -> bool:
            """A deck is taken to keep to the factions that it has shown."""
            return len(factions) == 1 or cards[design].faction in factions

        theirs = self._unseen(foe.seat, foe.played, foe.hand + foe.deck, rng, fits)
        pile = self._unseen(own.seat, (*own.played, *hand), own.deck, rng)
        hands = {own.seat: list(hand), foe.seat: theirs[: foe.hand]}
        return Guess(seen, hands, {own.seat: pile, foe.seat: theirs[foe.hand :]})

    def candidates(
        self, state: State, actions: Sequence[Action], hand: Sequence[str]
    ) -> list[Action]:
        """A hand with no episode is redrawn, and an attack must be able to gain something."""
        if type(actions[-1]) is Mulligan:
            if len(hand) == state.own.hand:
                return [actions[-1]]
            actions = actions[:-1]
        found: dict[object, Action] = {}
        for action in actions:
            if type(action) is Use and action.target:
                # Who uses the card seldom matters once it has a target.
                found.setdefault((action.card, action.target_seat, action.target), action)
            elif type(action) is not Attack or _may_gain(state, action):
                found[action] = action
        return list(found.values())

    def sequels(
        self, before: State, action: Action, state: State, hand: Sequence[str]
    ) -> Sequence[Action]:
        """An action card is played for the attack or the store that it makes possible."""
        if type(action) is not Use:
            return ()
        return [
            each
            for unit in state.own.units.values()
            for each in legal.unit_actions(state, unit)
            if _is_useful(state, each)
            and not (
                each in _standing_actions(before, unit.card.character) and _is_useful(before, each)
            )
        ]

    def unopposed(self, state: State) -> Action | None:
        return Pass(state.attack.answer) if state.attack else None

    def far_enough(self, start: State, state: State) -> bool:
        return state.turn >= start.turn + 2


def _side(side: Side) -> float:
    worth = side.energon + _THREAT * (side.energon >= TO_WIN) + _CARD_IN_HAND * side.hand
    for unit in side.units.values():
        card = unit.card
        worth += 0.3 + 0.11 * card.power + 0.17 * card.transport + 0.02 * card.ability
        worth += _CARGO * unit.cargo + 0.3 * bool(unit.under)
        if unit.standing:
            worth += 0.05 + 0.011 * card.power
    return worth - _thinness(side)


def _thinness(side: Side) -> int:
    return max(_THIN_DECK - side.deck, 0)


def _signs(state: State, side: Side, other: Side) -> tuple[int, ...]:
    """In the order of _SIGNS."""
    units, enemies = side.units.values(), other.units.values()
    cargo, powers = sum([unit.cargo for unit in units]), [unit.card.power for unit in units]
    rooms = sorted([max(unit.card.transport - unit.cargo, 0) for unit in units], reverse=True)
    blockers, highest = sum([enemy.standing for enemy in enemies]), max(powers, default=0)
    newest = bool(state.story) and state.story[-1].owner == side.seat
    return (
        min(side.energon, 8),
        side.energon >= TO_WIN,
        cargo,
        side.energon + cargo + newest >= TO_WIN,
        newest,
        side.hand,
        len(units),
        bool(units),
        sum(powers),
        highest,
        sum([unit.card.transport for unit in units]),
        sum([bool(unit.under) for unit in units]),
        sum([unit.standing for unit in units]),
        min(sum(rooms[blockers:]), other.energon),
        sum([enemy.card.power <= highest for enemy in enemies]),
    )


def _standing_actions(state: State, character: str) -> Sequence[Action]:
    unit = state.own.units.get(character)
    return legal.unit_actions(state, unit) if unit else ()


def _is_useful(state: State, action: Action) -> bool:
    return type(action) is Store or (type(action) is Attack and _may_gain(state, action))


def _may_gain(state: State, action: Attack) -> bool:
    unit = next(each for each in state.own.units.values() if each.card.id == action.unit)
    if action.target is None:
        return bool(state.foe.energon and state.room(unit))
    for target in state.foe.units.values():
        if target.card.id == action.target:
            return state.stat(unit, "power") >= state.stat(target, "power")
    return False


JUDGEMENT = HeatJudgement
