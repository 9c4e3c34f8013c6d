"""Random matches made as gestures give the same result as their game scripts."""

import pytest

from tests.firmware_py.bacteloids.hands import BacteloidsHands
from tests.firmware_py.battlelords.hands import BattlelordsHands
from tests.firmware_py.heat_scramble.hands import HeatHands

HANDS = [BacteloidsHands, HeatHands, BattlelordsHands]


@pytest.mark.parametrize("clumsy", [False, True], ids=["steady", "clumsy"])
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("hands", HANDS)
def test_no_action_is_wrong_lost_or_doubled(hands, seed, clumsy):
    hands(seed, clumsy).check()
