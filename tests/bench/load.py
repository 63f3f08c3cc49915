"""A thousand live tables at a rising rate of moves, under Discord's limits, beside a bare discord.py bot."""

import asyncio
import gc
import math
import pickle
import random
import re
import time
from collections import Counter
from dataclasses import dataclass

from bot.client import create_bot
from bot.delivery import components
from bot.games import PRESENTERS
from bot.screens.drowning import routes
from tests.bench import Figure, _tables, scratch_database
from tests.wire.rig import Process, button, words
from tests.wire.standin import EPHEMERAL, EXEMPT, StandIn

RATES = (150, 200, 225, 250, 275, 300)
"""Moves a second. The last is the target."""
WARM_UP_RATE = 75
GUILDS = [number << 22 for number in range(1, 51)]
FAST_TAP_SECONDS = 0.5


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


class Players:
    """People who press the blurple button of their channel's newest message, when it names them."""

    def __init__(self, discord):
        self.discord = discord
        self.moved_at = {}
        """By channel: when the oldest move that it has yet to show was made."""
        self.start_counting()
        discord.on_shown = self._shown

    def start_counting(self):
        self.answer_seconds = []
        self.behind_seconds = []
        self.moves = 0
        self.calls_before = Counter(self.discord.calls)

    def _shown(self, message):
        """A channel has caught up once it shows the next question."""
        if button(message) and (moved := self.moved_at.pop(int(message["channel_id"]), None)):
            self.behind_seconds.append(time.perf_counter() - moved)

    async def _press(self, channel, person, message):
        pressed = button(message)
        if pressed != routes.OpenSecret().id:
            self.moves += 1
            self.moved_at.setdefault(channel, time.perf_counter())
        press = await self.discord.click(channel, person, message, pressed)
        self.answer_seconds.append(press.took)
        return press.message

    async def move(self, channel):
        """Make no move if the channel is still behind, since nobody could."""
        stage = next(reversed(self.discord.messages[channel].values()), None)
        named = stage and re.search(r"<@(\d+)>", words(stage["components"]))
        if named and button(stage) and channel not in self.moved_at:
            answer = await self._press(channel, int(named[1]), stage)
            if answer["flags"] & EPHEMERAL and button(answer):
                await self._press(channel, int(named[1]), answer)

    async def play(self, tables, rate, seconds):
        """The tables take turns, at random moments that average the rate."""
        start = time.perf_counter()
        moments = sorted(random.uniform(0, seconds) for _ in range(round(rate * seconds)))
        tasks = []
        for number, moment in enumerate(moments):
            await asyncio.sleep(start + moment - time.perf_counter())
            tasks.append(asyncio.create_task(self.move(1 + number % tables)))
        await asyncio.gather(*tasks)
        await asyncio.sleep(4)

    @property
    def calls_a_move(self):
        return {kind: count / self.moves for kind, count in (self.discord.calls - self.calls_before).items()}

    @property
    def most_behind(self):
        return math.inf if self.moved_at else max(self.behind_seconds)


def post_stages(discord, tables):
    for table in tables:
        body = {"components": components.view(PRESENTERS.live_message(table)).to_components()}
        discord.message(table.channel, body, number=table.channel)


@dataclass
class Stretch:
    """What was measured at one rate."""

    rate: float
    cpu_ms: float
    answer_seconds: list
    calls_a_move: dict
    refused: int
    most_behind: float

    @property
    def p99_ms(self):
        return 1000 * percentile(self.answer_seconds, 0.99)

    @property
    def kept_up(self):
        return self.p99_ms <= 100 and self.most_behind <= 2


