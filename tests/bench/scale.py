"""Starting with ten thousand stored tables, and the cost of a move late in a campaign."""

import asyncio
import time
import tracemalloc
from contextlib import asynccontextmanager
from statistics import mean

from bot import interpreter_tuning
from bot.delivery import components
from bot.delivery.channel.catch_up import target_for
from bot.games import CODEC, PRESENTERS
from bot.rules.drowning.loot import treasure
from bot.rules.drowning.state import Phase
from bot.store.database import Database
from bot.tables.core.cache import CACHED
from bot.tables.core.service import Tables
from bot.tables.drowning.table import DrowningTable
from tests.bench import Figure, _tables, scratch_database
from tests.frozen import hoard
from tests.wire.rig import Process
from tests.wire.standin import StandIn

GUILDS = [number << 22 for number in range(1, 101)]


async def start(database, count, *module):
    """Seconds from launching the process to its first answer, and its peak memory after many more."""
    async with StandIn(GUILDS) as discord:
        began = time.perf_counter()
        async with Process(discord, database, *module) as bot:
            assert (await discord.slash(1, _tables.PEOPLE[0].user, "turn")).answered.done()
            ready = time.perf_counter() - began
            idle = bot.peak_megabytes
            for channel in range(1, count + 1, 3):
                await discord.slash(channel, _tables.PEOPLE[0].user, "turn")
            return ready, idle, bot.peak_megabytes


class Seated:
    """A stored table, whose moves take the path of a press up to the call to Discord."""

    def __init__(self, tables, table):
        self.tables = tables
        self.table = table

    @classmethod
    async def new(cls, tables, channel):
        table = _tables.started()
        table.channel = channel
        table.pin({})
        table.entries = table.entries_on_stage = 0
        async with tables.open(table):
            return cls(tables, table)

    async def milliseconds(self, deed):
        """The event loop's processor time for loading, changing, saving and laying out the table."""
        began = time.thread_time()
        async with self.tables.change(self.table.channel, DrowningTable) as change:
            change.table.pressed_on = "stage"
            deed(change)
        self.table = change.table
        components.view(target_for(self.table, PRESENTERS).live).to_components()
        return (time.thread_time() - began) * 1000

    @property
    def is_playing(self):
        return self.table.game.phase is Phase.PLAYING

    async def press(self):
        return await self.milliseconds(_tables.press)

    async def play_again(self):
        return await self.milliseconds(_tables.press_play_again)


@asynccontextmanager
async def opened(database):
    db = await Database.open(database)
    yield Tables(db, CODEC, time.time)
    await db.close()


async def campaign(database, dungeons, samples):
    """The costs of moves in first dungeons, and in the last ones of a campaign.

    They take turns move by move, so that both meet the same caches and the same load on the machine.
    """
    old = _tables.started()
    for _ in range(dungeons - 1):
        while old.game.phase is Phase.PLAYING:
            _tables.settled(old, _tables.press)
        _tables.settled(old, _tables.press_play_again)
    await _tables.store(database, [old], lambda channel: 1)
    first, late = [], []
    async with opened(database) as tables:
        veteran = Seated(tables, old)
        for sample in range(samples):
            novice = await Seated.new(tables, channel=2 + sample)
            while novice.is_playing or veteran.is_playing:
                for seated, costs in ((novice, first), (veteran, late)):
                    if seated.is_playing:
                        costs.append(await seated.press())
            await veteran.play_again()
    return first, late


def endanger(change):
    """Put one character's hoard up for grabs, and the rest at death's door."""
    game = change.table.game
    for seat in game.living:
        seat.hero.max_hp -= seat.hero.hp - 2
    treasure.abandon(game, game.living[-1])
    change.events += change.table.run_on()


async def hoarders(database, is_frail):
    """The cost of each move as stored 0.2.0 campaigns with huge hoards finish their dungeons and go on."""
    channels = hoard.write_database(database)
    costs = []
    async with opened(database) as tables:
        for channel in channels:
            seated = Seated(tables, await tables.find(channel))
            if is_frail:
                await seated.milliseconds(endanger)
            while seated.is_playing:
                costs.append(await seated.press())
            costs.append(await seated.play_again())
    return costs


async def cached_kilobytes(database):
    """What the cache holds for a table in mid-play, with the entries on its stage, when it is full."""
    sample = _tables.positions(200)
    copies = [table.working_copy() for _ in range(CACHED // 200) for table in sample]
    await _tables.store(database, copies, lambda channel: channel % 5)
    async with opened(database) as tables:
        tracemalloc.start()
        for table in copies:
            await tables.find(table.channel)
        held, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    return held / len(copies) / 1024


async def starting(database, count):
    sample = _tables.positions(200)
    tables = [table.working_copy() for _ in range(count // 200) for table in sample]
    await _tables.store(database, tables, StandIn(GUILDS).guild_of, due_in=3600)
    return await start(database, count)


def run(quick):
    count = 2000 if quick else 10_000
    with scratch_database() as database:
        ready, idle, busy = asyncio.run(starting(database, count))
    interpreter_tuning.favour_quick_answers()  # As the bot does.
    dungeons = 10 if quick else 100
    with scratch_database() as database:
        first, late = asyncio.run(campaign(database, dungeons, samples=4 if quick else 12))
    hoarding = []
    for is_frail in (False, True):
        with scratch_database() as database:
            hoarding += asyncio.run(hoarders(database, is_frail))
    with scratch_database() as database:
        cached = asyncio.run(cached_kilobytes(database))
    return [
        Figure("A move in the first dungeon", mean(first), " ms"),
        Figure(
            f"A move from dungeon {dungeons} on, against the first",
            mean(late) / mean(first),
            "×",
            at_most=1.2,
        ),
        Figure("The dearest of those moves", max(first + late), " ms", at_most=50),
        Figure(f"The dearest with {hoard.TREASURES} treasures each", max(hoarding), " ms", at_most=50),
        Figure("Memory of a cached table", cached, " KB", at_most=70),
        Figure(f"First answer with {count:,} tables stored", ready, " s", at_most=3),
        Figure("Memory then", idle, " MB", at_most=150),
        Figure("Memory after a third of them have been looked at", busy, " MB"),
    ]
