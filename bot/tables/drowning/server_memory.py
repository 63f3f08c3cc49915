"""Sharing a table's memory of rooms, treasures and lines with the other tables of its server."""

import msgspec

from bot.rules.drowning.narrator import no_repeats
from bot.rules.drowning.state import Game, Heard, Phase
from bot.rules.model import reader_of
from bot.store import narrator_memory
from bot.store.database import Database, Statement
from bot.tables.drowning.table_state import Outline

_HEARD = reader_of(dict[str, Heard])


def is_due(earlier: Outline | None, game: Game) -> bool:
    """Whether a change has opened the table, dealt, opened a room or ended the dungeon."""
    return earlier is None or (earlier.phase, earlier.rooms) != (game.phase, len(game.map))


async def share(db: Database, game: Game, guild: int) -> Statement:
    """Add to the server's memory. A table that may be about to deal takes the server's too."""
    stored = await narrator_memory.of_server(db, guild)
    heard = no_repeats.merged(game.memory.heard, _HEARD.decode(stored) if stored else {})
    if game.phase is not Phase.PLAYING:
        game.memory.heard = heard
    return narrator_memory.save(guild, msgspec.json.encode(heard).decode())
