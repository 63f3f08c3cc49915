"""Every move's path: take the table's lock, change it, commit, and only then say so."""

import asyncio
import logging
import math
import secrets
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any
from weakref import WeakValueDictionary

from bot.errors import StoreError
from bot.rules.model import Model
from bot.rules.refusal import NotAllowed, Refusal, Stale
from bot.rules.words import authors_in
from bot.store import journal, privacy, shelf, snapshots
from bot.store.database import Database, Statement
from bot.tables.core.cache import CachedTable, TableCache
from bot.tables.core.codec import Codec
from bot.tables.core.downtime import Downtime
from bot.tables.core.events import Closed, Notice
from bot.tables.core.record_eraser import RecordEraser
from bot.tables.core.table import Person, T, Table, TableChange
from bot.tables.core.vacancy import Vacancy

log = logging.getLogger(__name__)

MOST_PER_SERVER = 1000
_LONGEST_LOCK_WAIT = 2.0
_ROUNDING_SECONDS = 0.002


class NoTable(Refusal):
    """The channel has no table of the kind that was asked for."""


class ChannelTaken(Refusal):
    """The channel's table is in use, so no other can be opened there."""


class UnreadableTable(Refusal):
    def __init__(self) -> None:
        super().__init__("This channel's table can't be read. Tell whoever runs the bot.")


