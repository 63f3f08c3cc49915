"""Finds the written line that was applauded most."""

from collections.abc import AsyncIterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from bot.rules.drowning.events import Quote
from bot.rules.model import Model, reader_of
from bot.store import applause, journal
from bot.store.database import Database
from bot.tables.core.events import Posted
from bot.tables.drowning import written_lines
from bot.tables.drowning.events import AnyEvent
from bot.tables.drowning.table_state import TableState

_PAGE_ENTRIES = 20
_MOST_IN_A_STORY = 3

_EVENT = reader_of(AnyEvent | Posted)


class _Found(NamedTuple):
    applause: int
    entry: int
    quote: Quote


async def _entries_from(
    first: int, db: Database, table: TableState, unsaved: Mapping[int, Model]
) -> AsyncIterator[tuple[int, Model]]:
    for start in range(first, table.entries + 1, _PAGE_ENTRIES):
        for row in await journal.between(db, table.channel, start, start + _PAGE_ENTRIES - 1):
            with suppress(ValueError):  # It is no event of this game's, such as a notice.
                yield row.seq, _EVENT.decode(row.event)
    for entry in unsaved.items():
        yield entry


async def _find(applauded: applause.Applauded, entries: AsyncIterator[tuple[int, Model]]) -> _Found | None:
    """The line as it now reads, with all applause but its writer's. None if it was undone or changed."""
    async for number, event in entries:
        for quote in written_lines.in_event(event):
            if written_lines.key_of(quote) == applauded.line.key:
                quote.applause = len(applauded.fans - {quote.line.by})
                return _Found(quote.applause, number, quote)
    return None


async def most_applauded(db: Database, table: TableState, unsaved: Mapping[int, Model]) -> Quote | None:
    return next(iter(await ranked(db, table, unsaved, most=1)), None)


async def ranked(
    db: Database, table: TableState, unsaved: Mapping[int, Model], most: int = _MOST_IN_A_STORY
) -> list[Quote]:
    """Find this dungeon's best-loved lines, in the journal or in `unsaved`. A tie goes to the later entry.

    Only seated players' lines count, since someone who has gone may be in the middle of being forgotten.
    """
    best: list[_Found] = []
    for applauded in await applause.lines(db, table.id):
        if len(best) == most and len(applauded.fans) < best[-1].applause:
            break
        found = await _find(
            applauded, _entries_from(table.first_entry + applauded.line.entry, db, table, unsaved)
        )
        if not found or found.quote.line.by not in table.seated_users or found.quote.line.is_erased:
            continue
        if found.applause:
            best = sorted([found, *best], key=lambda each: (-each.applause, -each.entry))[:most]
    return [each.quote for each in best]
