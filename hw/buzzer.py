"""An optional active buzzer: the kind that sounds by itself while its pin is high."""

import threading
from queue import Empty, SimpleQueue

from hw import pins

SOUNDS = {
    "ok": (0.04,),
    "refused": (0.12, 0.06, 0.12),
    "win": (0.08, 0.05, 0.08, 0.05, 0.08, 0.05, 0.4),
}
"""Seconds on, off, on and so on."""


class Buzzer:
    def __init__(self, pin: int) -> None:
        self._output = pins.output(pin)
        self._asked: SimpleQueue[tuple[float, ...] | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="buzzer", daemon=True)
        self._thread.start()

    def sound(self, name: str) -> None:
        """Begin a sound without waiting for it. It cuts short the one before."""
        self._asked.put(SOUNDS[name])

    def close(self) -> None:
        self._asked.put(None)
        self._thread.join()
        self._output.close()

    def _run(self) -> None:
        left: tuple[float, ...] | None = ()
        while left is not None:
            self._output.value = len(left) % 2
            try:
                left = self._asked.get(timeout=left[0] if left else None)
            except Empty:
                left = left and left[1:]
        self._output.off()