class Tables:
    """Reads and changes tables.

    A change is made on a copy, which replaces the cached table once it is committed. So a table that has been
    read never changes, and never shows a move that was not saved.
    """

    def __init__(self, db: Database, codec: Codec, now: Callable[[], float]) -> None:
        self.db = db
        self.codec = codec
        self.now = now
        self.listeners: list[Callable[[TableChange[Any]], None]] = []
        self.downtime = Downtime(db, now)
        self.deletion_listeners: list[Callable[[int], None]] = []
        self.erasure_listeners: list[Callable[[Sequence[int]], None]] = []
        """Told of the channels whose journals may have been rewritten."""
        self.record_erasers: list[RecordEraser] = []
        self._cache = TableCache()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def _lock(self, channel: int) -> asyncio.Lock:
        return self._locks.setdefault(channel, asyncio.Lock())

    async def _cached(self, channel: int) -> CachedTable | None:
        return self._cache.get(channel) or await self._read_from_store(channel)

    async def _read_from_store(self, channel: int) -> CachedTable | None:
        snapshot = await snapshots.load(self.db, channel)
        if snapshot is None:
            return None
        try:
            table = self.codec.read_table(snapshot)
        except ValueError as error:
            # The error's text can quote a value from the snapshot, which holds hands and the dice's seed.
            log.error("Table %s: its snapshot can't be read (%s)", channel, type(error).__name__)
            raise UnreadableTable from None
        if table.pinned_entries:
            rows = await journal.numbered(self.db, channel, table.pinned_entries)
            table.pin({row.seq: self.codec.read_event(row.event) for row in rows})
        return self._cache.put(table, snapshot.encode())

    async def _load_copy(self, channel: int) -> Table | None:
        """A table that nobody else holds, with its deadlines put off by any downtime since it was saved."""
        cached = await self._cached(channel)
        if cached is None:
            return None
        table = cached.parse()
        self._allow_for_downtime(table)
        return table

    def _allow_for_downtime(self, table: Table) -> None:
        downtime = self.downtime.total()
        if table.downtime < downtime:
            table.postpone(downtime - table.downtime)
            table.downtime = downtime

    async def _load(self, channel: int) -> Table | None:
        """A table to read, which other readers may hold too."""
        if await self._cached(channel) is None:
            return None
        table = self._cache.shared(channel)
        if (table is None or table.downtime < self.downtime.total()) and (
            table := await self._load_copy(channel)
        ):
            self._cache.share(table)
        return table

    async def find(self, channel: int) -> Table | None:
        async with self._lock(channel):
            return await self._load(channel)

    async def has_old_name_for(self, channel: int, person: Person) -> bool:
        """Whether someone's seat is known to be under another display name. This waits for no change."""
        lock = self._lock(channel)
        if lock.locked():
            return False
        async with lock:
            cached = await self._cached(channel)
        if cached is None or person.user not in cached.users:
            return False
        return not cached.known_names.is_current(person.user, person.name)

    async def of_user(self, user: int) -> AsyncIterator[Table]:
        """Every table at which a user sits, except any that can't be read."""
        for channel in await snapshots.channels_of(self.db, user):
            with suppress(Refusal):
                yield await self.read(channel, Table)

    async def revisions_in_use(self, guild: int) -> dict[int, int]:
        """By channel: the revision of each table in a server that is not finished with."""
        return await snapshots.revisions_in_use(self.db, guild, self.now())

    async def glance_at(self, channel: int) -> Table | None:
        """A table as it was last saved, without its pinned entries, or None if it can't be read.

        This is for going through many tables: it takes no lock, and pushes none out of the cache.
        """
        try:
            table = self.codec.read_table(await snapshots.load(self.db, channel) or "")
        except ValueError:
            return None
        self._allow_for_downtime(table)
        return table

    async def events(self, channel: int, first: int, last: int) -> Iterator[Model]:
        """Part of a journal, decoded only as it is read, so that a long one can be read in a thread."""
        return (
            self.codec.read_event(row.event) for row in await journal.between(self.db, channel, first, last)
        )

    async def read(self, channel: int, kind: type[T], token: str | None = None) -> T:
        return _expect(await self.find(channel), kind, token)

    @asynccontextmanager
    async def change(
        self, channel: int, kind: type[T], token: str | None = None
    ) -> AsyncIterator[TableChange[T]]:
        """Change a table. If the block raises, or the commit fails, nothing has happened."""
        asked = self.now()
        async with self._lock(channel):
            if self.now() - asked > _LONGEST_LOCK_WAIT:  # Waiting moves would only pile up.
                raise StoreError("The table's earlier moves took too long to save.")
            table = _expect(await self._load_copy(channel), kind, token)
            seated = table.users
            table.begin_change()
            change = TableChange(table, self.now())
            yield change
            await self._commit(change, seated)

    @asynccontextmanager
    async def open(self, table: T, by: Person | None = None) -> AsyncIterator[TableChange[T]]:
        """Put a table with no journal entries yet in its channel. Any game that it replaces is shelved."""
        async with self._lock(table.channel):
            change = TableChange(table, self.now(), opens_table=True)
            table.opened_at = change.now
            table.downtime = self.downtime.total()
            if old := await self._load(table.channel):
                _require_replaceable(old, by, change.now)
                table.revision = max(table.revision, old.revision)
                table.rewrites = max(table.rewrites, old.rewrites)
                table.entries = old.entries
                change.statements.append(privacy.channel_found(table.channel))
                if old.has_begun and not old.closed:
                    _shelve(old, change)
            table.first_entry = table.entries + 1
            if await snapshots.in_use(self.db, table.guild, change.now) >= MOST_PER_SERVER:
                raise Refusal(
                    f"This server has {MOST_PER_SERVER:,} tables in play, which is the most. End one first."
                )
            yield change
            await self._commit(change, old.users if old else set())

    @asynccontextmanager
    async def unshelve(
        self, shelved: shelf.Row, channel: int, by: Person
    ) -> AsyncIterator[TableChange[Table]]:
        """Move a game from the shelf to a channel, with its story."""
        async with self._lock(shelved.key):
            stored = await self._load(shelved.key)
            if stored is None or by.user not in stored.users:
                raise Stale("That game is no longer on the shelf.")
            table = stored.working_copy()
            table.channel = channel
            table.former_channels = sorted({*table.former_channels, shelved.origin} - {channel})
            table.parked = False
            table.entries = 0
            async with self.open(table, by) as change:
                offset = table.first_entry - stored.first_entry
                table.first_entry = stored.first_entry
                table.entries = stored.entries
                table.renumber_entries(offset)
                change.statements += shelf.copy_story_to(channel, shelved, offset)
                change.statements += privacy.erase("channel", shelved.key)
                yield change
                self._cache.drop(shelved.key)

    async def change_all_of(self, user: int, deed: Callable[[TableChange[Table]], None]) -> int:
        """Do something at each table where a user plays, and return at how many it was done.

        Tables that are long finished or abandoned are left out: a change there would reopen their threads.
        """
        done = 0
        async for table in self.of_user(user):
            if table.is_in_use(self.now()):
                with suppress(Refusal):
                    async with self.change(table.channel, Table) as change:
                        deed(change)
                    done += 1
        return done

    async def amend(self, channel: int, deed: Callable[[Table], None]) -> None:
        """Change something that no message shows and no deadline depends on. The channel is not woken."""
        async with self._lock(channel):
            table = _expect(await self._load_copy(channel), Table, token=None)
            deed(table)
            snapshot = table.to_bytes()
            await self.db.write(_saving(table, snapshot))
            self._cache.put(table, snapshot)

    async def set_aside(self, channel: int, guild: int, by: Person) -> None:
        """Free a channel of a table that can't be read. Its snapshot and its journal are kept."""
        if not by.moderator:
            raise NotAllowed("Only a moderator can set a table aside.")
        async with self._lock(channel):
            with suppress(UnreadableTable):
                await self._load(channel)
                raise Refusal("This channel has no unreadable table now.")
            revision = await snapshots.revision(self.db, channel)
            entries = await journal.last_entry(self.db, channel)
            vacancy = Vacancy(
                channel=channel, guild=guild, revision=revision, entries=entries, rewrites=revision
            )
            change = TableChange(vacancy, self.now())
            change.statements += snapshots.set_aside(channel, change.now)
            change.close(Closed(why="set-aside", player=by.name_words))
            await self._commit(change, seated=set())

    async def finish_erasure(self, channels: Sequence[int]) -> None:
        """Once erased words are out of the database, get them off the disk and out of Discord's messages."""
        for listener in self.erasure_listeners:
            listener(channels)
        await self.db.scrub()

    async def delete(self, channel: int) -> None:
        async with self._lock(channel):
            self._cache.drop(channel)
            await self.db.write(*privacy.erase("channel", channel))
        for listener in self.deletion_listeners:
            listener(channel)

    async def _commit(self, change: TableChange[T], seated: set[int]) -> None:
        """Save a change, and then tell the listeners. `seated` is who had a seat before it."""
        table = change.table
        channel = table.channel
        users = table.users
        table.revision += 1
        table.preferences = {user: each for user, each in table.preferences.items() if user in users}
        table.holidays = {user: until for user, until in table.holidays.items() if user in users}
        names = table.known_names
        names.last_seen = {user: digest for user, digest in names.last_seen.items() if user in users}
        table.invitations.drop_outdated(users, table.host_user, change.now + _ROUNDING_SECONDS)
        await table.before_saving(change, self.db)
        if table.invitations.open and not table.parked:
            table.deadline = min(table.deadline or math.inf, *(each.until for each in table.invitations.open))
        events = {number: event.to_json() for number, event in change.numbered_events().items()}
        entries = [journal.append(channel, number, table.revision, each) for number, each in events.items()]
        table.entries += len(entries)
        snapshot = table.to_bytes()
        quoted = authors_in(snapshot) | authors_in("".join(events.values()).encode())
        self._cache.drop(channel)  # If this is cancelled, the write may still go through.
        await self.db.write(
            *change.statements,
            _saving(table, snapshot),
            *entries,
            *(snapshots.seat(user, channel) for user in users - seated),
            *(snapshots.unseat(user, channel) for user in seated - users),
            *(privacy.author(user, channel) for user in (users - seated) | (quoted - users)),
        )
        self._cache.put(table, snapshot)
        for listener in self.listeners:
            listener(change)


