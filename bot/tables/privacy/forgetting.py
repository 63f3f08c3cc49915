"""`/forget-me`: erasing a user's name, words and id from everything that is stored."""

import re
from contextlib import suppress
from functools import partial

from bot.rules.words import FORGOTTEN, Words
from bot.store import journal, privacy, snapshots
from bot.tables.core.service import NoTable, Tables, UnreadableTable
from bot.tables.core.table import Table
from bot.tables.privacy import rewriting


def _forgotten(user: int, words: Words) -> Words | None:
    return Words(text=FORGOTTEN) if words.by == user else None


def _without_user(tables: Tables, user: int, sql_table: str, stored: str) -> str:
    """A record or an unreadable snapshot without a user's words, their ping settings or their id."""
    stored = rewriting.in_stored(tables.codec, sql_table, stored, partial(_forgotten, user))
    stored = re.sub(rf'"{user}":\s*\{{[^{{}}]*\}}', '"0":{}', stored)
    return re.sub(rf"\b{user}\b", "0", stored)


async def _forget_in_channel(tables: Tables, user: int, channel: int) -> None:
    forgotten = partial(_forgotten, user)
    entries = rewriting.in_journal(tables, channel, [str(user)], forgotten)
    try:
        async with tables.change(channel, Table) as change:
            change.events += change.table.forget(user)
            change.table.invitations.drop_user(user)
            rewriting.in_table(change, forgotten)
            async for seq, event in entries:
                change.rewrite_entry(seq, event)
    except UnreadableTable:
        statements = [journal.rewrite(channel, seq, event.to_json()) async for seq, event in entries]
        if old := await snapshots.load(tables.db, channel):
            statements.append(snapshots.rewrite(channel, old, _without_user(tables, user, "tables", old)))
        await tables.db.write(*statements)


async def forget(tables: Tables, user: int) -> None:
    """Take a user out of every table, and blank their name and words wherever others' stories hold them."""
    channels: list[int] = []
    # A game can be shelved or resumed meanwhile, which moves it to a place that has yet to be looked at.
    while places := set(await privacy.channels_with(tables.db, user)) - set(channels):
        for channel in sorted(places):
            with suppress(NoTable):
                await _forget_in_channel(tables, user, channel)
        channels += places
    for eraser in tables.record_erasers:
        await eraser.forget(user, partial(_forgotten, user))
    rewrites = await privacy.rewrites(tables.db, [str(user)], None, partial(_without_user, tables, user))
    await tables.db.write(*privacy.erase("user", user), *rewrites)
    await tables.finish_erasure(channels)
