"""Real games in mid-play, for benchmarks to start from."""

import asyncio
import random
import time
from functools import partial

from bot.games import CODEC
from bot.rules.drowning.dungeon import library
from bot.rules.drowning.party import seats
from bot.rules.drowning.policy import suggestions
from bot.store import journal
from bot.store.database import Database
from bot.tables.core.cache import CachedTable
from bot.tables.core.preferences import Preferences
from bot.tables.core.service import Tables
from bot.tables.core.table import Person, TableChange
from bot.tables.drowning import actions, hosting, pinned_entries, posting, stage_progress, timekeeping
from bot.tables.drowning.table import DrowningTable

PEOPLE = [Person(user, f"P{user % 1000}") for user in range(1001, 1009)]
"""They have the names that the stand-in gives them."""


def next_duty(table):
    return table.awaited[0]


def press(change, duty=None, answer=None):
    duty = duty or next_duty(change.table)
    answer = answer or suggestions.suggest(change.table.game, duty)
    who = Person(change.table.game.seat(duty.seat).user, "")
    posting.answer(change, who, key=duty.key, given=answer, saved=None)


def settled(table, deed, now=None):
    """Make a change with no store, as `Tables` would."""
    change = TableChange(table, now or time.time())
    table.begin_change()
    deed(change)
    library.deal(table.game, [])
    table.revision += 1
    stage_progress.update(change)
    pinned_entries.update(table, change.numbered_events())
    table.entries += len(change.events)
    timekeeping.update_deadline(table, change.now)
    return change.events


def started(people=4, **options):
    table = actions.new_table(0, 0, **options)
    settled(table, lambda change: actions.gather(change, PEOPLE[0], Preferences()))
    for person in PEOPLE[1:people]:
        settled(table, partial(actions.join, person=person, preferences=Preferences()))
    settled(table, partial(hosting.start, person=PEOPLE[0]))
    return table


def press_play_again(change):
    game = change.table.game
    actions.move(change, Person(game.humans[0].user, ""), partial(seats.play_again, after=game.dungeon))


def positions(count, **options):
    """Tables from moments spread evenly over many games, each with a few rooms still to go."""
    found = []
    while len(found) < count:
        table = started(**options)
        moments = []
        while table.game.postits_left > 3:
            settled(table, press)
            if table.game.map:
                moments.append((table.to_bytes(), table.pinned))
        found += random.sample(moments, min(len(moments), max(25, count // 40)))
    return [CachedTable(DrowningTable, *moment, set(), None, None).parse() for moment in found[:count]]


async def store(database, tables, guild_of, due_in=0):
    """Put tables in channels 1, 2, 3 and so on, each caught up, with a stage whose id is its channel's."""
    db = await Database.open(database)
    service = Tables(db, CODEC, lambda: time.time() + due_in)

    async def put(channel, table):
        table.channel = channel
        table.guild = guild_of(channel)
        table.clock.reset()
        async with service.open(table) as change:
            table.first_entry = 1
            for number, event in table.pinned.items():
                change.statements.append(journal.append(channel, number, 0, event.to_json()))
            told = table.entries - table.entries_on_stage
            progress = journal.Progress(cursor=told, revision=table.revision + 1, card=channel)
            change.statements.append(journal.save_progress(channel, progress))

    for first in range(0, len(tables), 500):
        await asyncio.gather(
            *(put(first + at + 1, table) for at, table in enumerate(tables[first : first + 500]))
        )
    await db.close()
