"""Deleting a post or an added message from the story, and from wherever else it is kept or quoted."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import partial

from bot.rules.model import Model
from bot.rules.refusal import Refusal
from bot.rules.words import DELETED, Quotation, Words
from bot.store import journal, privacy
from bot.tables.core.events import Contribution, Deleted
from bot.tables.core.service import NoTable, Tables, UnreadableTable
from bot.tables.core.story_source import StorySource
from bot.tables.core.table import Person, Table
from bot.tables.privacy import rewriting


async def deletable(tables: Tables, channel: int, person: Person, reference: str) -> Contribution:
    """Find a post or an added message, and refuse unless this person wrote or added it.

    They need no seat, and the table may be long gone.
    """
    for _, found in await _stored(tables, channel, [reference]):
        if found.reference == reference:
            if person.user not in (found.writing.words.by, found.player.by):
                who = "its author, or whoever added it," if found.original else "its author"
                raise Refusal(f"Only {who} can delete that. A moderator can delete the message in Discord.")
            return found
    raise Refusal("That has been deleted already.")


async def delete_with_messages(tables: Tables, channel: int, messages: Collection[int]) -> None:
    """Delete whatever these messages, which have been deleted in Discord, told or were the originals of.

    The bot's own deletions match nothing: it deletes no message for as long as that tells a post.
    """
    for row, found in await _stored(tables, channel, [f'/{message}"' for message in messages], messages):
        if row.message in messages or found.original in messages:
            await delete(tables, channel, found)


async def delete(tables: Tables, channel: int, contribution: Contribution) -> None:
    """Delete every copy and quotation of it. Shelving a game, and resuming it elsewhere, makes copies."""
    author = contribution.writing.words.by
    places = await privacy.channels_with(tables.db, author) if author else []
    # Its own channel comes last, so that the deletion can be asked for again if it is cut short.
    channels = [each for each in places if each != channel and await _copies(tables, each, contribution)]
    channels.append(channel)
    unquoted = partial(_record_without, tables, contribution)
    await tables.db.write(*await privacy.rewrites(tables.db, _clues(contribution), None, unquoted))
    for each in channels:
        with suppress(NoTable):
            await _delete_in_channel(tables, each, contribution)
    await tables.finish_erasure(channels)


async def _delete_in_channel(tables: Tables, channel: int, contribution: Contribution) -> None:
    try:
        async with tables.change(channel, Table) as change:
            rewritten = await _entries_without(tables, channel, contribution)
            for number, event in rewritten.items():
                change.rewrite_entry(number, event)
    except UnreadableTable:
        entries = (await _entries_without(tables, channel, contribution)).items()
        await tables.db.write(*(journal.rewrite(channel, seq, new.to_json()) for seq, new in entries))
        return
    if any(
        number in change.table.pinned and not isinstance(new, Deleted) for number, new in rewritten.items()
    ):
        async with tables.change(channel, Table) as change:
            await change.table.choose_quotations_again(change, tables.db)


async def _entries_without(tables: Tables, channel: int, contribution: Contribution) -> dict[int, Model]:
    """The new events of the entries that hold it or quote it, by number."""
    deleted = Deleted(had_dice=bool(contribution.writing.rolls))
    entries: dict[int, Model] = dict.fromkeys(await _copies(tables, channel, contribution), deleted)
    if entries:
        async for row in journal.containing(tables.db, channel, _clues(contribution), min(entries)):
            event = rewriting.read(tables.codec, "journal", row.event)
            if _blank_quotations(event, contribution):
                entries[row.seq] = event
    return entries


async def _stored(
    tables: Tables, channel: int, clues: Collection[str], messages: Collection[int] = ()
) -> list[tuple[journal.Row, Contribution]]:
    rows = await journal.writings(tables.db, channel, clues, messages)
    events = ((row, tables.codec.read_event(row.event)) for row in rows)
    return [(row, event) for row, event in events if isinstance(event, Contribution)]


async def _copies(tables: Tables, channel: int, contribution: Contribution) -> list[int]:
    found = await _stored(tables, channel, [contribution.reference])
    return [row.seq for row, each in found if each.reference == contribution.reference]


def _clues(contribution: Contribution) -> list[str]:
    return [contribution.reference, contribution.writing.words.to_json()]


def _record_without(tables: Tables, contribution: Contribution, sql_table: str, stored: str) -> str:
    record = rewriting.read(tables.codec, sql_table, stored)
    held_it = isinstance(record, StorySource) and record.delete(contribution.reference)
    return record.to_json() if _blank_quotations(record, contribution) or held_it else stored


def _blank_quotations(model: Model, contribution: Contribution) -> bool:
    """Blank its quotations under a model, and return whether there were any.

    One that names no post is matched by its words.
    """
    words = contribution.writing.words
    found = [
        each
        for each in _quotations(model)
        if (each.post == contribution.reference if each.post else each.line == words)
    ]
    for quotation in found:
        quotation.line = Words(text=DELETED)
        quotation.rolls = []
    return bool(found)


def _quotations(node: object) -> Iterator[Quotation]:
    if isinstance(node, Quotation):
        yield node
    elif isinstance(node, Model | list):
        for child in node if isinstance(node, list) else node.field_values().values():
            yield from _quotations(child)
