"""The simulator with its page, on the fast clock."""

from contextlib import closing
from random import Random

from card_tags.library import Library
from firmware_py.simulator.rig import Rig
from firmware_py.simulator.simulator import Simulator
from tests.firmware_py.page.served import STILL, Served, until


class Simulated(Served):
    def __init__(self, folder, seed=0):
        self.seed = seed
        super().__init__(folder)

    def build(self):
        rig = Rig(self.folder, self.enter_context(Library(self.folder)), STILL)
        self.simulator = Simulator(rig, Random(self.seed))
        self.enter_context(closing(self.simulator.opponents))
        self.board, self.daemon = rig.board, rig.daemon

    def equip(self):
        return {"simulator": self.simulator}

    @property
    def match(self):
        return self.daemon.table.match

    def start(self, game="bacteloids", bots=(None, None), **options):
        players = [{"bot": bot} for bot in bots]
        body = {"game": game, "players": players, "options": options}
        self.client().post("/api/simulator/start", body).raise_for_status()
        self.settle()

    def settle(self):
        """Until hands are still, and no bot is to play."""

        def is_still(table):
            match = table.match
            thinking = match and not table.referee.halted and match.awaited in match.charter.bots
            return not (self.simulator.busy or thinking)

        until(lambda: self.call(is_still))
