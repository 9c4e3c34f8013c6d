"""A table to try things on, a few script lines at a time, with the cases' cards."""

from pathlib import Path

from engine.games import checked_game
from engine.script import parse_script
from firmware_py.lights.scene import Scene
from firmware_py.scripts.load import setup_of
from firmware_py.scripts.rehearsal import Rehearsal
from firmware_py.scripts.rehearse import Stage
from firmware_py.table import display

CASES = Path(__file__).parents[1] / "cases"
DESIGNS = ("cold", "noro", "flu", "cholera", "malaria", "plague", "anthrax")


class Scenario:
    """Each seat has two tags of each design: a-flu, a-flu2, b-flu and so on."""

    def __init__(self, opening="", options="", rehearsal=None, swap={}):  # noqa: B006
        """`opening` is game script lines, which are entered and then laid out on the board."""
        header = parse_script(f"game bacteloids\ncards cards.csv\n{options}")
        self.game = checked_game(setup_of(header, CASES / "bacteloids"))
        self.rehearsal = rehearsal or Rehearsal()
        self.stage = Stage(self.game, self.rehearsal)
        self.tags = [f"{s}-{design}{n}" for s in "ab" for design in DESIGNS for n in ("", "2")]
        for tag in self.tags:
            self.stage.read(f"tag {tag} {tag[0]} {swap.get(tag, tag[2:].rstrip('2'))}")
        self.stage.begin()
        self.opened = 0
        for line in filter(str.strip, opening.split(";")):
            assert self.referee.enter(self.game.parse(line), "entered") is None, line
        for copy, home in self.match.position.layout.homes.items():
            self.do(f"place {self.tags[copy.number]} {home}")
        self.do("wait 5")
        self.opened = len(self.match.lines())

    table = property(lambda self: self.rehearsal.table)
    referee = property(lambda self: self.table.referee)
    match = property(lambda self: self.table.match)
    prompt = property(lambda self: self.rehearsal.prompt)
    view = property(lambda self: self.game.view(self.match.state))

    @property
    def played(self):
        """The lines that stand since the opening."""
        return self.match.lines()[self.opened :]

    def do(self, lines):
        """Table script lines with ';' between them. `put TAG HEX` is a placing and a wait."""
        for line in map(str.strip, lines.split(";")):
            if line.startswith("put "):
                self.do(f"place {line[4:]}; wait 1")
            else:
                self.stage.read(line)()
        return self

    def lights(self, ring):
        scene: Scene = display.paint(self.table)
        return scene.rings.get(ring, ())


FRONT_LINES = (
    "A summon flu A1; A summon noro A2; A summon cold A6; A end;"
    "B summon cholera B1; B summon noro B5; B end;"
)
"""A is to play with 6 AP and three cards at home. Its flu beats B's cholera on janken."""
