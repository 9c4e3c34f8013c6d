"""A whole game of Heat Scramble in the simulator."""

from tests.browser.player import Player
from tests.firmware_py.simulator.simulated import Simulated


def test_a_person_plays_the_bot_to_the_end(browse, tmp_path):
    with Simulated(tmp_path) as simulated:
        player = Player(browse(simulated))
        player.deal("Heat Scramble", "", "easy")
        state = player.play_on(3, lambda view: "ok" if view["answer"] else "end")
        assert state["match"]["view"]["winner"] == simulated.match.state.winner
        assert simulated.match.steps[-1].events[-1].rule in ("energon-wins", "deck-out")
        own = [step.plan for step in simulated.match.steps if step.plan.seat == "A"]
        assert any(plan.place for plan in own), "no card of the person's was read on a hex"
