"""Bacteloids in a dispute."""

from collections.abc import Iterator

from engine.actions import Action
from engine.bacteloids.actions import Transfer
from engine.bacteloids.cards import BLANK
from engine.bacteloids.state import State
from engine.evidence import Balance, Evidence
from engine.notes import Note, Refusal


class BacteloidsEvidence(Evidence[State]):
    ledger = ("ap", "infection")
    card_forms = ("set SEAT ID HEX", "set SEAT ID HEX infected", "remove SEAT HEX")

    def hinges_on_secret(self, seen: State, action: Action, viewer: str | None) -> bool:
        """A hidden card is taken to cost nothing, so a refusal of its transfer is a sure one."""
        if not isinstance(action, Transfer) or isinstance(self.game.apply(seen, action), Refusal):
            return False
        return seen.board[action.hex].card is BLANK

    def balances(self, event: Note) -> Iterator[Balance]:
        yield from super().balances(event)
        if event.rule == "infect":
            yield event.facts["seat"], "infection", event.facts["total"]


EVIDENCE = BacteloidsEvidence
