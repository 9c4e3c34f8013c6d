"""From a scene to frames. Pixels run clockwise from the top, which points away from seat A."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from math import cos, tau

from firmware_py.lights.scene import Scene
from firmware_py.lights.vocabulary import WHITE, Colour, Light
from hw.strip import Strip

PHASES = 12
"""Frames a second. Every motion repeats within one second, and the quickest blinks twice."""
_DARK: Colour = (0, 0, 0)
_GROUP = 6
"""Five LEDs of a count, and a pip."""

# Shapes by the hours of a clock face, so that they fit a ring of any size.
_HOURS: Mapping[str, Mapping[int, float]] = {
    "ring": dict.fromkeys(range(12), 1.0),
    "near-a": dict.fromkeys((4, 5, 6, 7, 8), 1.0),
    "near-b": dict.fromkeys((10, 11, 0, 1, 2), 1.0),
    "broken-a": dict.fromkeys((4, 6, 8), 1.0),
    "broken-b": dict.fromkeys((10, 0, 2), 1.0),
    "sides": dict.fromkeys((2, 3, 4, 8, 9, 10), 1.0),
    "dots": dict.fromkeys((0, 3, 6, 9), 1.0),
    "dashes": dict.fromkeys(range(1, 12, 2), 1.0),
    "cross": dict.fromkeys((1, 2, 4, 5, 7, 8, 10, 11), 1.0),
    "spark": {0: 1.0},
    "comet": {0: 1.0, 11: 0.6, 10: 0.3, 9: 0.12},
}
_MOTION: Mapping[str, Callable[[int], float]] = {
    "pulse": lambda phase: 0.6 + 0.4 * cos(tau * phase / PHASES),
    "blink": lambda phase: float(phase % (PHASES // 2) < PHASES // 4),
}
_HOURS_A_SECOND = {"cross": 3, "dots": 3, "dashes": 2}
"""Shapes that repeat round the ring turn by one repeat a second, so that no LED flickers."""


class Renderer:
    def __init__(self, strip: Strip, reduced_motion: bool = False) -> None:
        self._strip = strip
        self._reduced_motion = reduced_motion
        self._rings: Mapping[str, tuple[Light, ...]] = {}
        self._frames: dict[int, bytes] = {}

    def stage(self, scene: Scene) -> None:
        if scene.rings != self._rings:
            self._rings, self._frames = scene.rings, {}

    def frame(self, now: float) -> bytes:
        phase = None if self._reduced_motion else int(now * PHASES) % PHASES
        if (frame := self._frames.get(phase or 0)) is None:
            pixels = {
                ring.name: ring_pixels(self._rings.get(ring.name, ()), ring.size, phase)
                for ring in self._strip.rings
            }
            frame = self._frames[phase or 0] = self._strip.compose(pixels)
        return frame


@lru_cache(maxsize=4096)
def ring_pixels(lights: tuple[Light, ...], size: int, phase: int | None) -> bytes:
    """R, G and B for each LED. With no phase nothing moves, and a blinking count is dim."""
    pixels = [_DARK] * size
    for light in lights:
        if phase is None:
            level = 0.35 if light.shape == "count" and light.motion == "blink" else 1.0
        else:
            level = _MOTION.get(light.motion, lambda _: 1.0)(phase)
        for led, colour in _lit(light, size, phase or 0).items() if level else ():
            if phase is not None or level == 1.0 or pixels[led] == _DARK:
                pixels[led] = _dimmed(colour, level)
    return bytes(channel for pixel in pixels for channel in pixel)


def _lit(light: Light, size: int, phase: int) -> dict[int, Colour]:
    if light.shape == "count":
        return _count(light, size)
    if light.shape in ("pips", "two-pips"):
        every = _GROUP if light.shape == "pips" else 2 * _GROUP
        return dict.fromkeys(range(_GROUP - 1, size, every), light.colour)
    speed = _HOURS_A_SECOND.get(light.shape, 12) if light.motion == "spin" else 0
    hours, turned = _HOURS[light.shape], phase * speed // PHASES
    levels = {led: hours.get((led * 12 // size - turned) % 12) for led in range(size)}
    return {led: _dimmed(light.colour, level) for led, level in levels.items() if level}


def _count(light: Light, size: int) -> dict[int, Colour]:
    """Units in groups of five. When they no longer fit, tens come first, in white."""
    slots = [led for led in range(size) if led % _GROUP < _GROUP - 1]
    marks = [light.colour] * min(light.count, size)
    if light.count > len(slots):
        tens, units = divmod(light.count, 10)
        gap = -tens % 5 if tens + -tens % 5 + units <= len(slots) else 0
        marks = [WHITE] * min(tens, size) + [_DARK] * gap + [light.colour] * units
    return dict(zip(slots, marks + [_DARK] * size, strict=False))


def _dimmed(colour: Colour, level: float) -> Colour:
    return int(colour[0] * level), int(colour[1] * level), int(colour[2] * level)
