"""The one loop that owns the table. Other threads reach it only through its inbox."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TypeVar

from msgspec.structs import replace

from firmware_py.lights.render import PHASES, Renderer
from firmware_py.table import display
from firmware_py.table.table import Table
from hw.board import Board, Edge, Focus, Poll

T = TypeVar("T")


class Daemon:
    def __init__(self, board: Board, table: Table) -> None:
        self.board = board
        self.table = table
        self.frame = b""
        self.on_frame: list[Callable[[bytes], None]] = []
        self.on_change: list[Callable[[Table], None]] = []
        """Called after the lights, whenever anything that can be seen may have changed."""
        self.on_step: list[Callable[[float], None]] = []
        """Called at least twelve times a second. All listeners run in the loop: be brief."""
        self._inbox: SimpleQueue[Poll | Edge | Callable[[], None]] = SimpleQueue()
        self._renderer = Renderer(board.strip, table.settings.reduced_motion)
        self._shown: object = None
        self._focus = Focus()
        self._stopping = False
        board.readers.start(self._inbox.put)
        board.buttons.start(self._inbox.put)

    def call(self, work: Callable[[Table], T]) -> Future[T]:
        """Have the loop do something with the table, from any thread."""
        future: Future[T] = Future()

        def run() -> None:
            if not future.set_running_or_notify_cancel():
                return
            self.table.version += 1
            try:
                future.set_result(work(self.table))
            except Exception as error:  # the caller's trouble must not end the match
                future.set_exception(error)

        self._inbox.put(run)
        return future

    def run(self) -> None:
        """Serve in real time until `stop`, then let the hardware go."""
        try:
            while not self._stopping:
                self.step(time.monotonic())
                with suppress(Empty):
                    self._take(self._inbox.get(timeout=self._idle_seconds(time.monotonic())))
        finally:
            for part in (self.board.leds, self.board.readers, self.board.buttons, self.table.store):
                part.close()

    def stop(self) -> None:
        """Safe in a signal handler."""
        self._stopping = True
        self._inbox.put(lambda: None)

    def step(self, now: float) -> None:
        """Take in all that has arrived, and show what comes of it."""
        table = self.table
        while not self._inbox.empty():
            self._take(self._inbox.get())
        table.tick(now)
        table.led_fault = self.board.leds.fault
        key = display.scene_key(table)
        changed, self._shown = key != self._shown, key
        if changed:
            self._renderer.stage(display.paint(table))
        # A frame holds the wire for 11 ms, so motion gives way to a press that is about to count.
        if changed or table.presses.due is None:
            self._show(self._renderer.frame(now))
        self._refocus(table.focus() if changed else self._focus)
        for observer in self.on_change if changed else ():
            observer(table)
        for ticker in self.on_step:
            ticker(now)

    def _take(self, item: Poll | Edge | Callable[[], None]) -> None:
        if isinstance(item, Poll | Edge):
            self.table.feed(item)
        else:
            item()

    def _show(self, frame: bytes) -> None:
        if frame != self.frame:
            self.frame = frame
            self.board.leds.show(frame)
            for viewer in self.on_frame:
                viewer(frame)

    def _refocus(self, focus: Focus) -> None:
        focus = replace(focus, watched=self.table.watched())
        if focus != self._focus:
            self._focus = focus
            self.board.readers.focus(focus)

    def _idle_seconds(self, now: float) -> float:
        next_frame = (int(now * PHASES) + 1) / PHASES
        return max(0.0, min(next_frame, self.table.presses.due or next_frame) - now)
