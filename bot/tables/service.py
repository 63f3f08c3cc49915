"""Every move's path: take the table's lock, change it, commit, and only then say so."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from bot.rules.refusal import Refusal, Stale
from bot.store import journal, tables
from bot.store.database import Database
from bot.tables import codec
from bot.tables.base import Change, T, Table

log = logging.getLogger(__name__)

CACHED = 1200


class Tables:
    """A table that any method hands out is the committed state only until the caller's next `await`."""

    def __init__(self, db: Database, now: Callable[[], float]) -> None:
        self.db = db
        self.now = now
        self.listeners: list[Callable[[Table], None]] = []
        self._cache: OrderedDict[int, Table] = OrderedDict()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def _lock(self, channel: int) -> asyncio.Lock:
        return self._locks.setdefault(channel, asyncio.Lock())

    def _keep(self, table: Table) -> None:
        self._cache[table.channel] = table
        self._cache.move_to_end(table.channel)
        if len(self._cache) > CACHED:
            self._cache.popitem(last=False)

    async def _load(self, channel: int) -> Table | None:
        table = self._cache.get(channel)
        if table is None and (row := await tables.load(self.db, channel)):
            try:
                table = codec.read_table(row.snapshot, row.format)
            except ValueError as error:
                # The error's text would quote the snapshot, which holds hands and the dice's seed.
                log.error("Table %s: its snapshot can't be read (%s)", channel, type(error).__name__)
                raise Refusal(
                    "This channel's table can't be read. It is left as it is: tell whoever runs the bot."
                ) from None
            self._keep(table)
        return table

    async def find(self, channel: int) -> Table | None:
        async with self._lock(channel):
            return await self._load(channel)

    async def read(self, channel: int, kind: type[T], token: str | None = None) -> T:
        return _expect(await self.find(channel), kind, token)

    @asynccontextmanager
    async def change(self, channel: int, kind: type[T], token: str | None = None) -> AsyncIterator[Change[T]]:
        """Change a table. If the block raises, or the commit fails, nothing has happened."""
        async with self._lock(channel):
            table = _expect(await self._load(channel), kind, token)
            async with self._committing(Change(table, self.now())) as change:
                yield change

    @asynccontextmanager
    async def open(self, table: T) -> AsyncIterator[Change[T]]:
        """Put a new table in its channel, in place of any that is finished with."""
        async with self._lock(table.channel):
            change = Change(table, self.now())
            if old := await self._load(table.channel):
                if not old.vacant(change.now):
                    raise Refusal(
                        "This channel already has a table. Use another channel or a thread, "
                        "or ask its host or a moderator to end it."
                    )
                table.revision, table.entries, table.first_entry = old.revision, old.entries, old.entries + 1
                change.also.append(journal.prune(table.channel, before=old.first_entry))
            async with self._committing(change):
                yield change

    @asynccontextmanager
    async def _committing(self, change: Change[T]) -> AsyncIterator[Change[T]]:
        channel = change.table.channel
        try:
            yield change
            await self._commit(change)
        except BaseException:
            self._cache.pop(channel, None)  # Cheaper than copying the state before every move.
            raise
        self._keep(change.table)
        for listener in self.listeners:
            listener(change.table)

    async def _commit(self, change: Change[T]) -> None:
        table = change.table
        table.revision += 1
        change.events += table.settle(change.now)
        entries = [
            journal.append(table.channel, seq, table.revision, event.model_dump_json())
            for seq, event in enumerate(change.events, start=table.entries + 1)
        ]
        table.entries += len(entries)
        row = tables.Row(
            table.channel,
            table.guild,
            table.revision,
            table.deadline,
            codec.current_format(),
            table.model_dump_json(),
        )
        await self.db.write(tables.save(row), *entries, *change.also)


def _expect(table: Table | None, kind: type[T], token: str | None) -> T:
    if not isinstance(table, kind) or (table.closed and kind is not Table):
        raise Refusal(kind.ABSENT)
    if token is not None and token != table.token:
        raise Stale("That button belongs to an earlier game.")
    return table
