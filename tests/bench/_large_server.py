"""A server that has been busy for a long time, written straight to the running bot's database."""

import random

from bot.rules.drowning.content.vocabulary import Class, Outcome, Peril
from bot.rules.words import Words
from bot.store import hall, journal, public_answers, snapshots
from bot.tables.daily import days
from bot.tables.daily.results import Death, Result
from tests.tales import Tale

PLAYERS = 4
DIVE_DAYS = 7
ONE_TABLE_SHARES_IN = 20
ONE_DIVER_SHARES_IN = 50
_STRANGERS = 10**6
"""The first id of those who are only in the records."""


async def put_game(c, tale):
    """Make a game that was played without Discord the channel's table, with all of its story told."""
    table = tale.table
    table.channel, table.guild = c.handle.id, c.guild.id
    with c.env._bot_scope():
        async with c.env.bot.services.tables.open(table) as change:
            table.clock.active = change.now
            table.clock.reset()
            change.events += tale.change.events
            told = journal.Progress(cursor=len(change.events), revision=table.revision)
            change.statements.append(journal.save_progress(table.channel, told))
    await c.env.settle()


async def put_campaign(c, dungeons):
    """Ann and three friends have played this many dungeons, and written a post for every pick."""
    c.players = c.people[:PLAYERS]
    tale = Tale("campaign", cards=20, people=PLAYERS, users=[each.id for each in c.players])
    await put_game(c, tale.play(dungeons))


async def put_tables(c, count):
    """Fill channels with copies of this one's game, each with its own people, honours and journal."""
    users = range(_STRANGERS, _STRANGERS + PLAYERS)
    tale = Tale("copied", cards=20, people=PLAYERS, users=users).play(1).play(2, moves=40)
    await put_game(c, tale)
    db, original, guild = c.env.bot.services.tables.db, c.handle.id, c.guild.id
    [(snapshot, *marks)] = await db.read(
        "SELECT snapshot, revision, deadline, vacant FROM tables WHERE channel = ?", original
    )
    honours = await db.read("SELECT * FROM hall WHERE user >= ?", _STRANGERS)
    story = tale.source.to_json()
    for number in range(1, count):
        channel = c.guild.create_text_channel(f"table-{number}").id

        def own(stored, number=number):
            for user in users:
                stored = stored.replace(f":{user}", f":{user + PLAYERS * number}")
            return stored

        row = snapshots.Row(channel, guild, *marks, own(snapshot).replace(str(original), str(channel)))
        statements = [snapshots.save(row), (_COPY_JOURNAL, (channel, original))]
        statements += [
            hall.put(f"{number}/{key}", guild, user + PLAYERS * number, kind, score, own(entry))
            for key, _, user, kind, score, entry in honours
        ]
        if number % ONE_TABLE_SHARES_IN == 0:
            statements.append(public_answers.add(number, channel, guild, "story", own(story)))
        await db.write(*statements)


_COPY_JOURNAL = """
INSERT INTO journal (channel, seq, revision, event)
SELECT ?, seq, revision, event FROM journal WHERE channel = ?
"""


def _result(user, day, chance):
    player = Words(text=f"Diver {user}", by=user)
    outcomes = [chance.choice(list(Outcome))] * chance.randint(1, 7)
    result = Result(day=day, player=player, hero="Brenda", klass=Class.WIZARD, outcomes=outcomes)
    if chance.random() < 0.6:
        result.haul = chance.randint(1, 30)
        return result
    carved = Words(text=f"Said on day {day} that it looked shallow.", by=user)
    peril = chance.choice([Peril.DROWNING, Peril.FALLING])
    result.death = Death(
        place="The Sump", peril=peril, trait=None, dropped=2, suggested="Wet.", carved=carved
    )
    return result


async def put_dives(c, divers):
    """This many people have dived on each day of a week, up to today."""
    tables = c.env.bot.services.tables
    chance = random.Random(0)
    today = days.day_at(tables.now())
    for streak, day in enumerate(range(today - DIVE_DAYS + 1, today + 1), start=1):
        statements = []
        for user in range(_STRANGERS, _STRANGERS + divers):
            result = _result(user, day, chance)
            entry = result.to_json()
            door = result.death and result.death.peril
            row = (user, day, c.guild.id, result.haul, len(result.outcomes), door, streak, entry)
            statements.append(("INSERT INTO dive_results VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row))
            if user % ONE_DIVER_SHARES_IN == 0:
                id = user * 1000 + streak
                statements.append(public_answers.add(id, c.handle.id, c.guild.id, "dive", entry))
        await tables.db.write(*statements)
