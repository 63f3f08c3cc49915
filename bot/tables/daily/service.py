"""Begins, plays and finishes daily dives. Each move is committed before it is shown."""

import asyncio
import logging
import secrets
from collections import OrderedDict
from hashlib import blake2b
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

from bot.dice.rolling.keyed import KeyedDice
from bot.rules.drowning.content.loader import LINE_LENGTH
from bot.rules.drowning.content.vocabulary import Class, Peril
from bot.rules.drowning.dive import choices, day_plan, moves
from bot.rules.drowning.dive.state import Dive, Position
from bot.rules.refusal import Refusal
from bot.rules.words import written
from bot.store import dives, meta
from bot.tables.core.service import Tables
from bot.tables.core.table import Person
from bot.tables.daily import boards, days
from bot.tables.daily.results import Result
from bot.tables.daily.views import Descent, Ending, Entrance, Graves, Rank, Rivals, View

log = logging.getLogger(__name__)

K = TypeVar("K")
V = TypeVar("V")

_SECRET = "daily secret"
_MOST_REMEMBERED = 100
_DOUBLE_TAP_SECONDS = 5
_NO_SUCH_DIVE = "I have no record of that dive. `/daily` shows today's."


class Diver(NamedTuple):
    """Who is pressing, and where."""

    person: Person
    channel: int
    server: int | None
    """The server that they are in, if any."""
    board: int | None
    """The same server if it has added the app, so that its moderators can strike what is written."""

    @property
    def user(self) -> int:
        return self.person.user


def _remember(recent: OrderedDict[K, V], key: K, value: V) -> None:
    recent[key] = value
    if len(recent) > _MOST_REMEMBERED:
        recent.popitem(last=False)


