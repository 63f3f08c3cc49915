"""Forgetting a user, and purging a server."""

from contextlib import suppress

from bot.rules.refusal import Refusal
from bot.store import privacy, rolls
from bot.tables import striking
from bot.tables.base import Table
from bot.tables.service import Tables

FORGOTTEN = "(forgotten)"
PURGE_AFTER_SECONDS = 30 * 24 * 3600


async def forget(tables: Tables, user: int) -> None:
    """Take a user out of every table, and blank their name and words wherever others' stories hold them."""
    for channel in await privacy.channels_with(tables.db, user):
        with suppress(Refusal):
            async with tables.change(channel, Table) as change:
                change.events += change.table.forget(user, change.now)
                await striking.blank(
                    tables.db,
                    change,
                    f'"by":{user}',
                    lambda words: words.by == user,
                    FORGOTTEN,
                    keep_author=False,
                )
    await tables.db.write(*privacy.erase_user(user), *rolls.erase_user(user))


async def purge(tables: Tables, guild: int) -> list[int]:
    """Delete all that is stored about a server, and return the channels that had tables."""
    channels = await privacy.channels_in(tables.db, guild)
    for channel in channels:
        await tables.delete(channel)
    await tables.db.write(*privacy.erase_guild(guild))
    return channels
