"""The guided game's lesson, in the state that every viewer is sent."""

from __future__ import annotations

from typing import TYPE_CHECKING

from firmware_py.opponent.names import TUTOR
from firmware_py.page.routing import Role, Routes, Show
from firmware_py.table.table import Table

if TYPE_CHECKING:
    from firmware_py.page.page import Page

routes = Routes()


@routes.live("lesson", Role.PUBLIC)
def live(page: Page, table: Table) -> Show:
    if not (match := table.match) or TUTOR not in match.charter.bots.values():
        return lambda viewer: None
    from firmware_py.guide import lessons
    from firmware_py.guide.rules import RULES

    now, known = lessons.lesson(match), lessons.learnt(match)
    skills = {skill: skill in known for skill in lessons.SKILLS}
    return lambda viewer: now and {**viewer.say(now.note, RULES), "skills": skills}
