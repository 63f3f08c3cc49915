"""The bot's process, people who play at its tables, and the check that nothing was lost."""

import asyncio
import contextlib
import os
import random
import re
import signal
import sqlite3
import sys
from functools import partial
from itertools import groupby
from pathlib import Path

from bot.delivery import components
from bot.delivery.channel.journal_messages import draw, joined
from bot.games import CODEC, PRESENTERS
from bot.rules.drowning.dungeon import library, snacks
from bot.rules.drowning.events import Attempted, Ended, Snacks
from bot.rules.drowning.party import seats
from bot.rules.drowning.play import Answer, Spell
from bot.rules.drowning.state import Game
from bot.rules.refusal import NotAllowed, Stale
from bot.screens.drowning import routes
from bot.store import journal
from bot.tables.core.preferences import Preferences
from bot.tables.core.table import Person, TableChange
from bot.tables.drowning import actions, hosting
from bot.tables.drowning.table import DrowningTable
from tests.server import BUTTON, PRIMARY, TEXT, walk
from tests.wire.standin import EPHEMERAL

ROOT = Path(__file__).parents[2]
TOKEN = "stand.in.token"


class Process:
    def __init__(self, discord, database, *arguments, command=(), **environment):
        self.discord, self.database, self.arguments = discord, database, arguments
        self.environment = {
            "DISCORD_TOKEN": TOKEN,
            "DROWNING_DB": str(database),
            "CHILD_COMMAND": " ".join(command),
            "PYTHONPATH": str(ROOT),
            **environment,
        }
        self.log = Path(f"{database}.log")

    async def launch(self):
        with self.log.open("a") as log:
            self.child = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "tests.wire.child", str(self.discord.port), *self.arguments),
                env=os.environ | self.environment,
                cwd=self.database.parent,
                stdout=log,
                stderr=log,
            )

    async def start(self):
        self.discord.connected.clear()
        await self.launch()
        try:
            await asyncio.wait_for(self.discord.connected.wait(), 30)
        except TimeoutError:
            raise AssertionError(f"the bot did not connect:\n{self.log.read_text()}") from None
        return self

    async def stop(self, how=signal.SIGKILL):
        with contextlib.suppress(ProcessLookupError):
            self.child.send_signal(how)
        self.discord.connected.clear()
        return await asyncio.wait_for(self.child.wait(), 20)

    __aenter__ = start

    async def __aexit__(self, *_):
        await self.stop()

    @property
    def errors(self):
        return [line for line in self.log.read_text().splitlines() if "ERROR" in line or "Traceback" in line]

    @property
    def cpu(self):
        """Seconds, over all of its threads."""
        fields = Path(f"/proc/{self.child.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    @property
    def peak_megabytes(self):
        status = dict(
            line.split(":", 1) for line in Path(f"/proc/{self.child.pid}/status").read_text().splitlines()
        )
        return int(status["VmHWM"].split()[0]) / 1024


def words(components):
    return "\n".join(part["content"] for part in walk(components) if part["type"] == TEXT)


def said(message):
    return message["content"] or words(message["components"])


async def until(condition, seconds=30):
    """Wait for something that is bound to happen, and return it."""
    async with asyncio.timeout(seconds):
        while not (found := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return found


def button(message, label=None):
    """The id of the button with this label, or else of the blurple one."""
    buttons = (part for part in walk(message["components"]) if part["type"] == BUTTON)
    return next(
        (b["custom_id"] for b in buttons if (b["label"] == label if label else b["style"] == PRIMARY)), None
    )


class Party:
    """Three people who press blurple, and who press the same thing again when it gets no answer."""

    def __init__(self, discord, channel, cards=6):
        self.discord, self.channel, self.cards = discord, channel, cards
        self.people = [channel * 10 + seat for seat in range(3)]
        self.moves, self.presses, self.again, self.finished = [], [], False, False
        self.chance = random.Random(channel)

    async def _until_answered(self, act, *arguments, **options):
        for _ in range(200):
            await self.discord.connected.wait()
            self.presses.append(await act(self.channel, *arguments, **options))
            if self.presses[-1].answered.done():
                return self.presses[-1].message
        raise AssertionError("the bot never answered")

    async def sit(self):
        lobby = await self._until_answered(self.discord.slash, self.people[0], "table open", cards=self.cards)
        join, start = button(lobby, "Join"), button(lobby, "Start")
        for person in self.people[1:]:
            await self._until_answered(self.discord.click, person, lobby, join)
        await self._until_answered(self.discord.click, self.people[0], lobby, start)

    async def _press(self, person, message, pressed):
        self.moves.append((person, pressed))
        return await self._until_answered(self.discord.click, person, message, pressed)

    async def play(self, pause=0.0):
        """Play to the end, and on into new dungeons for as long as `again` is set.

        Most presses are on the stage. Now and then someone clears their panel, and so works ahead.
        """
        for _ in range(50_000):
            newest = next(reversed(self.discord.messages[self.channel].values()))
            awaited = re.findall(r"<@(\d+)>", words(newest["components"]))
            if awaited and button(newest) and self.chance.random() < 0.9:
                person = int(awaited[0])
                panel = await self._press(person, newest, button(newest))
            else:
                person = self.chance.choice(self.people)
                panel = await self._until_answered(self.discord.slash, person, "turn")
            while panel["flags"] & EPHEMERAL and (
                pressed := button(panel) or (self.again and button(panel, "Play again"))
            ):
                panel = await self._press(person, panel, pressed)
                await asyncio.sleep(pause * self.chance.random())
            if button(panel, "Play again") and not self.again:
                self.finished = True
                return
            await asyncio.sleep(pause * self.chance.random())
        raise AssertionError("the game is stuck")


def stored(database, channel):
    with contextlib.closing(sqlite3.connect(database)) as db:
        row = db.execute("SELECT snapshot FROM tables WHERE channel = ?", [channel]).fetchone()
        entries = db.execute(
            "SELECT seq, revision, event, message FROM journal WHERE channel = ? ORDER BY seq", [channel]
        )
        table, rows = CODEC.read_table(*row), [journal.Row(*entry) for entry in entries]
    pinned = table.pinned_entries
    table.pin({each.seq: CODEC.read_event(each.event) for each in rows if each.seq in pinned})
    return table, rows


def check_moves(party, database):
    """Replay every press, once each, on the same dice. It must give the stored game and the stored story.

    A press on a stage that was out of date is refused in the replay too.
    """
    table, entries = stored(database, party.channel)
    replay = DrowningTable(
        channel=0, guild=0, seed=table.seed, game=Game(salt=table.game.salt, cards=party.cards)
    )
    change = TableChange(replay, 0)
    people = {user: Person(user, f"P{user % 1000}") for user in party.people}
    for person in people.values():
        actions.join(change, person, Preferences())
    hosting.start(change, people[party.people[0]])
    library.deal(replay.game, [])
    for user, pressed in party.moves:
        prefix = pressed.partition(":")[0]
        with contextlib.suppress(Stale, NotAllowed):
            if prefix == routes.PlayAgain.prefix:
                after = routes.PlayAgain.parse(pressed).after_dungeon
                actions.move(change, people[user], partial(seats.play_again, after=after))
                library.deal(replay.game, [])
            elif prefix == routes.Vote.prefix:
                vote = routes.Vote.parse(pressed)
                actions.move(change, people[user], partial(snacks.vote, key=vote.ballot, choice=vote.choice))
            elif prefix == routes.Answer.prefix:
                route = routes.Answer.parse(pressed)
                actions.answer(change, people[user], route.key, Answer(route.choice))
            elif prefix == routes.CastAndPick.prefix:
                route = routes.CastAndPick.parse(pressed)
                given = Answer(route.trait, spell=Spell(route.power, route.chosen))
                actions.answer(change, people[user], route.key, given)
    assert replay.game == table.game, f"table {party.channel} is not the sum of its presses"
    told = [CODEC.read_event(entry.event) for entry in entries[1:]]
    assert _story(change.events) == _story(told), f"table {party.channel} tells another story"


def _story(events):
    """What the rules told. The vote is written into the results later, and the stage marks what it shows."""
    events = [each.replaced(live=False) if isinstance(each, Attempted) else each for each in events]
    return [Ended if isinstance(each, Ended) else each for each in events if not isinstance(each, Snacks)]


def caught_up(discord, party, database):
    """Whether the channel tells every entry once, in order, and ends with the table as it now stands."""
    table, entries = stored(database, party.channel)
    finished = entries[: len(entries) - table.entries_on_stage]
    if not all(entry.message for entry in finished):
        return False
    by_message = groupby(finished, key=lambda entry: entry.message)
    screens = [joined(draw(told, CODEC, PRESENTERS), with_buttons=False).screen for _, told in by_message]
    if table.uses_stage:
        screens.append(PRESENTERS.live_message(table))
    else:
        screens[-1] = PRESENTERS.live_message(table)
    messages = discord.messages[party.channel].values()
    pings = [message["content"] for message in messages if message["content"]]
    if sorted(pings) != sorted(ping.screen.content for ping in PRESENTERS.pings(table)):
        return False
    shown = [words(message["components"]) for message in messages if not message["content"]]
    return shown == [words(components.view(screen).to_components()) for screen in screens]


async def check(discord, parties, database, seconds=30):
    for party in parties:
        check_moves(party, database)
    behind = list(parties)
    for _ in range(seconds * 4):
        if not (behind := [party for party in behind if not caught_up(discord, party, database)]):
            return
        await asyncio.sleep(0.25)
    raise AssertionError(f"channels {[party.channel for party in behind]} never caught up")
