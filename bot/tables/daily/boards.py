"""A server's board of daily dives, and the channel where each day's is posted."""

from dataclasses import dataclass

from bot.rules.model import Model
from bot.rules.refusal import Refusal
from bot.rules.words import Words
from bot.store import dives
from bot.store.database import Database
from bot.tables.core.service import Tables
from bot.tables.core.table import Person
from bot.tables.daily import days
from bot.tables.daily.results import Result

_MOST_LISTED = 5


class Placing(Model):
    result: Result
    streak: int


class DayBoard(Model):
    """One server's results for one day."""

    day: int
    best: list[Placing]
    divers: int
    deaths: int
    server_streak: int


@dataclass(frozen=True, slots=True)
class Board:
    """The board as one person sees it."""

    today: DayBoard
    week: list[tuple[Words, int]]
    own_streak: int
    results_channel: int | None
    may_choose_channel: bool


async def of_day(db: Database, guild: int, day: int) -> DayBoard:
    """A day's results. A streak that reaches the day before is still alive, even if nobody has dived yet."""
    divers, deaths, _ = await dives.head_count(db, guild, day)
    best = [
        Placing(result=Result.from_json(row.entry), streak=row.streak)
        for row in await dives.best_of_day(db, guild, day, _MOST_LISTED)
    ]
    streak = await dives.server_streak(db, guild, day if divers else day - 1)
    return DayBoard(day=day, best=best, divers=divers, deaths=deaths, server_streak=streak)


async def own_streak(db: Database, user: int, today: int) -> int:
    row = await dives.result(db, user, today) or await dives.result(db, user, today - 1)
    return row.streak if row else 0


def _require_a_board(guild: int | None) -> int:
    if guild is None:
        raise Refusal("Only a server that has added me has a board. Your own streak is in `/daily`.")
    return guild


async def read(tables: Tables, guild: int | None, person: Person) -> Board:
    guild = _require_a_board(guild)
    today = days.day_at(tables.now())
    totals = await dives.totals_since(tables.db, guild, days.monday_of(today), _MOST_LISTED)
    return Board(
        today=await of_day(tables.db, guild, today),
        week=[(Result.from_json(entry).player, total) for entry, total in totals],
        own_streak=await own_streak(tables.db, person.user, today),
        results_channel=await dives.channel_of(tables.db, guild),
        may_choose_channel=person.moderator,
    )


async def choose_channel(tables: Tables, guild: int | None, by: Person, channel: int | None) -> None:
    """Have each day's result posted in a channel, starting with today's, or with None stop posting."""
    guild = _require_a_board(guild)
    if not by.moderator:
        raise Refusal("Only a moderator can choose where results are posted.")
    yesterday = days.day_at(tables.now()) - 1
    await tables.db.write(
        dives.set_channel(guild, channel, yesterday) if channel else dives.clear_channel(guild)
    )
