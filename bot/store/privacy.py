"""Finding, rewriting and deleting all that is stored about a user, a channel or a server."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Collection
from typing import NamedTuple

from bot.store.database import Database, Statement
from bot.store.personal_data import SQL_TABLES, Owner, SqlTable

_PAGE_ROWS = 200
_ROWIDS_AT_ONCE = 100_000
_LONGEST_SKIMMED = 20_000


class Place(NamedTuple):
    """A channel, and with it whatever belongs to its whole server."""

    channel: int
    guild: int


class Cell(NamedTuple):
    """One stored text that holds people's words."""

    sql_table: SqlTable
    column: str
    rowid: int
    text: str
    channel: int | None
    """None if it belongs to no one channel."""


def author(user: int, channel: int) -> Statement:
    return "INSERT OR IGNORE INTO authors VALUES (?, ?)", (user, channel)


async def channels_with(db: Database, user: int) -> list[int]:
    return [channel for (channel,) in await db.read("SELECT channel FROM authors WHERE user = ?", user)]


def erase(owner: Owner, id: int) -> list[Statement]:
    """Delete every row that belongs to a user, a channel or a server."""
    return [(f"DELETE FROM {each.name} WHERE {owner} = ?", (id,)) for each in _owned_by(owner)]


def _owned_by(*owners: Owner) -> list[SqlTable]:
    return [each for each in SQL_TABLES if set(owners) <= set(each.owners)]


# Words.


def _within(sql_table: SqlTable, place: Place | None) -> str:
    if place is None:
        return "true"
    if "guild" in sql_table.owners:
        return f"guild = {place.guild:d}"
    return f"channel = {place.channel:d}" if "channel" in sql_table.owners else "false"


async def pages_of_cells(
    db: Database, clues: Collection[str], place: Place | None, only_recent: bool = False
) -> AsyncIterator[list[Cell]]:
    """The texts that contain any of the clues, in one place or anywhere, newest first.

    Each query looks at one page of rows, since everyone shares the one reader. `NOT INDEXED` keeps SQLite
    from going through all of a server's rows for each. `only_recent` stops at each SQL table's first page,
    and passes over long texts such as a shared story.
    """
    for sql_table in SQL_TABLES:
        channel = "channel" if "channel" in sql_table.owners else "NULL"
        for column in sql_table.words:
            is_quick = f"length({column}) <= {_LONGEST_SKIMMED}" if only_recent else "true"
            sql = f"""
            SELECT rowid, {column}, {channel} FROM {sql_table.name} AS held NOT INDEXED
            WHERE rowid IN (SELECT value FROM json_each(?)) AND {_within(sql_table, place)} AND {is_quick}
            AND EXISTS (SELECT * FROM json_each(?) WHERE instr(held.{column}, value))
            ORDER BY rowid DESC
            """
            async for rowids in _pages_of_rowids(db, sql_table, place, only_recent):
                if rows := await db.read(sql, json.dumps(rowids), json.dumps(list(clues))):
                    yield [Cell(sql_table, column, *row) for row in rows]


async def _pages_of_rowids(
    db: Database, sql_table: SqlTable, place: Place | None, only_first: bool
) -> AsyncIterator[list[int]]:
    """Newest first. They are read many pages at a time, since a server's have to be sorted for each read."""
    sql = f"""
    SELECT rowid FROM {sql_table.name} WHERE {_within(sql_table, place)} AND rowid < ?
    ORDER BY rowid DESC LIMIT {_PAGE_ROWS if only_first else _ROWIDS_AT_ONCE}
    """
    before = 2**63 - 1
    while rowids := [rowid for (rowid,) in await db.read(sql, before)]:
        for start in range(0, len(rowids), _PAGE_ROWS):
            yield rowids[start : start + _PAGE_ROWS]
        if only_first:
            return
        before = rowids[-1]


async def rewrites(
    db: Database, clues: Collection[str], place: Place | None, rewrite: Callable[[str, str], str]
) -> list[Statement]:
    """The statements that replace each of those cells by `rewrite(its SQL table's name, its text)`.

    `rewrite` is called in a thread. A cell that has changed since it was read is left alone.
    """
    statements: list[Statement] = []
    async for page in pages_of_cells(db, clues, place):
        statements += await asyncio.to_thread(_rewrites_of, page, rewrite)
    return statements


def _rewrites_of(page: list[Cell], rewrite: Callable[[str, str], str]) -> list[Statement]:
    statements: list[Statement] = []
    for sql_table, column, rowid, old, _ in page:
        if (new := rewrite(sql_table.name, old)) != old:
            changes = f"{column} = ?, stale = stale + 1" if sql_table.in_message else f"{column} = ?"
            sql = f"UPDATE {sql_table.name} SET {changes} WHERE rowid = ? AND {column} = ?"
            statements.append((sql, (new, rowid, old)))
    return statements


# Servers and channels that have gone.


async def guilds(db: Database) -> set[int]:
    """The servers that have anything stored. What is from a direct message has none."""
    sql = " UNION ".join(f"SELECT guild FROM {each.name} WHERE guild" for each in _owned_by("guild"))
    return {guild for (guild,) in await db.read(sql)}


async def places(db: Database, guild: int | None) -> list[Place]:
    """The channels that have anything stored, in one server or in all."""
    where = "" if guild is None else f" WHERE guild = {guild:d}"
    selects = (f"SELECT channel, guild FROM {each.name}{where}" for each in _owned_by("channel", "guild"))
    return [Place(*row) for row in await db.read(" UNION ".join(selects))]


def depart(guild: int, at: float) -> Statement:
    return "INSERT OR IGNORE INTO departures VALUES (?, ?)", (guild, at)


def come_back(guild: int) -> Statement:
    return "DELETE FROM departures WHERE guild = ?", (guild,)


async def departures(db: Database) -> dict[int, float]:
    return dict(await db.read("SELECT guild, at FROM departures"))


def channel_deleted(channel: int, at: float) -> Statement:
    return "INSERT OR IGNORE INTO deleted_channels VALUES (?, ?)", (channel, at)


def channel_found(channel: int) -> Statement:
    return "DELETE FROM deleted_channels WHERE channel = ?", (channel,)


async def deleted_channels(db: Database) -> dict[int, float]:
    return dict(await db.read("SELECT channel, at FROM deleted_channels"))
