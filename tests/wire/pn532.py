"""A PN532 and the tags above its antenna, keeping the time of the model in docs/performance.md.

It follows the chip's user manual as we read it, and has not been compared with silicon.
"""

import random
import time
from collections import deque
from dataclasses import dataclass, field

COMMAND = 0.001
POWER_UP = 0.0051
EMPTY_TRY = 0.0015
SELECT = 0.0045

BAUDS = (9600, 19200, 38400, 57600, 115200, 230400, 460800, 921600)
FIFO_DATA, REQA = 0x6339, 0x26
FOREVER = 0xFF


class Clock:
    """The modelled time within one command. Waiting for it, rather than for each step, keeps the
    scheduler's lateness from adding up."""

    def __init__(self):
        self.now = time.monotonic()

    def spend(self, seconds):
        self.now += seconds

    def catch_up(self):
        time.sleep(max(0, self.now - time.monotonic()))


@dataclass
class Antenna:
    """A hex: the tags lying on it from the bottom up, and when each landed."""

    place: str
    tags: dict = field(default_factory=dict)
    stack: str = "both"
    miss: float = 0.0
    foreign_field: bool = False
    on_since: float | None = None
    halted: set = field(default_factory=set)
    polls: deque = field(default_factory=lambda: deque(maxlen=20_000))
    """When each search for tags began."""
    searches: int = 0
    chance: random.Random = field(default_factory=lambda: random.Random(0))

    def answering(self, at):
        """The tags that have had power for long enough, in the order that they win collisions."""
        uids = [uid for uid, landed in self.tags.copy().items() if landed + POWER_UP <= at]
        if len(uids) > 1:
            top, bottom = uids[-1:], uids[:1]
            alternate = top if self.searches % 2 else bottom
            seen = {"both": uids, "top": top, "bottom": bottom, "alternate": alternate, "none": []}
            uids = seen[self.stack]
            self.chance.shuffle(uids)
        return [u for u in uids if u not in self.halted and self.chance.random() >= self.miss]


class Chip:
    def __init__(self, antenna, on_field):
        self.antenna = antenna
        self.on_field = on_field
        self.plugged = True
        self.power_on()

    def power_on(self):
        self.baud = 115200
        self.next_baud = None
        self.asleep = True
        self.hung = False
        self.retries = FOREVER
        self.avoids_collisions = False
        self.registers = {}
        self.selected = []
        self.field(None)

    def field(self, on_since):
        antenna = self.antenna
        if on_since is None:
            antenna.on_since = None
            antenna.halted.clear()
        elif antenna.on_since is None:
            antenna.on_since = on_since
            self.on_field(antenna)

    def acknowledged(self):
        """A new rate holds once the host has acknowledged the reply that agreed to it."""
        self.baud, self.next_baud = self.next_baud or self.baud, None

    def run(self, code, data, clock):
        """The reply's data, or None while the chip goes on searching. Unknown codes raise."""
        return COMMANDS[code](self, data, clock)

    def _read_registers(self, data, clock):
        pairs = zip(data[::2], data[1::2], strict=True)
        return bytes(self.registers.get(high << 8 | low, 0) for high, low in pairs)

    def _write_registers(self, data, clock):
        for high, low, value in zip(data[::3], data[1::3], data[2::3], strict=True):
            self.registers[high << 8 | low] = value
        return b""

    def _set_baud(self, data, clock):
        self.next_baud = BAUDS[data[0]]
        return b""

    def _power_down(self, data, clock):
        self.asleep = True
        self.field(None)
        return b"\x00"

    def _configure_radio(self, data, clock):
        if data[0] == 1:
            self.avoids_collisions = bool(data[1] & 2)
            self.field(clock.now if data[1] & 1 else None)
        elif data[0] == 5:
            self.retries = data[3]
        return b""

    def _halt(self, data, clock):
        self.antenna.halted.update(self.selected)
        self.selected = []
        return b"\x00"

    def _list(self, data, clock):
        most, kind = data[:2]
        if self.avoids_collisions and self.antenna.foreign_field:
            return b"\x00"
        self.field(clock.now)
        clock.now = max(clock.now, self.antenna.on_since + POWER_UP)
        self.antenna.searches += 1
        self.antenna.polls.append(clock.now)
        self.selected = self._search(most, clock) if kind == 0 else []
        # Selected tags ignore further requests until the field drops.
        self.antenna.halted.update(self.selected)
        self.registers[FIFO_DATA] = 0 if self.selected else REQA
        if not self.selected and self.retries == FOREVER:
            return None
        tags = (
            bytes([number, 0x00, 0x44, 0x00, len(uid) // 2]) + bytes.fromhex(uid)
            for number, uid in enumerate(self.selected, 1)
        )
        return bytes([len(self.selected)]) + b"".join(tags)

    def _search(self, most, clock):
        for _ in range(1 if self.retries == FOREVER else self.retries + 1):
            # A tag needs longer to power up than a try takes, so the answer is already settled.
            asked = clock.now
            clock.now = asked - POWER_UP
            clock.catch_up()
            found = self.antenna.answering(asked)[:most]
            clock.now = asked + SELECT * len(found) + (EMPTY_TRY if len(found) < most else 0)
            if found:
                return found
        return []


COMMANDS = {
    0x00: lambda chip, data, clock: data,
    0x02: lambda chip, data, clock: b"\x32\x01\x06\x07",
    0x06: Chip._read_registers,
    0x08: Chip._write_registers,
    0x10: Chip._set_baud,
    0x12: lambda chip, data, clock: b"",
    0x14: lambda chip, data, clock: b"",
    0x16: Chip._power_down,
    0x32: Chip._configure_radio,
    0x44: Chip._halt,
    0x4A: Chip._list,
    0x52: Chip._halt,
}
