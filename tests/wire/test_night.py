"""A whole game night, with the real process killed in the middle of it."""

import asyncio
import re
import signal
from collections import Counter

from bot.rules.drowning.dungeon import standings
from bot.rules.drowning.state import Phase
from bot.rules.words import FORGOTTEN
from bot.tables.drowning import results
from tests.night import DAY, MINUTE
from tests.wire.protocol import EVERYTHING
from tests.wire.rig import Party, Process, button, said, stored, until

CHANNEL = 1


class VirtualClock:
    """Moves the stand-in's clock and the bot's forward together."""

    def __init__(self, discord, file):
        self.discord, self.file = discord, file
        self.ahead = 0
        file.write_text("0")

    async def advance(self, bot, seconds):
        await asyncio.sleep(0.2)  # A call that was in flight would time out.
        self.ahead += seconds
        self.file.write_text(str(self.ahead))
        self.discord.clock_behind = -self.ahead
        bot.child.send_signal(signal.SIGUSR1)


def calls(discord):
    return [each for each in discord.messages[CHANNEL].values() if each["content"]]


async def call_that_says(discord, words):
    return await until(lambda: next((each for each in calls(discord) if words in each["content"]), None))


async def press(discord, person, message, label):
    pressed = await discord.click(CHANNEL, person, message, button(message, label))
    assert pressed.answered.done()
    return pressed


async def play_to_the_final_card(party, database):
    """A game can be over while its final card still waits behind Continue."""
    await party.play()
    messages = party.discord.messages[party.channel].values()
    while stored(database, party.channel)[0].stage.held:
        stage = await until(lambda: next((each for each in messages if button(each, "Continue")), None))
        await party.discord.click(party.channel, party.people[0], stage, button(stage, "Continue"))


async def forget(discord, person):
    question = (await discord.slash(CHANNEL, person, "forget-me")).message
    await press(discord, person, question, "Forget me")


def lose_the_second_threads_reply(discord):
    """Have Discord make a second thread and say nothing, so that the bot can't have recorded it."""
    start_thread = discord._start_thread

    async def start_and_hang(body, channel):
        thread = await start_thread(body, channel)
        if len(discord.started_threads) == 2:
            await asyncio.Event().wait()
        return thread

    discord._start_thread = start_and_hang


async def test_sixteen_sign_up_over_days_and_a_kill_among_the_threads_leaves_one_champion(
    discord, database, tmp_path
):
    discord.people_permissions = EVERYTHING
    clock = VirtualClock(discord, tmp_path / "clock")
    host, *guests = people = list(range(7_000_101, 7_000_117))
    *on_time, late, _, _ = people
    regretful = 7_000_999
    async with Process(discord, database, CHILD_CLOCK=str(clock.file), DROWNING_RATE_LIMIT="1200") as bot:
        await discord.slash(CHANNEL, host, "table open", when="in 73 hours", pitch="Towels", cards=6)
        [card] = await until(lambda: list(discord.messages[CHANNEL].values()))
        await press(discord, regretful, card, "Join")
        for day in range(3):
            for person in guests[day::3]:
                await press(discord, person, card, "Join")
            await clock.advance(bot, DAY)
        await until(lambda: "17 of 40" in said(card) and "P999" in said(card))
        await forget(discord, regretful)
        await until(lambda: "16 of 40" in said(card) and "P999" not in said(card))
        assert not calls(discord)

        await clock.advance(bot, 45 * MINUTE)
        reminder = await call_that_says(discord, "Game night starts")
        assert [int(each["id"]) for each in reminder["mentions"]] == [
            host,
            *guests[::3],
            *guests[1::3],
            *guests[2::3],
        ]
        await clock.advance(bot, 15 * MINUTE)
        call = await call_that_says(discord, "It is time")
        for person in on_time:
            await press(discord, person, call, "I'm here")

        lose_the_second_threads_reply(discord)
        await press(discord, host, call, "Start")
        await until(lambda: len(discord.started_threads) == 2)
        await bot.stop()
        await bot.start()
        call = await call_that_says(discord, "has begun")
        threads = list(discord.started_threads)
        assert [len(stored(database, thread)[0].users) for thread in threads] == [5, 4, 4]
        await press(discord, late, call, "I'm here")

        parties = [Party(discord, thread) for thread in threads]
        for party in parties:
            party.people = sorted(stored(database, party.channel)[0].users)
        assert [len(party.people) for party in parties] == [5, 5, 4]
        assert Counter(person for party in parties for person in party.people) == Counter([*on_time, late])
        await until(lambda: all(discord.messages[thread] for thread in threads))
        await asyncio.gather(*(play_to_the_final_card(party, database) for party in parties))

        tables = [stored(database, thread)[0] for thread in threads]
        assert [table.game.phase for table in tables] == [Phase.OVER] * 3
        best = standings.rank(each for table in tables for each in results.of(table).standings)[0].player
        await call_that_says(discord, f"**{best.text}** is champion")
        await clock.advance(bot, 10)
        await until(lambda: "Champion" in said(card))
        assert re.findall(r"Champion of the night: \*\*(.*)\*\*", said(card)) == [best.text]
        assert len(discord.started_threads) == 3 and len(discord.messages[CHANNEL]) == 2

        await forget(discord, best.by)
        await until(lambda: f"Champion of the night: **{FORGOTTEN}**" in said(card))
        await call_that_says(discord, f"**{FORGOTTEN}** is champion")
        shown = "".join(map(said, discord.messages[CHANNEL].values()))
        assert best.text not in shown and str(best.by) not in shown
    assert not bot.errors
