"""Mistakes that lie between a config's keys: a pin used twice, a hex with no reader."""

from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches
from typing import TypeVar

from hw.names import HEXES, PAD, SEAT_RINGS
from hw.plugs import AT
from hw.settings import Config, LedsConfig
from hw.strip import IDLE_MILLIAMPS

Mistake = tuple[str, str]
"""A key, and what is wrong with it and what to do."""

SPI_MOSI, SPI_CLOCK = 10, 11
WS281X_PINS = (SPI_MOSI, 12, 13, 18, 19, 21)
PCSC_SLOTS = 16

T = TypeVar("T")


def nearest(word: str, known: Iterable[str]) -> str:
    by_folded = {each.casefold(): each for each in known}
    near = get_close_matches(word[:80].casefold(), by_folded, n=1)
    return f'Did you mean "{by_folded[near[0]]}"?' if near else ""


def wiring_mistakes(config: Config, unread: Collection[str] = ()) -> list[Mistake]:
    """`unread` are the keys already refused, whose stand-in values must raise no false alarm."""
    found = [
        *_twice(pins_used(config), "GPIO {}", "Give each its own pin."),
        *_places(config),
        *_banks(config),
        *_readers(config),
        *(_leds(config, config.leds) if config.leds else ()),
    ]
    if not any(key.endswith(("bank", "reader", "place", "places")) for key in unread):
        found += _unread_hexes(config)
    return [(key, remedy) for key, remedy in found if key not in unread]


def pins_used(config: Config) -> Iterator[tuple[str, int]]:
    """Every GPIO that the build takes, with the key that takes it."""
    if config.leds:
        yield "leds.pin", config.leds.pin
        if (config.leds.driver, config.leds.pin) == ("ws281x", SPI_MOSI):
            yield "leds.pin (as SPI0's clock)", SPI_CLOCK
    for n, bank in enumerate(config.banks, 1):
        yield from ((f"bank[{n}].uart", pin) for pin in bank.uart)
        yield from ((f"bank[{n}].address", pin) for pin in bank.address)
        if bank.reset is not None:
            yield f"bank[{n}].reset", bank.reset
    for (seat, button), pin in config.buttons.pins().items():
        yield f"buttons.{seat}.{button}", pin
    if config.lights.buzzer is not None:
        yield "lights.buzzer", config.lights.buzzer


def _twice(uses: Iterable[tuple[str, T]], what: str, remedy: str) -> Iterator[Mistake]:
    first: dict[T, str] = {}
    for key, thing in uses:
        if thing in first:
            yield key, f"{what.format(thing)} is already in {first[thing]}. {remedy}"
        first.setdefault(thing, key)


def _named(uses: list[tuple[str, str]], known: Collection[str], hint: str) -> Iterator[Mistake]:
    for key, name in uses:
        if name and name not in known:
            yield key, f'there is no "{name[:80]}". {hint} {nearest(name, known)}'.rstrip()
    yield from _twice((use for use in uses if use[1] in known), "{}", "List it once.")


def _places(config: Config) -> Iterator[Mistake]:
    uses = [(f"bank[{n}].places", p) for n, b in enumerate(config.banks, 1) for p in b.places]
    uses += [(f"reader[{n}].place", each.place) for n, each in enumerate(config.readers, 1)]
    return _named(uses, (*HEXES, PAD), "The places are A1 to A10, B1 to B10 and pad.")


def _unread_hexes(config: Config) -> Iterator[Mistake]:
    if not config.places:
        yield "bank", "the board has no reader. Add a [[bank]] or a [[reader]]."
    elif config.places != (PAD,) and not config.partial:
        yield from _missing("bank", "reader", HEXES, config.places)


def _missing(key: str, part: str, all_: Iterable[str], given: Collection[str]) -> Iterator[Mistake]:
    if missing := ", ".join(name for name in all_ if name not in given):
        yield key, f"no {part} for {missing}. Add them, or put partial = true on the first line."


def _banks(config: Config) -> Iterator[Mistake]:
    banks = [(f"bank[{n}]", bank) for n, bank in enumerate(config.banks, 1)]
    ports = ((f"{key}.port", bank.port) for key, bank in banks if bank.port)
    yield from _twice(ports, "{}", "Give each bank its own port.")
    for key, bank in banks:
        count = len(bank.places)
        if count > 2 ** len(bank.address):
            lines = (count - 1).bit_length()
            yield f"{key}.address", f"{count} places need {lines} address pins. List that many."
        if bank.port == "/dev/ttyS0" and bank.baud > 115200:
            yield f"{key}.baud", "the mini UART is too slow. Give 115200, or use a ttyAMA port."


def _readers(config: Config) -> Iterator[Mistake]:
    readers = [(f"reader[{n}]", each) for n, each in enumerate(config.readers, 1)]
    drivers = [each.driver for each in config.readers]
    for key, each in readers:
        if not each.device and drivers.count(each.driver) > 1:
            yield f"{key}.device", "missing. With several readers, each must say which it is."
        if any(other.device.startswith(each.device + AT) for other in config.readers):
            yield f"{key}.device", "another reader has this name. `hexref setup` adds its socket."
    devices = ((f"{key}.device", each.device) for key, each in readers if each.device)
    yield from _twice(devices, '"{}"', "Name each reader once.")
    if drivers.count("pcsc") > PCSC_SLOTS:
        yield "reader", f"pcscd stops at {PCSC_SLOTS} readers. Put the other hexes on a [[bank]]."


def _leds(config: Config, leds: LedsConfig) -> Iterator[Mistake]:
    if leds.dma == 5:
        yield "leds.dma", "channel 5 corrupts the SD card. Give 10."
    if leds.driver == "ws281x" and leds.pin not in WS281X_PINS:
        yield "leds.pin", f"GPIO {leds.pin} cannot drive LEDs. Give 10, or 12, 13, 18, 19 or 21."
    rings = [(f"leds.rings[{n}]", ring) for n, ring in enumerate(leds.rings, 1)]
    names = [(f"{key}.name", ring.name) for key, ring in rings]
    hint = f"The rings are the hexes and {', '.join(SEAT_RINGS)}."
    yield from _named(names, HEXES + SEAT_RINGS, hint)
    for key, ring in rings:
        if ring.top >= ring.size:
            yield f"{key}.top", f"the ring has no LED {ring.top}. Give 0 to {ring.size - 1}."
    if rings and not config.partial:
        yield from _missing("leds.rings", "ring", HEXES + SEAT_RINGS, [name for _, name in names])
    if config.lights.max_milliamps <= (dark := config.strip.size * IDLE_MILLIAMPS):
        yield "lights.max_milliamps", f"the LEDs draw {dark} mA when dark. Give more than that."
