"""Notes as sentences, each with its rule and where that rule comes from."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec import Struct

from engine.game import Game
from engine.notes import Basis, Note, Rule, sentence
from firmware_py.disputes.rules import RULES
from firmware_py.games import gestures_for
from firmware_py.table import rules as table_rules

Translate = Callable[[str], str]


class Said(Struct, frozen=True):
    text: str
    rule: str
    basis: Basis

    def __str__(self) -> str:
        return f"{self.text} [{self.rule}, {self.basis}]"


class Wording:
    def __init__(self, game: Game[Any], translate: Translate = str) -> None:
        self.rules = {**table_rules.RULES, **gestures_for(game).rules, **RULES, **game.rules}
        self._translate = translate

    def say(self, note: Note) -> Said:
        return said(note, self.rules, self._translate)

    def say_all(self, notes: Iterable[Note]) -> list[Said]:
        return [self.say(note) for note in notes]


def said(note: Note, rules: Mapping[str, Rule], translate: Translate) -> Said:
    """Another version may have stored the note, with a rule or facts that this one lacks."""
    try:
        text = sentence(note, rules, translate)
    except (LookupError, TypeError, ValueError):
        facts = ", ".join(f"{name} {fact}" for name, fact in note.facts.items())
        return Said(one_line(f"{note.rule}: {facts}"), one_line(note.rule), "table")
    return Said(one_line(text), note.rule, rules[note.rule].basis)


def one_line(text: str) -> str:
    """With nothing that could start a script line or steer a terminal."""
    if text.isprintable():
        return text
    return " ".join("".join(char if char.isprintable() else " " for char in text).split())
