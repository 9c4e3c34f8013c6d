"""A bank of PN532s on one serial port, behind a multiplexer, through nfcpy."""

import errno
import logging
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress

from nfc.clf.pn532 import Chipset, Device

from hw import pins
from hw.bank import Bank
from hw.board import BoardError
from hw.settings import BankConfig
from hw.uart import POWER_ON_BAUD, Uart

WAKE_UP = b"\x55\x55" + bytes(14)
RF_CONFIGURATION, IN_DESELECT, IN_LIST_PASSIVE_TARGET = 0x32, 0x44, 0x4A
FIELD_ON, FIELD_OFF = b"\x01\x01", b"\x01\x00"
"""Unlike nfcpy's `mute`, with collision avoidance off: a phone nearby must not empty a hex."""
ONE_TRY = b"\x05\x01\x00\x00"
ONE_TAG, TWO_TAGS, EVERY_TAG = b"\x01\x00", b"\x02\x00", b"\x00"
MOST_TAGS = 4
"""Enough to tell a deck from a battle. Listing all of a deck would stall the bank."""
RESET_PULSE, RESET_RECOVERY = 0.01, 0.01

# nfcpy would log every unanswered command. The scanner says once that a reader is out.
_UNHEARD = logging.Logger(__name__, logging.CRITICAL)


class Pn532Bank(Bank):
    def __init__(self, config: BankConfig) -> None:
        self._channels = {place: channel for channel, place in enumerate(config.places) if place}
        self.places = tuple(self._channels)
        self.overlaps = config.kind == "modules"
        self._baud = config.baud
        self._found_at: int | None = None
        self._silent: dict[str, int] = {}
        self._connected: set[str] = set()
        self._channel = 0
        with ExitStack() as opened:
            self._uart = _open_port(config)
            opened.callback(self._uart.close)
            self._address = [opened.enter_context(pins.output(pin)).pin for pin in config.address]
            self._reset = None
            if config.reset is not None:
                self._reset = opened.enter_context(pins.output(config.reset, high=True))
            self._opened = opened.pop_all()
        self._chip = Chipset(self._uart, _UNHEARD)

    def connect(self, place: str) -> None:
        if self.overlaps or place in self._connected or not self._connected:
            self._connected.discard(place)
            self._select(place)
            try:
                self._wake(place)
                Device(self._chip, _UNHEARD)  # Tests the line, tunes the radio, mutes the field.
            except (Chipset.Error, ValueError, IndexError) as error:
                raise OSError(errno.EIO, str(error)) from error
            self._command(RF_CONFIGURATION, ONE_TRY)
            self._command(RF_CONFIGURATION, FIELD_OFF)
        self._connected.add(place)

    def warm(self, place: str) -> None:
        self._select(place)
        self._command(RF_CONFIGURATION, FIELD_ON)

    def read(self, place: str, several: bool) -> tuple[str, ...]:
        self._select(place)
        uids = found = self._list(TWO_TAGS if several else ONE_TAG)
        # The chip holds two tags at most. Halted ones stay silent, so that others can answer.
        while len(found) == 2 and len(uids) < MOST_TAGS:
            self._command(IN_DESELECT, EVERY_TAG)
            found = self._list(TWO_TAGS)
            uids += found
        return tuple(set(uids)) if uids[1:] else uids

    def rest(self, place: str) -> None:
        self._select(place)
        self._command(RF_CONFIGURATION, FIELD_OFF)

    def reset(self) -> bool:
        if self._reset is None:
            return False
        self._reset.off()
        time.sleep(RESET_PULSE)
        self._reset.on()
        time.sleep(RESET_RECOVERY)
        self._found_at = None
        self._silent.clear()
        self._connected.clear()
        return True

    def close(self) -> None:
        """Leave the chips at the rate that every other program expects."""
        for place in tuple(self._connected)[: None if self.overlaps else 1]:
            with suppress(OSError, Chipset.Error):
                self._select(place)
                self._chip.set_serial_baudrate(POWER_ON_BAUD)
        self._connected.clear()
        self._opened.close()

    def _select(self, place: str) -> None:
        channel = self._channels[place]
        if changed := channel ^ self._channel:
            for bit, line in enumerate(self._address):
                if changed >> bit & 1:
                    line.state = channel >> bit & 1
            self._channel = channel

    def _wake(self, place: str) -> None:
        """Find the chip at either rate, since one that outlived a crash is still at the fast one.

        nfcpy's `init` knows only the slow rate, and starts two shells for each module.
        """
        try:
            self._found_at = next(filter(self._answers_at, self._rates_to_try(place)), None)
            if self._found_at is None:
                raise OSError(errno.ETIMEDOUT, "it does not answer")
            self._silent.pop(place, None)
            if self._found_at != self._baud:
                self._chip.set_serial_baudrate(self._baud)
        finally:
            self._uart.tune(self._baud)

    def _rates_to_try(self, place: str) -> list[int]:
        """Both at first; then one at a time, so that a dead module stalls its bank only briefly."""
        rates = [POWER_ON_BAUD, self._baud]
        tries = self._silent[place] = self._silent.get(place, 0) + 1
        if tries > 1:
            return [rates[tries % 2]]
        return rates[::-1] if self._found_at == self._baud else rates

    def _answers_at(self, baud: int) -> bool:
        self._uart.tune(baud)
        try:
            self._uart.write(WAKE_UP)
            self._chip.sam_configuration("normal")
        except OSError:
            return False
        return True

    def _list(self, how_many: bytes) -> tuple[str, ...]:
        # nfcpy's `in_list_passive_target` always asks for one tag.
        reply = self._command(IN_LIST_PASSIVE_TARGET, how_many)
        return () if reply == b"\x00" else tuple(_uids(reply))

    def _command(self, code: int, data: bytes) -> bytearray:
        try:
            reply: bytearray = self._chip.command(code, data, timeout=1)
        except (Chipset.Error, IndexError) as error:
            raise OSError(errno.EIO, str(error)) from error
        return reply


def _uids(reply: bytearray) -> Iterator[str]:
    """After a count, each tag is its number, SENS_RES, SEL_RES, a length and the UID."""
    rest = reply[1:]
    while len(rest) > 5 and rest[4] in (4, 7, 10) and len(rest) >= (end := 5 + rest[4]):
        yield rest[5:end].hex().upper()
        rest = rest[end:]
    if rest or len(reply) < 2:
        raise OSError(errno.EIO, "a garbled list of tags")


def _open_port(config: BankConfig) -> Uart:
    try:
        return Uart(config.port, config.timeout_ms / 1000)
    except OSError as error:
        remedy = {
            errno.ENOENT: "Enable that UART in /boot/firmware/config.txt, or correct the port",
            errno.EACCES: "Add this user to the dialout group, and take any console off the port",
            errno.EAGAIN: "Another hexref has it: try `sudo systemctl stop hexref`",
        }.get(error.errno or 0, "Check that the bank's port is a serial port")
        raise BoardError(f"Cannot open {config.port}: {error}. {remedy}.") from error
