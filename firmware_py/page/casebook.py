"""The running match as evidence. It is worked out off the daemon's loop, when asked for."""

import asyncio
import threading
from collections.abc import Callable
from functools import cached_property
from typing import Any, NoReturn, TypeVar

from engine.columns import Row
from engine.notes import Refusal
from firmware_py.disputes.history import History
from firmware_py.disputes.wording import Wording
from firmware_py.locale import _
from firmware_py.page.page import Page
from firmware_py.page.routing import RefusedError
from firmware_py.page.views import cards_named
from firmware_py.page.visit import Visit
from firmware_py.table.referee import Referee
from firmware_py.table.table import Table

T = TypeVar("T")


class Case:
    """One request's look at the match."""

    def __init__(self, visit: Visit, casebook: "_Casebook") -> None:
        glance = visit.glance
        if not glance.match:
            raise RefusedError(_("No match has begun."))
        self.visit, self.at, self.match = visit, glance.at, glance.match
        self.history = casebook.history(self)
        self.wording = Wording(self.history.game, visit.viewer.t)

    @cached_property
    def catalogue(self) -> dict[str, Row]:
        from firmware_py.disputes.archive import catalogue

        return catalogue(self.visit.page.folder, self.history.head.game)

    def drawn(self, state: Any) -> dict[str, Any]:
        """What the page needs to draw a position, as the public sees it."""
        game, view = self.history.game, self.history.game.view(state)
        return {
            "game": game.name,
            "view": view,
            "cards": cards_named(self.match, view),
            "options": game.setup.options,
            "rings": [self.visit.viewer.t(name) for name in self.match.gestures.ring_names],
        }


class _Casebook:
    def __init__(self, page: Page) -> None:
        self.lock = threading.Lock()
        self._kept: tuple[object, History] | None = None

    def history(self, case: Case) -> History:
        charter, entries = case.match.charter, case.match.entries
        if not self._kept or self._kept[0] is not charter:
            self._kept = charter, History.of(charter, ())
        self._kept[1].follow(charter, entries)
        return self._kept[1]


async def study(visit: Visit, work: Callable[[Case], T]) -> T:
    """One request at a time, so that many cannot crowd out the lights."""
    casebook = visit.page.keep(_Casebook)

    def run() -> T:
        with casebook.lock:
            return work(Case(visit, casebook))

    return await asyncio.to_thread(run)


def refereed(table: Table) -> Referee:
    if not table.referee:
        raise RefusedError(_("No match has begun."))
    return table.referee


def refuse(visit: Visit, refusal: Refusal) -> NoReturn:
    raise RefusedError("{why}", why=Wording(visit.match.game, visit.viewer.t).say(refusal).text)
