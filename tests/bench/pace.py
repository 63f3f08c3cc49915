"""Days that a 24-card game takes, through the real bot, with people who look in now and then."""

import asyncio
import random
from concurrent.futures import ProcessPoolExecutor
from statistics import mean, median

from tests.bench import Figure, scratch_database
from tests.server import Channel, pinged, running, visit_for_days


async def play(people, pace, seed):
    async with running() as env:
        c = Channel(env)
        await env.advance_time(12 * 3600)
        await c.start(people, pace=pace, cards=24)
        days = await visit_for_days(c, c.players, random.Random(seed), 400)
        rooms = len((await c.table()).game.map)
        assert days and 15 <= rooms <= 18
        return days, sum(len(pinged(message)) for message in c.public) / people / rooms


def game(case):
    with scratch_database():
        return asyncio.run(play(*case))


def run(quick):
    cases = {(4, "play-by-post"): 21, (3, "play-by-post"): 7, (6, "play-by-post"): 7, (4, "live"): 3}
    results = {}
    with ProcessPoolExecutor() as pool:
        for case, games in cases.items():
            games = max(1, games // 7) if quick else games
            days, pings = zip(*pool.map(game, [(*case, seed) for seed in range(games)]), strict=True)
            results[case] = median(days), mean(pings)
            print(
                f"{case[0]} players, {case[1]}: {games} games, {min(days):.1f} to {max(days):.1f} days",
                flush=True,
            )
    figures = [Figure("Median for 4 players at the live pace", results[4, "live"][0], " days")]
    for people in (3, 6, 4):
        days, pings = results[people, "play-by-post"]
        figures.append(Figure(f"Pings per player per room, {people} players", pings, at_most=3))
        figures.append(
            Figure(f"Median for {people} players by post", days, " days", at_most=20 if people == 4 else None)
        )
    return figures
