"""The one-reader starter: a card tapped on the pad is in the hand, and is put on a hex by name.

The rest of hexref sees twenty readers, so every game plays as it does on a full board.
"""

from collections.abc import Callable
from queue import SimpleQueue

from hw.board import Focus, Poll, Readers
from hw.names import PAD
from hw.simulated import SimulatedReaders

AWAY_SECONDS = 0.7
"""A tag that is back on the pad sooner than this only missed some reads."""


class PadReaders:
    """All but the pad's own reports happen in the thread that calls `sweep`."""

    def __init__(self, pad: Readers) -> None:
        self.hexes = SimulatedReaders()
        self.hand: str | None = None
        """The tag that was last tapped or picked up, until it is put down."""
        self.lent = False
        """While true the pad is a plain reader, as enrolment wants."""
        self._pad = pad
        self._polls: SimpleQueue[Poll] = SimpleQueue()
        self._on_pad: set[str] = set()
        self._left: dict[str, float] = {}

    def start(self, report: Callable[[Poll], None]) -> None:
        self.hexes.start(report)
        self._pad.start(self._polls.put)

    def focus(self, focus: Focus) -> None:
        self.hexes.focus(focus)

    def close(self) -> None:
        self._pad.close()
        self.hexes.close()

    def sweep(self, now: float) -> None:
        while not self._polls.empty():
            self._read(self._polls.get())
        self.hexes.stacks[PAD] = sorted(self._on_pad) if self.lent else []
        self.hexes.sweep(now)

    def take(self, uid: str) -> None:
        self.hand = uid
        self.hexes.lift(uid)

    def let_go(self) -> None:
        self.hand = None

    def touch(self, place: str) -> None:
        """Put down the card in the hand. An empty hand picks up the top card there."""
        if self.hand:
            self.hexes.place(self.hand, place)
            self.hand = None
        elif stack := self.hexes.stacks[place]:
            self.take(stack[-1])

    def _read(self, poll: Poll) -> None:
        if poll.uids is None:
            self.hexes.unplugged.add(PAD)
            return
        self.hexes.unplugged.discard(PAD)
        before, self._on_pad = self._on_pad, set(poll.uids)
        self._left = {uid: at for uid, at in self._left.items() if poll.at - at < AWAY_SECONDS}
        arrivals = self._on_pad - before - self._left.keys()
        self._left |= dict.fromkeys(before - self._on_pad, poll.at)
        if len(arrivals) == 1 and not self.lent:
            self.take(*arrivals)
