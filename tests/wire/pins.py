"""gpiozero's mock pins, wired to emulated banks that may be in another process.

A bank's address and reset lines are written into its pty between the frames, so the emulator sees
pins and bytes in their true order however late it runs.
"""

import json
import os
import threading
from time import monotonic

from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockPin

PIN_CHANGE = 0xA5
"""Followed by a pin's number and its level."""


class WiredPin(MockPin):
    def _change_state(self, value):
        if self._state == value:
            return False
        self._state, self._last_change = value, monotonic()
        if wire := self.factory.wires.get(self.info.name):
            port, number = wire
            os.write(port, bytes([PIN_CHANGE, number, value]))
        return True


class WiredPins(MockFactory):
    def __init__(self, ports):
        """`ports` maps a pin's number to an open descriptor of its bank's pty."""
        super().__init__(revision="c03111", pin_class=WiredPin)
        self.wires = {f"GPIO{pin}": (port, int(pin)) for pin, port in ports.items()}

    def follow(self, fingers):
        """Drive the buttons from a pipe of (pin, pressed) pairs."""

        def run():
            while change := os.read(fingers, 2):
                pin = self.pin(change[0])
                pin.drive_low() if change[1] else pin.drive_high()

        threading.Thread(target=run, daemon=True).start()


def join_rig():
    """Wire this process's gpiozero to the `Rig` that started it."""
    wiring = json.loads(os.environ["HEXREF_WIRING"])
    Device.pin_factory = WiredPins(wiring["ports"])
    Device.pin_factory.follow(wiring["fingers"])
