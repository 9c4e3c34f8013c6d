"""A Battlelords table to try things on, with the few cards that the rules' own tests use."""

from functools import cache

from firmware_py.scripts.rehearsal import Rehearsal
from firmware_py.scripts.rehearse import Stage
from tests.engine.battlelords.scene import Scene
from tests.firmware_py.heat_scramble.scenario import HeatScenario

MORE = {
    "yard": "hotspot subsector=green rating=2 legit_revenue=1 criminal_revenue=1",
    "hex": "event when=deploy effect=roll_unit",
}


@cache
def game_with(**settings):
    return Scene(more=MORE, **settings).game


class LordsScenario(HeatScenario):
    """Each seat has a tag of each design, A.ada and so on, and A.twin.0 to A.twin.4."""

    def __init__(self, lines="", swap={}, **settings):  # noqa: B006
        self.game, self.rehearsal = game_with(**settings), Rehearsal()
        self.stage = Stage(self.game, self.rehearsal)
        names = [*self.game.cards, *(f"twin.{n}" for n in range(5)), "gunner.1"]
        for tag in (f"{seat}.{name}" for seat in "AB" for name in names):
            self.stage.read(f"tag {tag} {tag[0]} {swap.get(tag, tag.split('.')[1])}")
        self.stage.begin()
        self.do(lines)

    def until(self, seat, step):
        """Pass by hand until that seat is asked in that step."""
        while (self.match.awaited, self.match.state.step) != (seat, step):
            self.do(f"enter {self.match.awaited} pass")
        return self


def deploying(a="", b="", **settings):
    """Turn 2, A first. Each has farm and 15 credits; A has 7 fame, and B 5."""
    table = LordsScenario(**settings)
    table.do("enter A hotspot farm; enter A pass; enter B hotspot farm; enter B buy credits 1")
    table.until("A", "deploy").do(
        "enter judge adjust A credits =15; enter judge adjust B credits =15"
    )
    return table.do(a).until("B", "deploy").do(b) if b else table.do(a)