async def busy_evening(database, tables, rates, seconds, *module):
    """Play at each rate until the bot fails to keep up. Return the last stretch at which it did."""
    async with StandIn(GUILDS) as discord, Process(discord, database, *module) as bot:
        post_stages(discord, tables)
        await asyncio.sleep(3)
        players = Players(discord)
        # A table's first move reads it from the disk, which play in progress doesn't.
        await players.play(len(tables), WARM_UP_RATE, len(tables) / WARM_UP_RATE)
        best = None
        for rate in rates:
            gc.freeze()
            players.start_counting()
            cpu = bot.cpu
            # A little over, because a turn is passed up if its channel is behind.
            await players.play(len(tables), rate * 1.01, seconds)
            stretch = Stretch(
                players.moves / seconds,
                (bot.cpu - cpu) * 1000 / players.moves,
                players.answer_seconds,
                players.calls_a_move,
                discord.refused.total(),
                players.most_behind,
            )
            print(
                f"{'Bare bot' if module else 'The bot'} at {stretch.rate:.0f} a second:",
                f"p99 {stretch.p99_ms:.0f} ms, {stretch.cpu_ms:.2f} ms of CPU a move,",
                f"at most {stretch.most_behind:.2f} s behind",
            )
            if not stretch.kept_up:
                break
            best = stretch
        assert not bot.errors, bot.errors
        return best or stretch


async def fast_solo(database, seconds):
    """How far one channel falls behind someone who presses whatever is blue, twice a second."""
    tables = [_tables.started(people=1, cards=52)]
    await _tables.store(database, tables, StandIn(GUILDS).guild_of, due_in=120)
    async with StandIn(GUILDS) as discord, Process(discord, database):
        post_stages(discord, tables)
        players = Players(discord)
        for _ in range(round(seconds / FAST_TAP_SECONDS)):
            await players.move(1)
            await asyncio.sleep(FAST_TAP_SECONDS)
        await asyncio.sleep(5)
        return players.most_behind


async def load(database, count, seconds):
    tables = _tables.positions(count)
    random.shuffle(tables)
    await _tables.store(database, tables, StandIn(GUILDS).guild_of, due_in=120)
    best = await busy_evening(database, tables, RATES, seconds)
    calls = best.calls_a_move
    stages = sorted(
        (PRESENTERS.live_message(table) for table in tables[:100]), key=lambda stage: len(str(stage))
    )
    bare_setup = calls.get("post", 0), stages[len(stages) // 2], create_bot().intents.value
    (database.parent / "bare.pickle").write_bytes(pickle.dumps(bare_setup))
    bare = await busy_evening(database, tables, [best.rate], seconds, "tests.bench._bare")
    print("Calls a move:", ", ".join(f"{kind} {rate:.2f}" for kind, rate in calls.items()))
    limited = sum(rate for kind, rate in calls.items() if kind not in (*EXEMPT, "upload"))
    return [
        Figure("Bare bot: p99 from press to answer", bare.p99_ms, " ms"),
        Figure("Bare bot: CPU a move", bare.cpu_ms, " ms"),
        Figure("CPU a move", best.cpu_ms, " ms"),
        Figure("CPU against the bare bot", best.cpu_ms / bare.cpu_ms, "×", at_most=2.2),
        Figure("Moves a second", best.rate, at_least=RATES[-1]),
        Figure("Median from press to answer", 1000 * percentile(best.answer_seconds, 0.5), " ms"),
        Figure("p99 from press to answer", best.p99_ms, " ms", at_most=100),
        Figure("Answers late or missing", best.answer_seconds.count(math.inf), at_most=0),
        Figure("Calls refused by a rate limit", best.refused, at_most=0),
        Figure("Calls a move under the global limit", limited, at_most=0.14),
        Figure("The most that a channel was behind", best.most_behind, " s", at_most=2),
    ]


def run(quick):
    with scratch_database() as database:
        figures = asyncio.run(load(database, *((400, 8) if quick else (1000, 20))))
    with scratch_database() as database:
        behind = asyncio.run(fast_solo(database, 15 if quick else 45))
    return [
        *figures,
        Figure("The most that a very fast solo game's channel was behind", behind, " s", at_most=2),
    ]
