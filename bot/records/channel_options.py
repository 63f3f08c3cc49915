"""A channel's options for a game that is played without a table."""

import json
from typing import TypeVar

from bot.rules.model import Model
from bot.store import channel_options
from bot.store.database import Database

M = TypeVar("M", bound=Model)


class ChannelOptions:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def get(self, channel: int, game: str, kind: type[M]) -> M:
        return kind.from_json(await channel_options.get(self._db, channel, game))

    async def update(self, channel: int, guild: int, game: str, changed: dict[str, object]) -> None:
        """Store only the options that have changed."""
        await self._db.write(channel_options.update(channel, guild, game, json.dumps(changed)))
