"""Pushes the state, as JSON, and the LED frames, as bytes, over WebSockets.

Nothing is queued for a viewer. Each is sent the newest whenever it can take more, so one that
has stalled costs nothing and holds up nobody.
"""

import asyncio
from contextlib import suppress

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from firmware_py.page.glance import Glance
from firmware_py.page.page import Page
from firmware_py.page.views import state_for
from firmware_py.page.visit import Viewer

MOST_VIEWERS = 400
"""Well under a process's usual 1,024 files, of which the store and the readers need some."""
GATHER_SECONDS = 0.015
"""Changes this close together go out as one, after the loop and the LEDs have had their turn."""
_TRY_LATER = 1013


class Broadcast:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._loop = asyncio.get_running_loop()
        self._waiting: set[asyncio.Event] = set()
        self._due = False
        self._glance: Glance | None = None
        self._states: dict[Viewer, str] = {}

    def wake(self) -> None:
        """From any thread."""
        if self._waiting and not self._due:
            self._due = True
            self._loop.call_soon_threadsafe(self._loop.call_later, GATHER_SECONDS, self._release)

    async def serve(self, socket: WebSocket) -> None:
        if len(self._waiting) >= MOST_VIEWERS:
            await socket.close(_TRY_LATER)
            return
        await socket.accept()
        changed = asyncio.Event()
        self._waiting.add(changed)
        sending = asyncio.create_task(self._send(socket, changed))
        listening = asyncio.create_task(socket.receive())  # a viewer has nothing to say
        try:
            done, _ = await asyncio.wait((sending, listening), return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            self._waiting.discard(changed)
            sending.cancel()
            listening.cancel()

    def _release(self) -> None:
        self._due = False
        for changed in self._waiting:
            changed.set()

    async def _send(self, socket: WebSocket, changed: asyncio.Event) -> None:
        page, glance, state, frame = self._page, None, "", b""
        with suppress(WebSocketDisconnect):
            while True:
                changed.clear()
                if glance is not page.glance:
                    glance = page.glance
                    newest = self._state(page.viewer(socket.scope["token"], socket.query_params))
                    if newest != state:
                        await socket.send_text(state := newest)
                if frame != page.daemon.frame:
                    await socket.send_bytes(frame := page.daemon.frame)
                await changed.wait()

    def _state(self, viewer: Viewer) -> str:
        if self._glance is not self._page.glance:
            self._glance, self._states = self._page.glance, {}
        if viewer not in self._states:
            self._states[viewer] = msgspec.json.encode(state_for(self._page, viewer)).decode()
        return self._states[viewer]
