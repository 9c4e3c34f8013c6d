"""One page for the table: a game's gestures, and what every light means."""

from collections.abc import Sequence
from math import ceil

from card_tags.printing.paper import (
    GREY,
    INK,
    LEADING,
    POINT,
    WHITE,
    Paper,
    Point,
    around,
    mix,
)
from firmware_py.lights.render import ring_pixels
from firmware_py.lights.vocabulary import SEAT_LEGEND, Legend, Light

_MARGIN = 12.0
_COLUMNS = 4
_LEAST_ROW, _MOST_ROW = 11.5, 17.0
_HEADING = 9.0
_TO_WIDTH = 38.0
_MOTIONS = {"pulse": "pulsing", "blink": "blinking", "spin": "turning"}


def print_guide(
    title: str, gestures: Sequence[tuple[str, str]], on_hexes: Legend, size: str
) -> Paper:
    legends = (("On a hex", on_hexes, 12), ("On your own two rings", SEAT_LEGEND, 24))
    paper = Paper(size, f"{title} at the table")
    paper.add_page()
    paper.label((_MARGIN, 15), f"{title} at the table", 19, bold=True)
    paper.label((paper.w - _MARGIN, 16), "hexref", 10, GREY, align="right")
    rows = [ceil(len(legend) / _COLUMNS) for _, legend, _ in legends]
    bottom = paper.h - _MARGIN - len(legends) * _HEADING
    top = _draw_gestures(paper, gestures, 22, bottom - 22 - sum(rows) * _LEAST_ROW)
    row = min(_MOST_ROW, (bottom - top) / sum(rows))
    for (heading, legend, leds), count in zip(legends, rows, strict=True):
        paper.label((_MARGIN, top + _HEADING / 2 + 0.6), heading, 11, bold=True)
        _draw_legend(paper, legend, leds, top + _HEADING, row)
        top += _HEADING + count * row
    return paper


def _draw_gestures(
    paper: Paper, gestures: Sequence[tuple[str, str]], top: float, room: float
) -> float:
    """At the largest size that fits the room. Gives where the table ends."""
    width, size = paper.w - 2 * _MARGIN, 10.0
    while True:
        rows = [
            (paper.lines(to, size, _TO_WIDTH - 4), paper.lines(do, size, width - _TO_WIDTH - 2))
            for to, do in gestures
        ]
        heights = [(max(map(len, row)) + 0.5) * size * POINT * LEADING for row in rows]
        if sum(heights) <= room:
            break
        size *= 0.96
    for number, ((to, do), height) in enumerate(zip(rows, heights, strict=True)):
        if number % 2 == 0:
            paper.panel(_MARGIN, top, width, height, mix(INK, WHITE, 0.94))
        text_top = top + size * POINT * LEADING / 4
        paper.paragraph((_MARGIN + 2, text_top), to, size, bold=True)
        paper.paragraph((_MARGIN + _TO_WIDTH, text_top), do, size)
        top += height
    return top


def _draw_legend(
    paper: Paper, legend: Sequence[tuple[Light, str]], leds: int, top: float, height: float
) -> None:
    width, radius = (paper.w - 2 * _MARGIN) / _COLUMNS, height * 0.44
    for number, (light, meaning) in enumerate(legend):
        row, column = divmod(number, _COLUMNS)
        x, y = _MARGIN + column * width, top + (row + 0.5) * height
        _draw_ring(paper, (x + radius, y), radius, light, leds)
        x += 2 * radius + 1.6
        lines, size = paper.fitted(meaning, 8, width - 2 * radius - 3, height - 3.4)
        motion = _MOTIONS.get(light.motion)
        y -= len(lines) * size * POINT * LEADING / 2 + (1.3 if motion else 0)
        y += paper.paragraph((x, y), lines, size)
        if motion:
            paper.label((x, y + 1.3), motion, 6.5, GREY)


def _draw_ring(paper: Paper, centre: Point, radius: float, light: Light, leds: int) -> None:
    """The very pixels that the strip would get, as a still."""
    pixels = ring_pixels((light,), leds, 0)
    paper.disc(centre, radius, INK)
    for led in range(leds):
        red, green, blue = pixels[3 * led : 3 * led + 3]
        at = around(centre, radius * 0.77, 360 * led / leds)
        if red or green or blue:
            paper.disc(at, radius * 2.2 / leds, mix((red, green, blue), WHITE, 0.2))
        else:
            paper.disc(at, 0.22, mix(INK, WHITE, 0.2))
