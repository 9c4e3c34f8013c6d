"""Becoming a seat or the judge, and the code by which a phone joins."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING

from starlette.responses import Response

from firmware_py.locale import _
from firmware_py.page.pin import Tries, has_pin, is_pin
from firmware_py.page.routing import Body, RefusedError, Role, Routes, Show
from firmware_py.page.seating import Seating
from firmware_py.page.visit import Visit
from firmware_py.table.table import Table

if TYPE_CHECKING:
    from firmware_py.page.page import Page

routes = Routes()


class Pin(Body, frozen=True):
    pin: str = ""


class Seat(Body, frozen=True):
    seat: str


class Approval(Body, frozen=True):
    seat: str
    code: str
    approve: bool = True


class Reached(Body, frozen=True):
    host: str = "localhost"


def _tries(page: Page) -> Tries:
    return Tries()


@routes.live("seating", Role.PUBLIC)
def seating(page: Page, table: Table) -> Show:
    codes = {seat: asking.code for seat, asking in page.keep(Seating).askings.items()}
    taken = page.access.taken(table.match.charter.id) if table.match else ()
    return lambda viewer: {
        "taken": taken,
        "asking": codes if viewer.role >= Role.SEAT else dict.fromkeys(codes),
    }


@routes.post("/api/seat/ask", Role.PUBLIC, Seat)
async def ask(visit: Visit, body: Seat) -> object:
    if visit.page.site.simulator:
        raise RefusedError(_("In the simulator, the seats are given out as a match starts."))
    seats = visit.page.keep(Seating)
    return {"code": await visit.call(lambda table: seats.ask(visit.token, body.seat))}


@routes.post("/api/seat/approve", Role.SEAT, Approval)
async def approve(visit: Visit, body: Approval) -> None:
    seats = visit.page.keep(Seating)
    if body.approve:
        await visit.call(lambda table: seats.approve(body.seat, body.code, visit.viewer))
    else:
        await visit.call(lambda table: seats.drop(body.seat))


@routes.post("/api/judge/sign-in", Role.PUBLIC, Pin)
async def sign_in(visit: Visit, body: Pin) -> None:
    """Whoever runs the simulator owns its data, so it asks for no PIN until one is set."""
    page, tries = visit.page, visit.page.keep(_tries)
    if has_pin(page.folder):
        if seconds := tries.wait():
            message = _("Too many wrong PINs. Try again in {seconds} seconds.")
            raise RefusedError(message, 429, seconds=seconds)
        tries.spend()
        if not await asyncio.to_thread(is_pin, page.folder, body.pin):
            raise RefusedError(_("That is not the PIN."), 403)
        tries.forgive()
    elif not page.site.simulator:
        raise RefusedError(_("This board has no PIN yet. Set one on the Pi with: hexref pin"), 403)
    await visit.call(lambda table: page.access.admit_judge(visit.token))


@routes.post("/api/leave", Role.PUBLIC)
async def leave(visit: Visit) -> None:
    if visit.viewer.seats or visit.viewer.judge:
        await visit.call(lambda table: visit.page.access.leave(visit.token))


@routes.get("/api/join", Role.PUBLIC, Reached)
async def join(visit: Visit, query: Reached) -> object:
    return {"url": _join_url(visit, query), "pin": has_pin(visit.page.folder)}


@routes.get("/api/join.svg", Role.PUBLIC, Reached)
async def join_code(visit: Visit, query: Reached) -> Response:
    import segno

    code = segno.make_qr(_join_url(visit, query) or visit.page.site.url)
    drawn = code.svg_inline(light="white", omitsize=True)
    return Response(
        drawn.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"'), media_type="image/svg+xml"
    )


def _join_url(visit: Visit, query: Reached) -> str | None:
    site = visit.page.site
    known = query.host if site.answers_to(query.host) else "localhost"
    return site.join_url(known) if site.on_network else None
