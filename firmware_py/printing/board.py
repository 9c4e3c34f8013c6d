"""The board at full size, cut into pages. A game's overlay is the same with its zones named."""

from collections.abc import Mapping
from math import ceil, sqrt

from msgspec import Struct

from card_tags.printing.face import HEIGHT, TAG_DIAMETER, WIDTH
from card_tags.printing.paper import (
    FAINT,
    GREY,
    INK,
    WHITE,
    Colour,
    Paper,
    Point,
    around,
    hexagon,
    mix,
)
from firmware_py.lights.vocabulary import SEAT_COLOURS
from hw.names import BUTTONS, SEATS

ACROSS_FLATS = 115.0
BOARD = (480.0, 756.0)

_RADIUS = ACROSS_FLATS / sqrt(3)
_ROWS = ((1, 2, 3), (4, 5, 6, 7), (8, 9, 10))
_BETWEEN_FIELDS = 4.0
_SEAT_RING_RADIUS = 29.0
_MARGIN = 10.0
_BLEED = 2.0


class Overlay(Struct, frozen=True):
    title: str = "hexref"
    zones: Mapping[str, str] = {}
    ring_names: tuple[str, str] = ("resource", "score")


def hex_centres() -> dict[str, Point]:
    """In millimetres from the board's far left corner, as seat A sees it."""
    return {
        f"{seat}{number}": (
            BOARD[0] / 2 + (place - (len(row) - 1) / 2) * ACROSS_FLATS,
            BOARD[1] / 2 + toward * (_BETWEEN_FIELDS / 2 + _RADIUS * (1 + 1.5 * depth)),
        )
        for seat, toward in zip(SEATS, (1, -1), strict=True)
        for depth, row in enumerate(_ROWS)
        for place, number in enumerate(row)
    }


def print_board(overlay: Overlay, size: str) -> Paper:
    paper = Paper(size, f"{overlay.title} board")
    tile = paper.h - 2 * _MARGIN, paper.w - 2 * _MARGIN
    columns, rows = (ceil(whole / part) for whole, part in zip(BOARD, tile, strict=True))
    tile = BOARD[0] / columns, BOARD[1] / rows
    _draw_map(paper, overlay, columns, rows)
    for row in range(rows):
        for column in range(columns):
            paper.add_page(orientation="landscape")
            left, top = (paper.w - tile[0]) / 2, (paper.h - tile[1]) / 2
            bleed = left - _BLEED, top - _BLEED, tile[0] + 2 * _BLEED, tile[1] + 2 * _BLEED
            with paper.rect_clip(*bleed):
                _draw_board(paper, overlay, (left - column * tile[0], top - row * tile[1]))
            _draw_trim(paper, (left, top), tile, f"Piece {row * columns + column + 1}")
    return paper


def _draw_map(paper: Paper, overlay: Overlay, columns: int, rows: int) -> None:
    paper.add_page()
    paper.label((18, 20), f"{overlay.title} board", 20, bold=True)
    advice = (
        f"Print the next {columns * rows} pages at 100%. Trim each between its marks, lay the "
        "pieces edge to edge as shown, and tape them on the back. The board is "
        f"{BOARD[0]:.0f} × {BOARD[1]:.0f} mm. An antenna goes under each dashed circle, and an "
        "LED under each dot."
    )
    paper.paragraph((18, 27), paper.lines(advice, 9.5, paper.w - 36), 9.5)
    scale = (paper.h - 62) / BOARD[1]
    left, top = (paper.w - BOARD[0] * scale) / 2, 47.0
    with paper.scaled((left, top), scale):
        _draw_board(paper, overlay, (left, top))
    width, height = BOARD[0] * scale / columns, BOARD[1] * scale / rows
    for row in range(rows):
        for column in range(columns):
            x, y = left + column * width, top + row * height
            paper.pen(INK, 0.25)
            paper.rect(x, y, width, height)
            badge = x + (width + 5 if column else -5), y + height / 2
            paper.label(badge, str(row * columns + column + 1), 14, align="centre", bold=True)


