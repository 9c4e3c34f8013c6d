from contextlib import ExitStack

import pytest

from tests.wire import leds
from tests.wire.rig import PATIENT, Rig


@pytest.fixture
def make_rig(tmp_path):
    with ExitStack() as stack:
        yield lambda text=None, timeout_ms=PATIENT: stack.enter_context(
            Rig(tmp_path, text, timeout_ms)
        )


@pytest.fixture
def led_wire(tmp_path):
    if reason := leds.missing():
        pytest.skip(reason)
    return leds.LedWire(tmp_path)
