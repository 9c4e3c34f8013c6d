"""What players have done that cannot count yet, kept until it can."""

from msgspec import Struct

from firmware_py.match.records import Copy
from firmware_py.sensing.presses import Press
from firmware_py.table.offer import Offer

DROPOUT_SECONDS = 3.0
"""How long a waiting card may go unread before it is taken to have been withdrawn."""


class Held(Struct):
    presses: list[tuple[Press, Copy | None]] = []
    """Made while a placing waited for OK, each with the card that was then selected."""
    early: dict[Copy, list[Press]] = {}
    """PAY and OK for a card that was put down before its owner's turn."""
    offers: dict[Copy, Offer] = {}
    """What each card was asking when it was lifted, so that what PAY counted is not lost."""
    missing: Copy | None = None
    """The waiting card that has just gone unread. What it held stays held for a moment."""
    missing_since: float = 0.0

    def lose(self, copy: Copy, asking: Offer, at: float) -> None:
        self.offers[copy], self.missing, self.missing_since = asking, copy, at

    def withdraw(self) -> None:
        """The missing card is not coming back, so the presses behind it meant nothing."""
        if self.missing:
            self.missing, self.presses = None, []

    def overdue(self, now: float) -> bool:
        return self.missing is not None and now - self.missing_since >= DROPOUT_SECONDS

    def forget(self, seat: str) -> None:
        self.withdraw()
        self.presses = [each for each in self.presses if each[0].seat != seat]
        self.early = {copy: early for copy, early in self.early.items() if copy.seat != seat}
        self.offers = {copy: offer for copy, offer in self.offers.items() if copy.seat != seat}
