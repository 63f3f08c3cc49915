"""Reading a server's library of rooms, and dealing from it."""

import logging

from bot.rules.drowning.dungeon import library
from bot.rules.drowning.state import Game, PostIt
from bot.rules.words import all_words
from bot.store import kept_rooms, privacy
from bot.store.database import Database, Statement

log = logging.getLogger(__name__)


async def read(db: Database, guild: int) -> list[PostIt]:
    """Read a server's kept rooms. A damaged one is left out, or no game there could start."""
    rooms = []
    for entry in await kept_rooms.of_server(db, guild):
        try:
            rooms.append(PostIt.from_json(entry))
        except ValueError:
            log.warning("Server %s: a kept room can't be read", guild)
    return rooms


async def deal(db: Database, game: Game, *, guild: int, channel: int) -> list[Statement]:
    """Put kept rooms into new hands, and note that their authors' words are now in this channel."""
    whole = [room for room in await read(db, guild) if not any(each.is_erased for each in all_words(room))]
    library.deal(game, whole)
    authors = {writer for seat in game.seats for postit in seat.hand for writer in postit.writers}
    return [privacy.author(author, channel) for author in authors]
