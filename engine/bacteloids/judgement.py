"""How the search judges Bacteloids. The unit is one point of infection."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from engine.bacteloids import legal
from engine.bacteloids.actions import End, Infect, Move, Summon, Transfer
from engine.bacteloids.game import Bacteloids
from engine.bacteloids.state import HOME, Piece, Side, State
from engine.game import HIDDEN, Action
from engine.hexes import FIELD, HEXES, OTHER
from engine.search.judgement import Guess, Judgement

_AP = 0.3
_USEFUL_AP = 10
_CARD_AT_HOME = 0.25
_OVER_THRESHOLD = 2.0
_FRONT = {seat: (field[1], field[0], field[2]) for seat, field in FIELD.items()}
_REAR = {seat: field[4:] + field[3:4] for seat, field in FIELD.items()}
# No two hexes are worth quite the same, which lets the search tell positions apart by their worth.
_GRAIN = dict(zip(HEXES, iter(Random(0).random, None), strict=False))


class BacteloidsJudgement(Judgement[State]):
    steps_a_second = 70_000
    plans_a_turn = 1.2
    clear_lead = 6.0
    rests = (End,)
    game: Bacteloids

    def lead(self, state: State, seat: str) -> float:
        lead = self._side(state.own, state.active) - self._side(state.foe, OTHER[state.active])
        for hex_, piece in state.board.items():
            lead += _piece(piece, hex_) if piece.owner == state.active else -_piece(piece, hex_)
        return lead if seat == state.active else -lead

    def guess(self, seen: State, hand: Sequence[str], rng: Random) -> Guess[State]:
        seat, other, board = self.seat, OTHER[self.seat], dict(seen.board)
        own, foe = seen.side(seat), seen.side(other)
        hidden = [hex_ for hex_, piece in board.items() if piece.card.id == HIDDEN]
        shown = [piece.card.id for piece in board.values() if piece.owner == other]
        theirs = self._unseen(other, shown, len(hidden) + _unplayed(foe), rng)
        for hex_ in hidden:
            board[hex_] = replace(board[hex_], card=self.game.cards[theirs.pop()])
        hands = {seat: list(hand), other: theirs[: foe.hand]}
        pile = self._unseen(seat, (*own.played, *hand), _unplayed(own) - len(hand), rng)
        return Guess(replace(seen, board=board), hands, {seat: pile, other: theirs[foe.hand :]})

    def candidates(
        self, state: State, actions: Sequence[Action], hand: Sequence[str]
    ) -> list[Action]:
        """A summon goes to the front or the rear, face down where that costs nothing more."""
        seat, free, cards = state.active, legal.free_hexes(state), self.game.cards
        spots = [next((at for at in row[seat] if at in free), None) for row in (_FRONT, _REAR)]
        summons: dict[tuple[str, str], Action] = {}
        others: list[Action] = []
        for action in actions:
            if type(action) is not Summon:
                others.append(action)
            elif action.hex in spots and (
                action.paid is None or (action.paid == cards[action.card].cost and not self.face_up)
            ):
                summons[action.card, action.hex] = action
        return [*summons.values(), *_without_home_infections(others)]

    def sequels(
        self, before: State, action: Action, state: State, hand: Sequence[str]
    ) -> Sequence[Action]:
        if isinstance(action, Move | Transfer) and action.target in state.ready:
            return _without_home_infections(legal.card_actions(state, (action.target,)))
        return ()

    def far_enough(self, start: State, state: State) -> bool:
        """A total attack that is declared in answer is played out."""
        return state.turn >= start.turn + (3 if state.declared else 2)

    def _side(self, side: Side, seat: str) -> float:
        at_home = min((side.hexes & HOME[seat]).bit_count(), 3)
        over = side.infection > self.game.options.threshold
        return _AP * min(side.ap, _USEFUL_AP) + _CARD_AT_HOME * at_home + _OVER_THRESHOLD * over


def _piece(piece: Piece, hex_: str) -> float:
    card, abroad = piece.card, hex_[0] != piece.owner
    grain = _GRAIN[hex_] * (card.attack + card.defence / 7) / 1000
    if piece.infected:
        return grain + (card.attack * (0.75 + 0.06 * card.defence) + 0.4 if abroad else 0.2)
    toll = 0.0 if abroad else 0.05 * card.transfer + (0.0 if hex_ in _FRONT[piece.owner] else 0.1)
    return grain + 0.4 + 0.62 * card.attack + 0.06 * card.defence + 0.35 * abroad - toll


def _unplayed(side: Side) -> int:
    """Where cards mark AP, they will come back to the deck."""
    return side.hand + side.deck + min(side.ap, 100)


def _without_home_infections(actions: Sequence[Action]) -> list[Action]:
    return [each for each in actions if type(each) is not Infect or each.hex[0] != each.seat]


JUDGEMENT = BacteloidsJudgement
