"""`hexref`, unchanged, but with its GPIO pins wired to a `Rig` in the parent process."""

import json
import os

from gpiozero import Device

from tests.wire.pins import WiredPins

if __name__ == "__main__":
    wiring = json.loads(os.environ["HEXREF_WIRING"])
    Device.pin_factory = WiredPins(wiring["ports"])
    Device.pin_factory.follow(wiring["fingers"])

    from firmware_py.cli import main

    main()