def _saving(table: Table, snapshot: bytes) -> Statement:
    row = snapshots.Row(
        table.channel,
        table.guild,
        table.revision,
        None if table.deadline is None else table.deadline - table.downtime,
        0 if table.closed or shelf.is_key(table.channel) else table.vacant_from,
        snapshot,
    )
    return snapshots.save(row, table.last_move.revision if table.last_move else None)


def _shelve(old: Table, change: TableChange[T]) -> None:
    """Move a game to the shelf as part of the change that opens its successor, and tell its channel so."""
    shelved = old.working_copy()
    shelved.channel = -1 - secrets.randbits(62)
    shelved.parked = True
    shelved.deadline = None
    shelved.entries_on_stage = 0
    shelved.invitations.open = []
    shelved.forbid_undo()
    row = shelf.Row(shelved.channel, old.guild, origin=old.channel, last_entry=old.entries, at=change.now)
    notice = Notice(
        text="-# 📚 The last game here is shelved. Its players can bring it back with `/table resume`."
    )
    change.table.entries += 1
    change.statements += [
        _saving(shelved, shelved.to_bytes()),
        *shelf.put(row, old.first_entry),
        journal.append(old.channel, change.table.entries, old.revision, notice.to_json()),
    ]


def why_not_here(table: Table | None, kind: type[Table]) -> str:
    """Why a channel has no table of this kind."""
    return table.WRONG_GAME if table and not table.closed else kind.NO_TABLE_HERE


def _expect(table: Table | None, kind: type[T], token: str | None) -> T:
    if not isinstance(table, kind) or (table.closed and kind is not Table):
        raise NoTable(why_not_here(table, kind))
    if token is not None and token != table.token:
        raise Stale("That button is from an earlier game, or from before an undo.")
    return table


def _require_replaceable(table: Table, by: Person | None, now: float) -> None:
    if table.closed or now >= table.replaceable_from or (by and table.may_be_replaced_by(by)):
        return
    raise ChannelTaken(
        "This channel already has a table. Use another channel or a thread, "
        f"or ask its {table.HOST_TITLE} or a moderator to end it with `{table.END_COMMAND}`. "
        f"If nobody plays, the channel is free again <t:{table.replaceable_from:.0f}:R>."
    )
