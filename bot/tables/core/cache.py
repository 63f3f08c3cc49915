"""Keeps the tables that are in play in memory, so that a move needs no query."""

from collections import OrderedDict, deque
from collections.abc import Mapping
from typing import NamedTuple
from weakref import WeakValueDictionary

from bot.rules.model import Model
from bot.tables.core.names import KnownNames
from bot.tables.core.table import Table

CACHED = 1200
_KEPT_PARSED = 2
"""Each more would make every parse allocate from memory that the processor has not just used."""


class CachedTable(NamedTuple):
    """A table as it was committed. Its snapshot takes about a quarter of the memory that its models would."""

    kind: type[Table]
    snapshot: bytes
    pinned: Mapping[int, Model]
    users: set[int]
    known_names: KnownNames
    worked_out: object
    """Every parsed copy shares it, so it is replaced and never changed in place."""

    def parse(self) -> Table:
        table = self.kind.from_json(self.snapshot)
        table.pin(self.pinned)
        table.worked_out = self.worked_out
        return table


class TableCache:
    """The snapshots of recently used tables, and for readers to share, the models of those in use."""

    def __init__(self) -> None:
        self._snapshots: OrderedDict[int, CachedTable] = OrderedDict()
        self._parsed: WeakValueDictionary[int, Table] = WeakValueDictionary()
        self._latest: deque[Table] = deque(maxlen=_KEPT_PARSED)

    def get(self, channel: int) -> CachedTable | None:
        if channel in self._snapshots:
            self._snapshots.move_to_end(channel)
        return self._snapshots.get(channel)

    def put(self, table: Table, snapshot: bytes) -> CachedTable:
        cached = CachedTable(
            type(table), snapshot, table.pinned, table.users, table.known_names, table.worked_out
        )
        self.drop(table.channel)
        self._snapshots[table.channel] = cached
        if len(self._snapshots) > CACHED:
            self.drop(next(iter(self._snapshots)))
        self.share(table)
        return cached

    def shared(self, channel: int) -> Table | None:
        """The models of a table that has just been read or changed. They must not be changed."""
        return self._parsed.get(channel)

    def share(self, table: Table) -> None:
        self._parsed[table.channel] = table
        self._latest.append(table)

    def drop(self, channel: int) -> None:
        self._snapshots.pop(channel, None)
        self._parsed.pop(channel, None)
