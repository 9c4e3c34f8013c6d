"""The hexes and buttons of the starter build, which exist only on its page."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.hexes import parse_hex
from firmware_py.locale import _
from firmware_py.page.buttons import Contact
from firmware_py.page.routing import Body, RefusedError, Role, Routes, Show
from firmware_py.page.visit import Visit
from firmware_py.table.table import Table

if TYPE_CHECKING:
    from firmware_py.maker.starter import Starter
    from firmware_py.page.page import Page

routes = Routes(when=lambda page: page.site.starter)


class Touch(Body, frozen=True):
    hex: str


@routes.live("starter", Role.PUBLIC)
def hand(page: Page, table: Table) -> Show:
    holding = bool(page.site.starter and page.site.starter.pad.hand)
    return lambda viewer: {"holding": holding}


@routes.post("/api/starter/hex", Role.PUBLIC, Touch)
async def touch(visit: Visit, body: Touch) -> None:
    pad, place = _at_the_table(visit).pad, parse_hex(body.hex)
    await visit.call(lambda table: pad.touch(place))


@routes.post("/api/starter/away", Role.PUBLIC)
async def put_away(visit: Visit) -> None:
    pad = _at_the_table(visit).pad
    await visit.call(lambda table: pad.let_go())


@routes.post("/api/starter/button", Role.PUBLIC, Contact)
async def press(visit: Visit, contact: Contact) -> None:
    buttons = _at_the_table(visit).buttons
    await visit.call(lambda table: buttons.take(contact))


def _at_the_table(visit: Visit) -> Starter:
    """These are both players' hands, so a stranger on the network may only watch."""
    if not (visit.local or visit.viewer.judge):
        raise RefusedError(_("Play on the reader's own computer, or sign in with the PIN."), 403)
    assert visit.page.site.starter
    return visit.page.site.starter
