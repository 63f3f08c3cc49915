"""A player's preferences, which hold at all of their tables."""

from contextlib import suppress

from bot.rules.refusal import Refusal
from bot.store import preferences as stored
from bot.store import snapshots
from bot.tables.core.preferences import Preferences
from bot.tables.core.service import Tables
from bot.tables.core.table import Table


async def preferences_of(tables: Tables, user: int) -> Preferences:
    return Preferences.from_json(await stored.get(tables.db, user) or "{}")


async def set_preferences(tables: Tables, user: int, preferences: Preferences) -> None:
    await tables.db.write(stored.put(user, preferences.to_json()))
    for channel in await snapshots.channels_of(tables.db, user):
        with suppress(Refusal):
            await _copy_to_table(tables, channel, user, preferences)


async def note_holiday(tables: Tables, user: int, until: float | None) -> None:
    """Remember an `/away` for the tables that they have yet to join."""
    preferences = await preferences_of(tables, user)
    if until != preferences.away_until:
        preferences.away_until = until
        await tables.db.write(stored.put(user, preferences.to_json()))


async def _copy_to_table(tables: Tables, channel: int, user: int, preferences: Preferences) -> None:
    """Copy preferences to a table. One with no deadline is not woken, which could reopen an old thread."""
    table = await tables.read(channel, Table)
    if table.deadline is None:
        await tables.amend(channel, lambda idle: idle.set_preferences(user, preferences))
    else:
        async with tables.change(channel, Table) as change:
            change.table.set_preferences(user, preferences)
