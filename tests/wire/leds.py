"""The far end of the LED wire: builds the shim, and decodes what rpi-ws281x clocked out."""

import shutil
import struct
import subprocess
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path

RECORD = struct.Struct("dII")
# On SPI a bit is three: 100 for 0 and 110 for 1.
LEVELS = {
    int("".join(f"1{bit}0" for bit in f"{level:08b}"), 2).to_bytes(3): level for level in range(256)
}


def missing():
    """What must be installed before the LED wire can be emulated, if anything."""
    if not shutil.which("gcc"):
        return "needs the system package gcc"
    return None if find_spec("rpi_ws281x") else "needs rpi-ws281x, built with gcc and python3-dev"


@dataclass
class Frame:
    ended: float
    pid: int
    spi: bytes

    @cached_property
    def wire(self):
        """The levels in the order sent."""
        return bytes(LEVELS[self.spi[at : at + 3]] for at in range(0, len(self.spi), 3))

    @cached_property
    def rgb(self):
        """What a strip of WS2812Bs, which take green first, would show."""
        rgb = bytearray(self.wire)
        rgb[0::3], rgb[1::3] = self.wire[1::3], self.wire[0::3]
        return bytes(rgb)


class LedWire:
    def __init__(self, folder):
        self.log, shim = folder / "spi.log", folder / "spi_shim.so"
        source = Path(__file__).with_name("spi_shim.c")
        subprocess.run(["gcc", "-shared", "-fPIC", "-o", shim, source, "-ldl"], check=True)
        self.log.touch()
        self.environment = {"LD_PRELOAD": str(shim), "HEXREF_SPI_LOG": str(self.log)}
        self._frames = []
        self._read = 0

    def frames(self):
        """Every frame that has ended so far."""
        with self.log.open("rb") as log:
            log.seek(self._read)
            while len(head := log.read(RECORD.size)) == RECORD.size:
                ended, pid, size = RECORD.unpack(head)
                if len(spi := log.read(size)) < size:
                    break
                self._frames.append(Frame(ended, pid, spi))
                self._read = log.tell()
        return self._frames

    def showing(self):
        frames = self.frames()
        return frames[-1].rgb if frames else None
