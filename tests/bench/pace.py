"""A game's length: days by post and presses live, through the real bot, and minutes on a model clock."""

import asyncio
import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import mean, median
from typing import NamedTuple

from bot.games import CODEC
from bot.screens.drowning import routes
from bot.store import journal
from tests.bench import Figure, _evening, scratch_database
from tests.server import Channel, pings_sent, running, visit_for_days


class Case(NamedTuple):
    name: str
    people: int
    games: int
    ahead: bool = False
    most_days: float | None = None


CASES = (
    Case("3 players by post", 3, 7),
    Case("6 players by post", 6, 7),
    Case("4 players by post", 4, 21, most_days=20),
    Case("4 players who answer ahead", 4, 21, ahead=True, most_days=11),
)


async def play(case, seed):
    async with running() as env:
        c = Channel(env)
        await env.advance_time(12 * 3600)
        await c.start(case.people, pace="play-by-post", cards=24)
        days = await visit_for_days(c, c.players, random.Random(seed), 400, case.ahead)
        rooms = len((await c.table()).game.map)
        assert days and 15 <= rooms <= 18
        return days, len(pings_sent(c)) / case.people / rooms


def game(case, seed):
    with scratch_database():
        return asyncio.run(play(case, seed))


async def press_blurple():
    """Four play live with blurple on the newest message alone. Return their presses, and the tests rolled."""
    async with running() as env:
        c = Channel(env)
        await c.use(c.ann, await c.open(4, cards=24), routes.Start)
        presses = 1
        while not c.over:
            presses += await c.take_turn()
        table = await c.table()
        rows = await journal.between(env.bot.services.tables.db, table.channel, 1, table.entries)
        told = (CODEC.read_event(row.event) for row in rows)
        return presses, sum(len(event.attempt.tests) for event in told if hasattr(event, "attempt"))


def live_game(_):
    with scratch_database():
        return asyncio.run(press_blurple())


def presses_a_test(pool, quick):
    presses, tests = zip(*pool.map(live_game, range(3 if quick else 20)), strict=True)
    return Figure("Presses a test, 4 players live", sum(presses) / sum(tests), at_most=4.0)


def run(quick):
    figures = []
    with ProcessPoolExecutor() as pool:
        for case in CASES:
            games = max(1, case.games // 7) if quick else case.games
            days, pings = zip(*pool.map(partial(game, case), range(games)), strict=True)
            print(f"{case.name}: {games} games, {min(days):.1f} to {max(days):.1f} days", flush=True)
            figures.append(Figure(f"Pings per player per room, {case.name}", mean(pings), at_most=3))
            figures.append(Figure(f"Median for {case.name}", median(days), " days", at_most=case.most_days))
        figures += _evening.figures(pool, quick)
        figures.append(presses_a_test(pool, quick))
    return figures
