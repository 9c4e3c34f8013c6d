"""Keeps the fields of touching hexes from being on together, across all banks."""

import threading
from collections.abc import Iterable, Mapping, Sequence


class Interlock:
    """Claims queue in order of arrival, so a busy bank cannot starve the one across the front."""

    def __init__(self, touching: Mapping[str, Sequence[str]]) -> None:
        self._touching = {place: frozenset(others) for place, others in touching.items()}
        self._claims: list[str] = []
        self._changed = threading.Condition(threading.Lock())

    def claim(self, place: str) -> None:
        """Wait until the field may go on. The caller must hold no other claim."""
        with self._changed:
            self._claims.append(place)
            while not self._clear(place, self._claims[: self._claims.index(place)]):
                self._changed.wait()

    def claim_first_free(self, places: Iterable[str]) -> str | None:
        """Claim the first of these whose field may go on at once, if any."""
        with self._changed:
            for place in places:
                if self._clear(place, self._claims):
                    self._claims.append(place)
                    return place
        return None

    def assume_on(self, places: Iterable[str]) -> None:
        """A crash may have left these fields on: hold their neighbours until each is released."""
        with self._changed:
            self._claims.extend(places)

    def release(self, place: str) -> None:
        with self._changed:
            if place in self._claims:
                self._claims.remove(place)
                self._changed.notify_all()

    def _clear(self, place: str, claims: list[str]) -> bool:
        return place not in self._touching or self._touching[place].isdisjoint(claims)
