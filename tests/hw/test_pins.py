"""Buttons and the buzzer, on gpiozero's mock pins."""

from contextlib import closing

import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory

from hw.board import BoardError
from hw.buttons import PinButtons
from hw.buzzer import Buzzer
from tests.wire.rig import until

WIRED = {("A", "ok"): 16, ("B", "end"): 2}


@pytest.fixture
def pins(monkeypatch):
    monkeypatch.setattr(Device, "pin_factory", MockFactory())
    return Device.pin_factory


def test_every_edge_is_reported_bounces_and_all(pins):
    edges = []
    with closing(PinButtons(WIRED)) as buttons:
        buttons.start(edges.append)
        for _ in range(2):
            pins.pin(16).drive_low()
            pins.pin(16).drive_high()
        pins.pin(2).drive_low()
        bounce = [("A", "ok", True), ("A", "ok", False)]
        assert [(e.seat, e.button, e.down) for e in edges] == [*bounce * 2, ("B", "end", True)]


def test_a_button_stuck_from_the_start_is_reported(pins):
    edges = []
    with closing(PinButtons(WIRED)) as buttons:
        pins.pin(2).drive_low()
        buttons.start(edges.append)
        assert [(e.seat, e.button, e.down) for e in edges] == [("B", "end", True)]


def test_a_pin_in_use_is_named_and_the_others_are_let_go(pins):
    with closing(Buzzer(2)), pytest.raises(BoardError, match="Cannot use GPIO 2"):
        PinButtons(WIRED)
    PinButtons(WIRED).close()


def test_with_no_pin_library_nothing_stands_in(monkeypatch):
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "absent")
    with pytest.raises(BoardError, match="python3-lgpio"):
        PinButtons(WIRED)
    assert Device.pin_factory is None


@pytest.mark.parametrize(("name", "beeps"), [("ok", 1), ("refused", 2), ("win", 4)])
def test_each_sound_has_its_own_number_of_beeps(pins, name, beeps):
    with closing(Buzzer(12)) as buzzer:
        buzzer.sound(name)
        until(lambda: len(pins.pin(12).states) > 2 * beeps)
    assert [each.state for each in pins.pin(12).states] == [False, *[True, False] * beeps]
