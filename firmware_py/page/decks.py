"""The library's decks, for the routes that list them."""

import asyncio

from card_tags.library import Library
from card_tags.tagged import TaggedDeck
from firmware_py.page.visit import Visit


async def all_decks(visit: Visit) -> list[TaggedDeck]:
    """A shop has hundreds, so they are read where neither the lights nor the viewers wait."""

    def read() -> list[TaggedDeck]:
        with Library(visit.page.folder) as library:
            return [library.deck(name) for name in library.deck_sets()]

    return await asyncio.to_thread(read)
