"""The optional buzzer says what the lights say, and no more."""

from collections.abc import Callable

from firmware_py.table.table import Table


class Sounds:
    def __init__(self, table: Table, sound: Callable[[str], None]) -> None:
        self._sound = sound
        self._heard = _latest(table)

    def follow(self, table: Table) -> None:
        (entry, remark), self._heard = self._heard, _latest(table)
        if self._heard[0] is not entry:
            self._sound("ok" if table.playing else "win")
        elif self._heard[1] is not remark:
            self._sound("refused")


def _latest(table: Table) -> tuple[object, object]:
    referee = table.referee
    if referee is None:
        return None, None
    return referee.match.steps[-1], referee.remarks[-1] if referee.remarks else None
