"""Each game's gestures and lights, loaded on first use from its subpackage's `GESTURES`."""

from importlib import import_module
from typing import Any

from engine.game import Game
from firmware_py.gestures import Gestures


def gestures_for(game: Game[Any]) -> Gestures[Any]:
    kind = import_module(f"firmware_py.{game.name.replace('-', '_')}").GESTURES
    gestures: Gestures[Any] = kind(game)
    return gestures
