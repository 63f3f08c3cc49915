"""One task that sleeps until the earliest stored deadline, and makes an ordinary move when it comes."""

import asyncio
import json
import logging
import math

from bot.store import meta
from bot.store import tables as rows
from bot.store.files import StoreError
from bot.tables.base import Change, Table
from bot.tables.service import Tables

log = logging.getLogger(__name__)

_UPTIME = "uptime"
_BEAT_SECONDS = 3600
_BATCH = 200
_RETRY_SECONDS = 30
_BROKEN_SECONDS = 3600


class Timers:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._switching = asyncio.Lock()
        self._firing: asyncio.Future[list[BaseException | None]] | None = None
        self._task: asyncio.Task[None] | None = None
        self._wakes_at: float | None = None
        """None while the task is awake."""
        self._earliest = math.inf
        """Of the deadlines committed since the task last looked."""

    async def start(self) -> float:
        """Run, with every deadline put off by the time since the bot was last known to be up. Return that."""
        lost = 0.0
        async with self._switching:
            if self._task is None:
                db, now = self._tables.db, self._tables.now()
                alive, downtime = json.loads(await meta.get(db, _UPTIME) or f"[{now}, 0]")
                lost = max(0, now - alive)
                self._tables.downtime = max(self._tables.downtime, downtime + lost)
                await self._beat()
                self._tables.listeners.append(self._notice)
                self._wakes_at, self._task = None, asyncio.create_task(self._run())
        return lost

    async def stop(self) -> None:
        async with self._switching:
            if self._task:
                self._tables.listeners.remove(self._notice)
                self._task.cancel()
                await asyncio.wait([self._task, self._firing or self._task])
                self._task = None
                await self._beat()

    async def _beat(self) -> None:
        """Note that the bot is up. After a crash, the time since the last beat counts as downtime."""
        try:
            await self._tables.db.write(
                meta.put(_UPTIME, json.dumps([self._tables.now(), self._tables.downtime]))
            )
        except StoreError as error:
            log.warning("%s", error)

    def _notice(self, change: Change[Table]) -> None:
        deadline = change.table.deadline
        if deadline is None:
            return
        self._earliest = min(self._earliest, deadline)
        if self._task and self._wakes_at is not None and deadline < self._wakes_at:
            self._task.cancel()
            self._wakes_at, self._task = None, asyncio.create_task(self._run())

    async def _run(self) -> None:
        while True:
            self._wakes_at = None
            try:
                upcoming = await self._fire_due()
            except StoreError as error:
                log.error("Deadlines are held up. %s", error)
                upcoming = self._tables.now() + _RETRY_SECONDS
            self._wakes_at = wakes_at = min(upcoming, self._earliest)
            if wakes_at == math.inf:
                return
            while wakes_at > self._tables.now():
                await self._beat()
                await asyncio.sleep(min(wakes_at - self._tables.now(), _BEAT_SECONDS))

    async def _fire_due(self) -> float:
        """Return the next deadline once none is due."""
        while True:
            self._earliest = math.inf
            stored = await rows.soonest(self._tables.db, _BATCH)
            soonest = [(channel, deadline + self._tables.downtime) for channel, deadline in stored]
            due = [channel for channel, deadline in soonest if deadline <= self._tables.now()]
            if not due:
                return soonest[0][1] if soonest else math.inf
            # Shielded, because a move cut off in mid-commit would be saved and never shown.
            self._firing = asyncio.gather(*map(self._fire, due), return_exceptions=True)
            for failure in filter(None, await asyncio.shield(self._firing)):
                raise failure

    async def _fire(self, channel: int) -> None:
        try:
            async with self._tables.change(channel, Table) as change:
                # The margin covers rounding, in adding and taking off the downtime.
                change.events += change.table.tick(change.now + 0.001)
        except StoreError:
            raise
        except Exception:
            log.exception("Table %s: its deadline failed, and is put off", channel)
            later = self._tables.now() - self._tables.downtime + _BROKEN_SECONDS
            await self._tables.db.write(rows.set_deadline(channel, later))
