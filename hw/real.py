"""Opens the hardware that a config describes. It never stands in a mock for a missing part."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from pkgutil import resolve_name

from hw.bank import Bank
from hw.board import INSTALL_PI_EXTRA, Board, BoardError, Buttons, Edge, Leds
from hw.scanner import BankReaders
from hw.settings import Config

# Imported only when a config asks for them, so that a build needs only its own libraries.
BANK_DRIVER = "hw.pn532:Pn532Bank"
READER_DRIVERS = {"pcsc": "hw.pcsc:open_reader", "usb": "hw.usb:open_reader"}
"""Each takes a `ReaderConfig` and gives a `Bank`."""
LED_DRIVERS = {"ws281x": "hw.ws281x:open_leds", "pio": "hw.pio:open_leds"}
"""Each takes a `LedsConfig` and the `Strip`, and gives `Leds`."""


class NoButtons:
    def start(self, report: Callable[[Edge], None]) -> None:
        pass

    def close(self) -> None:
        pass


class NoLeds:
    fault = None

    def show(self, frame: bytes) -> None:
        pass

    def close(self) -> None:
        pass


def open_board(config: Config, touching: Mapping[str, Sequence[str]]) -> Board:
    """Claim ports and pins now. The readers themselves come up once polling starts."""
    with ExitStack() as opened:
        try:
            leds = open_leds(config)
            opened.callback(leds.close)
            buttons = open_buttons(config)
            opened.callback(buttons.close)
            readers = BankReaders(open_banks(config), touching)
        except ImportError as error:
            raise BoardError(
                f"This build needs a library that is missing ({error}). {INSTALL_PI_EXTRA}"
            ) from error
        opened.pop_all()
    return Board(readers, buttons, leds, config.strip)


def open_banks(config: Config) -> list[Bank]:
    drivers = [(BANK_DRIVER, bank) for bank in config.banks if any(bank.places)]
    banks: list[Bank] = []
    with ExitStack() as opened:
        for driver, part in (*drivers, *((READER_DRIVERS[r.driver], r) for r in config.readers)):
            banks.append(resolve_name(driver)(part))
            opened.callback(banks[-1].close)
        opened.pop_all()
    return banks


def open_leds(config: Config) -> Leds:
    if config.leds is None:
        return NoLeds()
    leds: Leds = resolve_name(LED_DRIVERS[config.leds.driver])(config.leds, config.strip)
    return leds


def open_buttons(config: Config) -> Buttons:
    if not (wired := config.buttons.pins()):
        return NoButtons()
    from hw.buttons import PinButtons

    return PinButtons(wired)
