"""The list of games. Each is loaded on first use, from its subpackage's `GAME`."""

from importlib import import_module
from typing import Any

from engine.errors import UnreadableError, suggestion
from engine.game import Game, Setup

GAMES = ("bacteloids", "heat-scramble", "battlelords")
_ALIASES = {"badteloids": "bacteloids"}


def game_type(name: str) -> type[Game[Any]]:
    known = _ALIASES.get(name.lower(), name.lower())
    if known not in GAMES:
        hint = suggestion(name, GAMES) or f" The games are {', '.join(GAMES)}."
        raise UnreadableError(f"There is no game {name!r}.{hint}")
    kind: type[Game[Any]] = import_module(f"engine.{known.replace('-', '_')}").GAME
    return kind


def new_game(setup: Setup) -> Game[Any]:
    return game_type(setup.game)(setup)
