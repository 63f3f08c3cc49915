"""The day's result reaches its channel once, though Discord's reply to it is lost."""

import sqlite3
import time
from contextlib import closing

from bot.rules.drowning.content.vocabulary import Class, Outcome
from bot.rules.words import Words
from bot.tables.daily import days
from bot.tables.daily.results import Result
from tests.wire.rig import said, until


def sql(database, statement, *values):
    with closing(sqlite3.connect(database, isolation_level=None)) as db:
        return db.execute(statement, values).fetchall()


async def test_a_result_whose_reply_is_lost_is_posted_once_across_a_restart(discord, running, database):
    guild, day = discord.guild_of(1), days.day_at(time.time()) - 1
    result = Result(
        day=day, player=Words(text="Ann", by=7), hero="Hob", klass=Class.ELF, outcomes=[Outcome.WON]
    )
    async with running():
        sql(
            database,
            "INSERT INTO dive_results VALUES (7, ?, ?, 0, 1, NULL, 1, ?)",
            day,
            guild,
            result.to_json(),
        )
    sql(database, "INSERT INTO dive_channels (guild, channel, posted) VALUES (?, 1, 0)", guild)
    discord.fault = lambda route, args: "lost" if route == "post" else None
    async with running():
        await until(lambda: discord.messages[1])
    discord.fault = lambda route, args: None
    posts = discord.calls["post"]
    async with running():
        await until(lambda: sql(database, "SELECT 1 FROM dive_channels WHERE posted"))
    [(message, posted)] = discord.messages[1].items()
    assert f"Daily dive {day}" in said(posted) and discord.calls["post"] == posts
    assert sql(database, "SELECT message FROM answers") == [(message,)]
