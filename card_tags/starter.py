"""The original cards and decks that come with each game."""

from functools import cache
from pathlib import Path

from card_tags.deck import parse_deck
from card_tags.sheet import parse_sheet
from engine.columns import Row
from engine.games import game_type


def starter_folder(game_name: str) -> Path:
    return Path(__file__).parent / "starters" / game_type(game_name).name


@cache
def starter_cards(game_name: str) -> tuple[Row, ...]:
    path = starter_folder(game_name) / "cards.csv"
    return parse_sheet(path.read_text("utf-8"), path, game_type(game_name)).checked(path).cards


def starter_decks(game_name: str) -> dict[str, tuple[str, ...]]:
    known = [str(card["id"]) for card in starter_cards(game_name)]
    paths = sorted(starter_folder(game_name).glob("*.deck"), key=lambda path: path.stem)
    return {path.stem: parse_deck(path.read_text("utf-8"), path, known) for path in paths}