def _draw_trim(paper: Paper, corner: Point, tile: Point, name: str) -> None:
    left, top = corner
    paper.pen(INK, 0.15)
    for x in (left, left + tile[0]):
        paper.line(x, 0, x, top - _BLEED)
        paper.line(x, top + tile[1] + _BLEED, x, paper.h)
    for y in (top, top + tile[1]):
        paper.line(0, y, left - _BLEED, y)
        paper.line(left + tile[0] + _BLEED, y, paper.w, y)
    with paper.rotation(90, left - 7, top + tile[1]):
        paper.label((left - 2, top + tile[1]), name, 9, bold=True)
        paper.ruler((left + 25, top + tile[1]))


def _draw_board(paper: Paper, overlay: Overlay, origin: Point) -> None:
    for name, (x, y) in hex_centres().items():
        centre = origin[0] + x, origin[1] + y
        with paper.rotation(0 if name[0] == SEATS[0] else 180, *centre):
            _draw_hex(paper, centre, name, overlay.zones.get(name, ""))
    for seat, turn in zip(SEATS, (0, 180), strict=True):
        with paper.rotation(turn, origin[0] + BOARD[0] / 2, origin[1] + BOARD[1] / 2):
            _draw_seat(paper, overlay, (origin[0], origin[1] + BOARD[1]), seat)


def _draw_hex(paper: Paper, centre: Point, name: str, zone: str) -> None:
    colour, (x, y) = SEAT_COLOURS[name[0]], centre
    dark = mix(colour, INK, 0.45)
    paper.set_fill_color(mix(colour, WHITE, 0.95))
    paper.pen(dark, 0.9)
    paper.polygon(hexagon(centre, _RADIUS), style="DF")
    _draw_leds(paper, centre, ACROSS_FLATS / 2 - 3.5, 12, colour)
    paper.set_fill_color(WHITE)
    paper.pen(mix(colour, WHITE, 0.5), 0.35)
    paper.rect(x - WIDTH / 2, y - HEIGHT / 2, WIDTH, HEIGHT, "DF", True, corner_radius=3)
    paper.pen(FAINT, 0.3, dash=1.2)
    paper.circle(x, y, TAG_DIAMETER / 2)
    paper.label((x, y - 28), name, 40, mix(colour, WHITE, 0.35), align="centre", bold=True)
    lines, size = paper.fitted(zone, 19, WIDTH - 6, 24) if zone else ([], 0)
    for number, line in enumerate(lines):
        at = x, y + 29 + (number - (len(lines) - 1) / 2) * size * 0.44
        paper.label(at, line, size, dark, align="centre", bold=True)
    # What is beside the card still shows when one lies here.
    for side, text in ((-1, name), (1, zone or name)):
        with paper.rotation(-90 * side, x + side * 41, y):
            paper.label((x + side * 41, y), text, 17, dark, align="centre", within=50)


def _draw_seat(paper: Paper, overlay: Overlay, corner: Point, seat: str) -> None:
    colour, (left, bottom) = SEAT_COLOURS[seat], corner
    dark = mix(colour, INK, 0.45)
    for x, name in zip((38, BOARD[0] - 38), overlay.ring_names, strict=True):
        centre = left + x, bottom - 38
        paper.disc(centre, _SEAT_RING_RADIUS + 4, mix(colour, WHITE, 0.92))
        _draw_leds(paper, centre, _SEAT_RING_RADIUS, 24, colour)
        paper.label(centre, name, 20, dark, align="centre", bold=True, within=44)
    for place, button in enumerate(BUTTONS):
        centre = left + BOARD[0] / 2 + (place - 1.5) * 40, bottom - 22
        paper.disc(centre, 14, mix(colour, WHITE, 0.8))
        paper.label(centre, button.upper(), 17, dark, align="centre", bold=True)
    paper.label((left + 122, bottom - 22), f"Seat {seat}", 22, dark, align="centre", bold=True)
    at = left + BOARD[0] - 122, bottom - 22
    paper.label(at, overlay.title, 22, GREY, align="centre", within=74)


def _draw_leds(paper: Paper, centre: Point, radius: float, count: int, colour: Colour) -> None:
    for led in range(count):
        paper.disc(around(centre, radius, 360 * led / count), 1.6, mix(colour, WHITE, 0.45))
