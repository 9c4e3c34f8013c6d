"""The table at one instant, in values that never change, for the page's thread to read."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from engine.game import Game
from engine.notes import Note, Rule
from firmware_py.gestures import Gestures, Position
from firmware_py.match.match import Step
from firmware_py.match.records import Bound, Charter, Entry
from firmware_py.table import prompts
from firmware_py.table.referee import Referee, Remark
from firmware_py.table.rules import RULES
from firmware_py.table.table import Table


class MatchGlance(Struct, frozen=True):
    """It holds secrets. Only what `Game.view` makes of them may reach a browser."""

    charter: Charter
    game: Game[Any]
    gestures: Gestures[Any]
    steps: tuple[Step, ...]
    entries: tuple[Entry, ...]
    position: Position[Any]
    remarks: tuple[Remark, ...]
    frozen: bool

    @property
    def state(self) -> Any:
        return self.steps[-1].state


class Glance(Struct, frozen=True):
    at: str
    match: MatchGlance | None
    prompt: Note | None
    hint: Note | None
    faults: tuple[Note, ...]

    @property
    def rules(self) -> Mapping[str, Rule]:
        match = self.match
        return {**match.game.rules, **match.gestures.rules, **RULES} if match else RULES


def revision(table: Table) -> str:
    """Names the match as it stands. A request that was made for another is stale."""
    if not (match := table.match):
        return ""
    # Whether a tag had to be bound can depend on a secret.
    return f"{match.charter.id}/{len(match.entries) - [*map(type, match.entries)].count(Bound)}"


def glance_at(table: Table) -> Glance:
    match = _match(table.referee) if table.referee else None
    faults = tuple(prompts.faults(table))
    return Glance(revision(table), match, prompts.prompt(table), prompts.hint(table), faults)


def _match(referee: Referee) -> MatchGlance:
    match = referee.match
    return MatchGlance(
        match.charter,
        match.game,
        match.gestures,
        tuple(match.steps),
        tuple(match.entries),
        match.position,
        tuple(referee.remarks),
        match.frozen,
    )