class DailyDives:
    def __init__(self, tables: Tables) -> None:
        self._db = tables.db
        self._now = tables.now
        self._secret: str | None = None
        self._making_secret = asyncio.Lock()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._just_ended: OrderedDict[tuple[int, int], Dive] = OrderedDict()
        """By user and day, so that a double tap on a fatal move still shows its roll."""
        self._just_shared: OrderedDict[tuple[int, int, int], float] = OrderedDict()

    async def look(self, diver: Diver) -> View:
        """The dive that is under way, whichever day it began, or else today's result or entrance."""
        async with self._lock(diver):
            return await self._current(diver)

    async def begin(self, diver: Diver, day: int, klass: Class) -> View:
        """Begin today's dive. Another day's button, or a second try, only shows what is current."""
        async with self._lock(diver):
            current = await self._current(diver)
            if not isinstance(current, Entrance) or current.day != day:
                return current
            dive = moves.start(current.plan.salt, secrets.token_hex(8), klass)
            row = dives.DiveRow(diver.board, day, secrets.token_hex(16), dive.to_json())
            await self._db.write(dives.begin(diver.user, diver.person.name_words.to_json(), row))
            return await self._descent(diver, row, dive)

    async def move(self, diver: Diver, day: int, number: int, choice: str) -> View:
        """Make a dive's move with this number. If it has been made already, only show what is current."""
        async with self._lock(diver):
            found = await self._load(diver)
            if found is None or found[0].day != day:
                ending = await self._ending(diver, day, self._just_ended.get((diver.user, day)))
                return ending or await self._current(diver)
            row, dive = found
            if number != dive.moves or choice not in choices.options(dive):
                return await self._descent(diver, row, dive)
            moves.make(dive, KeyedDice(row.seed), choice)
            if dive.position is Position.OVER:
                return await self._finish(diver, day, dive)
            await self._db.write(dives.save(diver.user, dive.to_json()))
            return await self._descent(diver, row, dive)

    async def engrave(self, diver: Diver, day: int, text: str) -> Ending:
        """Carve an epitaph, or with no text keep the suggested one. It is settled only once."""
        words = written(text, diver.user, LINE_LENGTH, "An epitaph")
        async with self._lock(diver):
            death = (await self.ending(diver, day)).result.death
            if words and death and death.engraved and death.carved != words:
                raise Refusal("That stone is already carved.")
            await self._db.write(dives.engrave(diver.user, day, words.to_json() if words else "null"))
            return await self.ending(diver, day)

    async def ending(self, diver: Diver, day: int) -> Ending:
        ending = await self._ending(diver, day)
        if ending is None:
            raise Refusal(_NO_SUCH_DIVE)
        return ending

    async def to_share(self, diver: Diver, day: int) -> Result | None:
        """The result to post where the diver is. None for the second half of a double tap."""
        result = (await self.ending(diver, day)).result
        key = (diver.user, day, diver.channel)
        if self._now() - self._just_shared.get(key, 0) < _DOUBLE_TAP_SECONDS:
            return None
        _remember(self._just_shared, key, self._now())
        return result

    def _lock(self, diver: Diver) -> asyncio.Lock:
        return self._locks.setdefault(diver.user, asyncio.Lock())

    async def _seed_of(self, day: int) -> str:
        """A day's seed, which nobody can work out from another day's."""
        async with self._making_secret:
            self._secret = self._secret or await meta.get(self._db, _SECRET)
            if self._secret is None:
                secret = secrets.token_hex(16)
                await self._db.write(meta.put(_SECRET, secret))
                self._secret = secret
        return blake2b(str(day).encode(), key=self._secret.encode(), digest_size=16).hexdigest()

    async def _load(self, diver: Diver) -> tuple[dives.DiveRow, Dive] | None:
        row = await dives.under_way(self._db, diver.user)
        if row is None:
            return None
        try:
            return row, Dive.from_json(row.state)
        except ValueError:
            log.error("A daily dive can't be read, so it is dropped")
            await self._db.write(dives.drop(diver.user))
            raise Refusal("I can't read your dive, so it doesn't count. `/daily` starts afresh.") from None

    async def _current(self, diver: Diver) -> View:
        if found := await self._load(diver):
            return await self._descent(diver, *found)
        today = days.day_at(self._now())
        if ending := await self._ending(diver, today):
            return ending
        plan = day_plan.begin(await self._seed_of(today))
        return Entrance(
            today, plan, diver.board is not None, await boards.own_streak(self._db, diver.user, today)
        )

    async def _descent(self, diver: Diver, row: dives.DiveRow, dive: Dive) -> Descent:
        graves = {}
        rivals = Rivals()
        if row.guild and diver.server in (row.guild, None):
            rivals = await self._rivals(row.guild, row.day, dive.haul)
            depth = dive.game.room or dive.game.next_room
            for door, number, entry in await dives.graves(self._db, row.guild, row.day, depth):
                graves[Peril(door)] = Graves(number, Result.from_json(entry))
        own_best = await dives.best_before(self._db, diver.user, row.day)
        return Descent(row.day, dive, graves, rivals, own_best, is_late=row.day < days.day_at(self._now()))

    async def _rivals(self, guild: int, day: int, haul: int) -> Rivals:
        if entry := await dives.least_from(self._db, guild, day, max(1, haul)):
            return Rivals(exist=True, next_to_beat=Result.from_json(entry))
        return Rivals(exist=await dives.least_from(self._db, guild, day, 0) is not None)

    async def _finish(self, diver: Diver, day: int, dive: Dive) -> View:
        result = Result.of(dive, day, diver.person.name_words)
        door = result.death.peril if result.death else None
        await self._db.write(
            *dives.finish(diver.user, result.haul, len(dive.outcomes), door, result.to_json())
        )
        _remember(self._just_ended, (diver.user, day), dive)
        return await self._ending(diver, day, dive) or await self._current(diver)

    async def _ending(self, diver: Diver, day: int, dive: Dive | None = None) -> Ending | None:
        row = await dives.result(self._db, diver.user, day)
        if row is None:
            return None
        result = Result.from_json(row.entry)
        rank, hides_epitaph = None, False
        if row.guild and row.guild == diver.server:
            divers, _, better = await dives.head_count(self._db, row.guild, day, result.haul)
            rank = Rank(better + 1, divers)
        elif row.guild and diver.server:
            hides_epitaph = bool(result.death and result.death.carved)
            result = result.for_another_server(diver.person.name_words)
        elif diver.server:
            result.player = diver.person.name_words
        return Ending(
            result,
            today=days.day_at(self._now()),
            streak=row.streak,
            own_best=await dives.best_before(self._db, diver.user, day),
            has_board=diver.board is not None,
            rank=rank,
            hides_epitaph=hides_epitaph,
            dive=dive,
        )
