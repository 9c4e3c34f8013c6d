import pytest

from tests.firmware_py.simulator.simulated import Simulated


@pytest.fixture
def simulated(tmp_path):
    with Simulated(tmp_path) as simulated:
        yield simulated
