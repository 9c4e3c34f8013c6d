"""Where the match's cards really are, beside where they belong."""

from collections.abc import Callable, Iterable
from typing import Literal

from msgspec import Struct

from engine.notes import Refusal
from firmware_py.gestures import Layout, Placing
from firmware_py.match.records import Copy
from firmware_py.sensing.steady import NOTICING_SECONDS

SELECT_SECONDS = 0.75
"""A card lifted for a second is missed for at least this long."""

Standing = Literal["fresh", "doubtful", "stale"]
"""A fresh placing may be played, a doubtful one only after OK, and a stale one must be tidied."""


class Stray(Struct):
    """A card that rests where it does not belong."""

    placing: Placing
    at: float
    standing: Standing
    refusal: Refusal | None = None


class Cards:
    def __init__(self) -> None:
        self.resting: dict[Copy, str] = {}
        self.strays: dict[Copy, Stray] = {}
        """In the order in which they landed."""
        self.owed: dict[Copy, str | None] = {}
        """Cards that a ruling sent home and that have not arrived, with where each last lay."""
        self.lifted: dict[str, Copy] = {}
        """Each seat's card that was last lifted, while it is off the board."""
        self._away_since: dict[Copy, float] = {}
        self._picked: list[tuple[float, Copy]] = []

    def land(self, copy: Copy, place: str) -> None:
        self.resting[copy] = place
        self.strays.pop(copy, None)
        self._found(copy)

    def lift(self, copy: Copy, at: float, in_play: bool) -> None:
        self.resting.pop(copy, None)
        self.strays.pop(copy, None)
        if in_play:
            self.lifted[copy.seat] = copy
            self._away_since.setdefault(copy, at)

    def return_home(self, copy: Copy, at: float, may_select: bool) -> None:
        """Its own reader sees it again. If it was away for a second, that selects it."""
        if at - self._away_since.pop(copy, at) >= SELECT_SECONDS and may_select:
            self._picked = [*self._picked[-3:], (at, copy)]
        self.owed.pop(copy, None)
        self._found(copy)

    def selected(self, seat: str, layout: Layout, as_of: float = float("inf")) -> Copy | None:
        picked = [
            c for at, c in self._picked if c.seat == seat and at <= as_of + 2 * NOTICING_SECONDS
        ]
        copy = picked[-1] if picked else layout.acted.get(seat)
        return copy if copy in layout.homes else None

    def put_first(self, copy: Copy) -> None:
        """A card that only dropped out for a moment keeps its place in the queue."""
        self.strays = {copy: self.strays[copy]} | self.strays

    def from_hand(self, place: str, layout: Layout) -> list[Copy]:
        there = (copy for copy, stray in self.strays.items() if stray.placing.place == place)
        return [copy for copy in there if copy not in layout.played]

    def disown(self, copies: Iterable[Copy], layout: Layout) -> None:
        """Whatever these placings meant, they must now be tidied."""
        for copy in list(copies):
            if stray := self.strays.get(copy):
                stray.standing, stray.refusal = "stale", None
                if copy in layout.homes:
                    self.owed[copy] = stray.placing.place

    def reconcile(
        self,
        moved: Iterable[Copy],
        layout: Layout,
        may_rest: Callable[[Copy, str], bool],
        put_on: str | None,
    ) -> None:
        """A ruling changed where these cards belong. One that is unread is taken to be `put_on`."""
        self.lifted.clear()
        self._picked.clear()
        for copy in moved:
            place = self.resting.get(copy)
            self._away_since.pop(copy, None)
            self.strays.pop(copy, None)
            self.owed.pop(copy, None)
            if place and not may_rest(copy, place):
                self.strays[copy] = Stray(Placing(copy, place), 0.0, "stale")
            if copy in layout.homes and place != layout.homes[copy]:
                self.owed[copy] = place or put_on

    def _found(self, copy: Copy) -> None:
        if self.lifted.get(copy.seat) == copy:
            del self.lifted[copy.seat]
