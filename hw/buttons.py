"""The seats' buttons on GPIO pins. Edges go out raw, bounces and all."""

import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack

from hw import pins
from hw.board import Edge


class PinButtons:
    def __init__(self, wired: Mapping[tuple[str, str], int]) -> None:
        with ExitStack() as opened:
            self._inputs = {
                button: opened.enter_context(pins.pulled_up(pin)) for button, pin in wired.items()
            }
            self._opened = opened.pop_all()

    def start(self, report: Callable[[Edge], None]) -> None:
        def reporter(seat: str, button: str, down: bool) -> Callable[[], None]:
            return lambda: report(Edge(seat, button, down, time.monotonic()))

        for (seat, button), contact in self._inputs.items():
            contact.when_activated = reporter(seat, button, True)
            contact.when_deactivated = reporter(seat, button, False)
            if contact.is_active:
                contact.when_activated()

    def close(self) -> None:
        self._opened.close()
