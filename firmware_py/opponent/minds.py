"""The thinker's process: it reads questions and writes answers until its input ends."""

import pickle
import sys
from contextlib import suppress
from random import Random
from typing import Any

from engine.bots import BOTS, LEVELS, Bot, SearchBot, Sight
from engine.game import Action, Game
from engine.games import new_game
from firmware_py.opponent.thinker import Mind, Question

_KEPT = 12


class Minds:
    def __init__(self) -> None:
        self._kept: dict[tuple[Mind, str], tuple[Game[Any], Bot]] = {}

    def answer(self, asked: Question) -> Action | None:
        key = asked.mind, asked.seat
        game, bot = self._kept.pop(key, None) or (new_game(asked.setup), _bot(asked.mind))
        self._kept = dict([*self._kept.items(), (key, (game, bot))][-_KEPT:])
        if game.awaited(asked.seen) != asked.seat:
            return None
        actions = game.legal_actions(asked.seen, asked.hand)
        sight = Sight(game, asked.seat, asked.seen, asked.hand)
        return bot.choose(actions, lambda: sight) if actions else None


def _bot(mind: Mind) -> Bot:
    if mind.bot in LEVELS:
        return SearchBot(Random(mind.seed), LEVELS[mind.bot], mind.face_up)
    return BOTS[mind.bot](Random(mind.seed))


def main() -> None:
    minds = Minds()
    with suppress(EOFError, BrokenPipeError), open(sys.stdout.fileno(), "wb", 0) as answers:
        while True:
            pickle.dump(minds.answer(pickle.load(sys.stdin.buffer)), answers)


if __name__ == "__main__":
    main()
