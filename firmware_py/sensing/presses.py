"""Button edges become presses, holds and faults.

A hold counts when the button is let go, so a button that sticks never acts.
"""

from msgspec import Struct

from hw.board import Edge

BOUNCE_SECONDS = 0.01
"""A contact that has stayed open this long has stopped bouncing."""
HOLD_SECONDS = 0.8
STUCK_SECONDS = 10.0
GIVE_UP = "pay+end"
_PARTNER = {"pay": "end", "end": "pay"}


class Press(Struct, frozen=True):
    seat: str
    button: str
    """ok, pay, back, end, or GIVE_UP for PAY and END together."""
    held: bool
    down_at: float
    up_at: float
    shared: bool = False
    """The other seat had the same down at the same time."""


class _Down(Struct):
    seat: str
    button: str
    since: float
    contacts: set[str]
    opened: float = 0.0
    shared: bool = False
    stuck: bool = False
    spent: bool = False


class Presses:
    def __init__(self) -> None:
        self._down: list[_Down] = []

    def __bool__(self) -> bool:
        return bool(self._down)

    def down(self, now: float) -> list[tuple[str, str, bool]]:
        """(seat, button, long enough to be a hold) for each working button that is down."""
        working = (each for each in self._down if not each.stuck)
        return [(each.seat, each.button, now - each.since >= HOLD_SECONDS) for each in working]

    def stuck(self) -> list[tuple[str, str]]:
        return [(each.seat, each.button) for each in self._down if each.stuck]

    @property
    def due(self) -> float | None:
        """When a release will have outlasted any bounce."""
        opened = [each.opened for each in self._down if not each.contacts]
        return min(opened) + BOUNCE_SECONDS if opened else None

    def spend(self, seat: str, button: str, down_by: float) -> bool:
        """Use a button that has been down since then, so that letting it go does nothing."""
        down = self._find(seat, button)
        if down and down.button == button and down.since <= down_by and not down.stuck:
            down.spent = True
            return True
        return False

    def read(self, edge: Edge) -> list[Press]:
        finished = self.tick(edge.at)
        down = self._find(edge.seat, edge.button)
        if edge.down:
            (down or self._begin(edge)).contacts.add(edge.button)
        elif down:
            down.contacts.discard(edge.button)
            down.opened = edge.at
        return finished

    def tick(self, now: float) -> list[Press]:
        finished = []
        for down in list(self._down):
            if down.contacts:
                down.stuck = now - down.since >= STUCK_SECONDS
            elif now >= down.opened + BOUNCE_SECONDS:
                self._down.remove(down)
                if not down.stuck and not down.spent:
                    held = down.opened - down.since >= HOLD_SECONDS
                    finished.append(
                        Press(down.seat, down.button, held, down.since, down.opened, down.shared)
                    )
        return finished

    def _find(self, seat: str, button: str) -> _Down | None:
        mine = (each for each in self._down if each.seat == seat)
        return next((each for each in mine if button in each.button.split("+")), None)

    def _begin(self, edge: Edge) -> _Down:
        down = self._find(edge.seat, _PARTNER.get(edge.button, ""))
        if down and down.contacts and not down.stuck:
            down.button, down.since, down.shared = GIVE_UP, edge.at, False
        else:
            down = _Down(edge.seat, edge.button, edge.at, set())
            self._down.append(down)
        for other in self._down:
            if other.seat != down.seat and other.button == down.button and not other.stuck:
                other.shared = down.shared = True
        return down
