"""The guided first game and a hint, in the simulator."""

from playwright.sync_api import expect

from tests.browser.player import Player
from tests.firmware_py.simulator.simulated import Simulated


def obey(player, state):
    rule, text = state["lesson"]["rule"].removeprefix("lesson-"), state["lesson"]["text"]
    hexes = [word.strip(".,") for word in text.split() if word[0] in "AB" and word[1:2].isdigit()]
    hand, cards = state["simulator"]["hand"], state["simulator"]["cards"]
    ap = state["match"]["view"]["seats"]["A"]["ap"]
    held = [cards[each["card"]] for each in hand]
    _, cost, index = min((card["distribution"], card["cost"], n) for n, card in enumerate(held))
    if rule in ("summon", "summon-again", "gather", "face-down") and cost <= ap:
        player.tap(player.page.locator(".held-card").nth(index))
        player.tap(player.hex(hexes[0]))
        player.look()
        for button in ["pay"] * cost + ["ok"] if rule == "face-down" else ():
            player.press(button)
    elif rule == "cross":
        player.tap(player.hex(hexes[0]))
        player.tap(player.hex(hexes[1]))
    elif rule == "infect":
        player.tap(player.page.locator(".tray .shortcut", has_text="infect"))
    else:
        player.press("back" if rule == "take-back" else "end")


def test_a_newcomer_is_taught_and_asks_for_a_hint(browse, tmp_path):
    with Simulated(tmp_path) as simulated:
        page = browse(simulated)
        page.get_by_role("button", name="Learn to play").click()
        player = Player(page)
        for _ in range(20):
            if (state := player.look())["lesson"]["rule"] == "lesson-done":
                break
            expect(page.locator(".lesson p")).to_have_text(state["lesson"]["text"])
            obey(player, state)
        assert all(state["lesson"]["skills"].values())
        expect(page.locator(".lesson .learnt")).to_have_count(5)
        page.get_by_role("tab", name="Hint").click()
        page.get_by_role("button", name="What would the bot do?").click()
        line, count = page.locator(".advice > p > code").inner_text(), len(simulated.match.steps)
        page.get_by_role("button", name="Play it").click()
        expect(page.locator(".advice")).to_be_empty()
        assert simulated.match.lines("A")[count - 1] == line


def test_on_a_phone_each_lesson_is_in_sight_and_no_poor_move_is_offered(simulated, browse):
    page = browse(simulated, phone=True)
    page.get_by_role("button", name="Learn to play").click()
    player, lesson = Player(page), page.locator(".lesson p")
    for _ in range(20):
        if (state := player.look())["lesson"]["rule"] == "lesson-done":
            break
        expect(lesson).to_be_in_viewport(ratio=1)
        obey(player, state)
    player.press("end")
    expect(lesson).to_be_in_viewport(ratio=1)
    expect(page.locator(".shortcut", has_text="at home")).to_have_count(0)
    player.tap(".held-card >> nth=0")
    expect(page.locator(".prompt .line")).to_be_in_viewport(ratio=1)
