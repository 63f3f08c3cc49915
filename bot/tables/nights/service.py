"""Reads and changes game nights. A night is no channel's table, so it keeps no game out of its channel."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from weakref import WeakValueDictionary

from bot.rules.refusal import Refusal, Stale
from bot.store import nights
from bot.tables.core.service import Tables
from bot.tables.nights.night import Night, NightChange

log = logging.getLogger(__name__)

MOST_PER_SERVER = 25


class NoNight(Stale):
    def __init__(self) -> None:
        super().__init__("I have no record of that game night. Announce another with `/table open when:`.")


class Nights:
    """A table's lock may be taken while a night's is held, and never the other way round."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.listeners: list[Callable[[int], None]] = []
        """Told the id of each night that has changed."""
        self._db = tables.db
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def _lock(self, id: int) -> asyncio.Lock:
        return self._locks.setdefault(id, asyncio.Lock())

    async def read(self, id: int) -> Night:
        stored = await nights.load(self._db, id)
        if stored is None:
            raise NoNight
        try:
            return Night.from_json(stored)
        except ValueError:
            log.error("Night %s: it can't be read", id)
            raise NoNight from None

    async def in_server(self, guild: int) -> list[Night]:
        """The nights that are not over."""
        found = []
        for id in await nights.in_server(self._db, guild):
            with suppress(NoNight):
                found.append(await self.read(id))
        return found

    async def add(self, night: Night) -> None:
        if len(await nights.in_server(self._db, night.guild)) >= MOST_PER_SERVER:
            raise Refusal(f"This server has {MOST_PER_SERVER} game nights announced, which is the most.")
        await self._save(night)

    async def remove(self, id: int) -> None:
        async with self._lock(id):
            await self._db.write(nights.remove(id))

    @asynccontextmanager
    async def change(self, id: int) -> AsyncIterator[NightChange]:
        """Change a night. If the block raises, or changes nothing, nothing is saved."""
        async with self._lock(id):
            change = NightChange(await self.read(id), self.tables.now())
            before = change.night.to_json()
            yield change
            if change.night.to_json() != before:
                await self._save(change.night)

    async def _save(self, night: Night) -> None:
        stored = night.to_json()
        await self._db.write(nights.save(night.id, night.channel, night.guild, night.is_over, stored))
        for listener in self.listeners:
            listener(night.id)
