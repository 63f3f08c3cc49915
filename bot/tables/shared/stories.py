"""`/table story`: which games' stories someone may read, and reading one out of its journal.

A game is at its channel's table, on the shelf, or over. One that is over is only a range of its channel's
journal, which starts with the game's opening event.
"""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from bot.rules.model import Model
from bot.rules.refusal import Refusal, Stale
from bot.store import journal, shelf
from bot.tables.core.codec import Codec
from bot.tables.core.events import Closed, Notice, Unreadable
from bot.tables.core.service import NoTable, Tables
from bot.tables.core.story_source import StorySource
from bot.tables.core.table import Table

_MOST_LISTED = 25


class Reader(NamedTuple):
    """Whoever is asking, and where."""

    user: int
    channel: int
    guild: int
    sees_history: bool
    """Whether Discord lets them read the channel's old messages."""


class Address(NamedTuple):
    """Where a story is, as seen from the reader's channel."""

    shelf_key: int
    """0 for a story in the channel's own journal."""
    first_entry: int


class StoredStory(NamedTuple):
    """A story that has been found, and not yet read."""

    address: Address
    status: Literal["current", "shelved", "earlier"]
    source: type[StorySource]
    holder: Table
    """The table whose journal it is in. For an earlier game, that is a later game's."""
    last_entry: int
    at: float | None = None
    """When it was shelved."""


def _of_table(table: Table, shelved_at: float | None = None) -> StoredStory | None:
    if table.STORY_SOURCE is None:
        return None
    is_shelved = shelf.is_key(table.channel)
    address = Address(table.channel if is_shelved else 0, table.first_entry)
    status: Literal["current", "shelved"] = "shelved" if is_shelved else "current"
    return StoredStory(address, status, table.STORY_SOURCE, table, table.entries, shelved_at)


async def current(tables: Tables, reader: Reader) -> StoredStory | None:
    """The story of the channel's own table, which anyone there may read."""
    table = await tables.find(reader.channel)
    return _of_table(table) if table else None


async def _shelf_rows(tables: Tables, reader: Reader) -> list[shelf.Row]:
    """The reader's own shelved games, and those that were played where they can see it. Newest first."""
    own = await shelf.of_user(tables.db, reader.guild, reader.user)
    here = await shelf.from_channel(tables.db, reader.channel) if reader.sees_history else []
    return sorted({*own, *here}, key=lambda row: -row.at)


async def _shelved(tables: Tables, row: shelf.Row) -> StoredStory | None:
    with suppress(Refusal):
        return _of_table(await tables.read(row.key, Table), row.at)
    return None


async def _earlier(tables: Tables, reader: Reader) -> list[StoredStory]:
    """The games that came before the channel's table, newest first."""
    table = await tables.find(reader.channel) if reader.sees_history else None
    if table is None:
        return []
    sources = tables.codec.story_sources
    clues = [f'"{source.OPENING_KIND}"' for source in sources]
    last = table.first_entry - 1 if table.STORY_SOURCE else table.entries
    found = []
    async for row in journal.containing(tables.db, reader.channel, clues, first=1, last=last):
        event = tables.codec.read_event(row.event)
        if source := next((each for each in sources if each.is_opened_by(event)), None):
            found.append(StoredStory(Address(0, row.seq), "earlier", source, table, last))
            last = row.seq - 1
    return found


async def may_have_others(tables: Tables, reader: Reader) -> bool:
    """A quick check on whether `readable` is worth offering."""
    table = await tables.find(reader.channel)
    had_games = table is not None and table.first_entry > 1 and reader.sees_history
    return had_games or bool(await _shelf_rows(tables, reader))


async def readable(tables: Tables, reader: Reader) -> list[StoredStory]:
    """The newest stories that the reader may see: the current one, then shelved ones, then earlier ones."""
    rows = (await _shelf_rows(tables, reader))[:_MOST_LISTED]
    shelved = {row: story for row in rows if (story := await _shelved(tables, row))}
    # A channel keeps a copy of what its messages told of a game that is now on the shelf.
    copies = {story.address.first_entry for row, story in shelved.items() if row.origin == reader.channel}
    earlier = [each for each in await _earlier(tables, reader) if each.address.first_entry not in copies]
    stories = filter(None, [await current(tables, reader), *shelved.values(), *earlier])
    return list(stories)[:_MOST_LISTED]


async def find(tables: Tables, reader: Reader, address: Address) -> StoredStory:
    """Find a story again, or refuse if it has moved or the reader may not see it."""
    if address.shelf_key:
        rows = [row for row in await _shelf_rows(tables, reader) if row.key == address.shelf_key]
        stories = [await _shelved(tables, row) for row in rows]
    elif (story := await current(tables, reader)) and story.address == address:
        return story
    else:
        stories = list(await _earlier(tables, reader))
    for each in stories:
        if each and each.address == address:
            return each
    raise Stale("That story is no longer there. Ask for it again with `/table story`.")


def nothing_to_read() -> Refusal:
    return NoTable(Table.NO_TABLE_HERE)


def _events(codec: Codec, rows: Sequence[journal.Row], story: StoredStory) -> Iterator[Model]:
    """Decode a story's entries. An earlier game's stop at a gap, after which come another's remains."""
    is_earlier = story.status == "earlier"
    for number, row in enumerate(rows, start=story.address.first_entry):
        if is_earlier and row.seq != number:
            return
        event = codec.read_event(row.event)
        if isinstance(event, Unreadable):
            event = Notice(text="A page of the story is unreadable here.", in_story=True)
        yield event
        if is_earlier and isinstance(event, Closed):
            return


async def read(tables: Tables, story: StoredStory, most_entries: int | None = None) -> StorySource:
    """Read a story, or only its start. The work grows with the game's length."""
    table = story.holder
    first = story.address.first_entry
    last = min(story.last_entry, first + most_entries - 1) if most_entries else story.last_entry
    if story.status == "earlier":
        source = story.source(game=f"{table.channel}/{first}")
    else:
        source = await table.story_source(tables.db)
    rows = await journal.paged(tables.db, table.channel, first, last)
    source.events = await asyncio.to_thread(lambda: list(_events(tables.codec, rows, story)))
    return source


async def was_rewritten(tables: Tables, story: StoredStory) -> bool:
    """Whether any entry of its journal has been changed since the story was found."""
    table = await tables.find(story.holder.channel)
    return table is None or table.rewrites != story.holder.rewrites
