"""The plain use of nfcpy: `sense()` on each hex in turn, and a frame whenever one has changed.

It runs as a process on a `Rig`. A hex's ring takes the last three bytes of its tag's UID.
"""

import sys
import time
from contextlib import suppress
from itertools import cycle

import nfc
import nfc.clf.pn532
import nfc.clf.transport
from gpiozero import OutputDevice
from rpi_ws281x import PixelStrip

from hw.config import load_config
from tests.wire.pins import join_rig

RING = 12


def select(lines, channel):
    for bit, line in enumerate(lines):
        line.value = channel >> bit & 1


def open_readers(config):
    for bank in config.banks:
        port = nfc.clf.transport.TTY(bank.port)
        lines = [OutputDevice(pin) for pin in bank.address]
        for channel in range(len(bank.places)):
            select(lines, channel)
            time.sleep(0.02)  # `init` flushes the pty, through which the address lines travel.
            reader = nfc.ContactlessFrontend()
            reader.device = nfc.clf.pn532.init(port)
            yield lines, channel, reader


def scan(config):
    readers = list(open_readers(config))
    strip = PixelStrip(config.strip.size, config.leds.pin)
    strip.begin()
    strip.show()
    for number, (lines, channel, reader) in cycle(enumerate(readers)):
        select(lines, channel)
        with suppress(OSError):
            look(reader, strip, number * RING)


def look(reader, strip, first_led):
    tag = reader.sense(nfc.clf.RemoteTarget("106A"))
    colour = int.from_bytes(tag.sdd_res[-3:]) if tag else 0
    if strip[first_led] != colour:
        strip[first_led : first_led + RING] = colour
        strip.show()
    if tag:
        reader.device.mute()  # Or its field would stay on beside the next hex's.


if __name__ == "__main__":
    join_rig()
    scan(load_config(sys.argv[1]))
