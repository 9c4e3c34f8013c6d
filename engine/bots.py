"""Players that are programs. A bot is given only what its seat may know."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Protocol

from msgspec import Struct

from engine.game import Action, Game


class Sight(Struct, frozen=True):
    """All that a seat knows."""

    game: Game[Any]
    seat: str
    state: Any
    """From `Game.seen_by` for this seat."""
    hand: tuple[str, ...]


class Bot(Protocol):
    def choose(self, actions: Sequence[Action], look: Callable[[], Sight]) -> Action:
        """Pick one of the legal actions. Looking costs time, so it is the bot's choice."""


class RandomBot:
    """Takes any legal action, each as likely as the next."""

    def __init__(self, rng: Random) -> None:
        self._random = rng.random

    def choose(self, actions: Sequence[Action], look: Callable[[], Sight]) -> Action:
        return actions[int(self._random() * len(actions))]


BOTS: dict[str, Callable[[Random], Bot]] = {"random": RandomBot}
