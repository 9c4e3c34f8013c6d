"""A public view as labelled lines, for where no board is drawn."""

from collections.abc import Iterator, Mapping
from typing import Any

from firmware_py.disputes.history import History
from firmware_py.disputes.wording import one_line


def standing(history: History) -> str:
    """How the match stands, in a few words."""
    state = history.happenings[-1].state
    return result(history.winner) + (f", turn {state.turn}" if state else "")


def result(winner: str | None) -> str:
    return "unfinished" if winner is None else "drawn" if winner == "draw" else f"won by {winner}"


def position(view: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Each seat, hex, unit and squad has a line. What is empty or false is left out."""
    plain = {key: value for key, value in view.items() if not _is_table(value) and key != "game"}
    yield "", _inline(plain)
    for key, value in view.items():
        if _is_table(value):
            for name, part in value.items():
                yield from _lines(name if key in ("seats", "hexes") else f"{key} {name}", part)


def _lines(label: str, part: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    yield one_line(label), _inline({k: v for k, v in part.items() if not _is_table(v)})
    for key, value in part.items():
        for name, inner in value.items() if _is_table(value) else ():
            yield from _lines(f"{label} {key.removesuffix('s')} {name}", inner)


def _is_table(value: object) -> bool:
    return isinstance(value, Mapping) and all(isinstance(each, Mapping) for each in value.values())


def _inline(value: object) -> str:
    if isinstance(value, Mapping):
        parts = ((key.replace("_", " "), each) for key, each in value.items() if _is_told(each))
        return ", ".join(key if each is True else f"{key} {_nested(each)}" for key, each in parts)
    if isinstance(value, list):
        return ", ".join(map(_nested, value))
    return "?" if value is None else one_line(str(value))


def _nested(value: object) -> str:
    return f"({_inline(value)})" if isinstance(value, Mapping | list) else _inline(value)


def _is_told(value: object) -> bool:
    return type(value) is int or bool(_inline(value) if isinstance(value, Mapping) else value)
