"""A Heat Scramble table to try things on, with the few cards that the rules' own tests use."""

from functools import cache

from firmware_py.scripts.rehearsal import Rehearsal
from firmware_py.scripts.rehearse import Stage
from tests.engine.heat_scramble.scene import Scene
from tests.firmware_py.scenario import Scenario

EXTRAS = "".join(f"u{n},Unit {n},unit,U{n},robot,,{n},1,1,0,0,,\n" for n in range(1, 10))
EXTRAS += "barn,Barn,unit,Barn,giant,,9,1,1,0,0,,combine Ox + Hen\n"
EXTRAS += "rise,Rise,action,,,,,1,,,,no,power +1 on this unit\n"
EXTRAS += "zap,Zap,action,,,,,1,,,,no,destroy enemy unit with power 1 or less\n"
FACING = "put A.ox A1; put A.hen A2; press A end; put B.fox B1; put B.hen B2; press B end;"


@cache
def game_with(**options):
    return Scene(more=EXTRAS, **options).game


class HeatScenario(Scenario):
    """Each seat has a tag of each design, A.ox and so on, and ten more from A.dawn.0 on."""

    opened = 0

    def __init__(self, lines="", **options):
        self.game, self.rehearsal = game_with(**options), Rehearsal()
        self.stage = Stage(self.game, self.rehearsal)
        names = [*self.game.cards, *(f"dawn.{n}" for n in range(10))]
        self.tags = [f"{seat}.{name}" for seat in "AB" for name in names]
        for tag in self.tags:
            self.stage.read(f"tag {tag} {tag[0]} {tag.split('.')[1]}")
        self.stage.begin()
        self.do(lines)

    def do(self, lines):
        """`tap TAG HEX` puts and lifts, and `enter LINE` enters an action by hand."""
        for line in filter(str.strip, lines.split(";")):
            match line.split():
                case ["tap", tag, place]:
                    super().do(f"put {tag} {place}; lift {tag}; wait 1")
                case ["enter", *words]:
                    assert not self.referee.enter(self.game.parse(" ".join(words)), "entered")
                case _:
                    super().do(line)
        return self

    def adds(self, lines):
        """The actions that these lines add."""
        before = len(self.played)
        return self.do(lines).played[before:]
