"""`kill -9` at random moments in busy play. Afterwards every press is replayed and every channel is read."""

import asyncio
import random

from tests.bench import Figure, scratch_database
from tests.wire.rig import Party, Process, check
from tests.wire.standin import StandIn


async def crash(kills, tables, database):
    async with (
        StandIn(global_limit=1200, hurry=50) as discord,
        Process(discord, database, DROWNING_RATE_LIMIT="1200") as bot,
    ):
        parties = [Party(discord, channel) for channel in range(1, tables + 1)]
        await asyncio.gather(*(party.sit() for party in parties))
        for party in parties:
            party.again = True
        playing = asyncio.gather(*(party.play(pause=0.05) for party in parties))
        for kill in range(1, kills + 1):
            await asyncio.sleep(random.uniform(0.1, 1))
            await bot.stop()
            discord.give_up()
            await bot.start()
            print(f"\r{kill} of {kills} kills", end="", flush=True)
        for party in parties:
            party.again = False
        await asyncio.wait_for(playing, 120)
        await check(discord, parties, database)
        print("\n", *bot.errors, sep="\n")
        return [
            Figure("Kills", kills),
            Figure("Moves", sum(len(party.moves) for party in parties)),
            Figure(
                "Presses cut off by a kill",
                sum(not p.answered.done() for party in parties for p in party.presses),
            ),
            Figure("Errors logged", len(bot.errors), at_most=0),
            Figure(
                "Tables finished, replayed exactly and caught up",
                sum(p.finished for p in parties),
                at_least=tables,
            ),
        ]


def run(quick):
    with scratch_database() as database:
        return asyncio.run(crash(*((5, 8) if quick else (100, 12)), database))
