"""What is plugged into USB, and how a config tells one reader from another across replugs."""

import errno
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from msgspec import Struct

ROOT = Path("/")
AT = " @ "
"""Between a reader's name and its USB socket, for readers whose names are alike."""

T = TypeVar("T")


class Plug(Struct, frozen=True):
    socket: str
    """Such as 1-1.2. It outlasts a replug, as `address` does not."""
    bus: int
    address: int
    kind: tuple[int, int]
    """The vendor's and the product's ids."""
    serial: str
    holders: frozenset[str]
    """The kernel drivers that have it. A program such as pcscd shows as usbfs."""

    @property
    def name(self) -> str:
        return "{:04x}:{:04x}".format(*self.kind) + (self.serial and f" ({self.serial})")

    @property
    def node(self) -> str:
        return f"/dev/bus/usb/{self.bus:03}/{self.address:03}"


def plugs(root: Path | None = None) -> list[Plug]:
    """Read from sysfs, so that no device is opened."""
    found = []
    for folder in sorted((root or ROOT).glob("sys/bus/usb/devices/*")):
        with suppress(OSError):  # An interface, or a device that is just leaving.
            found.append(_plug(folder))
    return found


def choose(wanted: str, labels: Mapping[T, Sequence[str]]) -> T:
    """The one reader that goes by the wanted label. With no label, the only reader there is."""
    matching = [reader for reader, own in labels.items() if not wanted or wanted in own]
    if len(matching) == 1:
        return matching[0]
    seen = ", ".join(f'"{own[-1]}"' for own in labels.values()) or "none"
    if matching:
        raise OSError(errno.ENOTUNIQ, f"it could be any of {seen}: run `hexref setup` to say which")
    raise OSError(errno.ENODEV, f"no reader {wanted or 'is plugged in'}; seen: {seen}")


def plainest(labels: Mapping[T, Sequence[str]]) -> dict[T, str]:
    """Each reader's first label that no other has. One that has no such label is left out."""
    every = [label for own in labels.values() for label in own]
    unique = {key: [each for each in own if every.count(each) == 1] for key, own in labels.items()}
    return {reader: own[0] for reader, own in unique.items() if own}


def _plug(folder: Path) -> Plug:
    def read(name: str) -> str:
        return (folder / name).read_text(errors="replace").strip()

    return Plug(
        folder.name,
        int(read("busnum")),
        int(read("devnum")),
        (int(read("idVendor"), 16), int(read("idProduct"), 16)),
        read("serial") if (folder / "serial").exists() else "",
        frozenset(link.readlink().name for link in folder.glob("*:*/driver")),
    )
