"""One task that sleeps until the earliest stored deadline, and makes an ordinary move when it comes."""

import asyncio
import logging
import math

from bot.store import tables as rows
from bot.store.database import StoreError
from bot.tables.base import Table
from bot.tables.service import Tables

log = logging.getLogger(__name__)

_BATCH = 200
_RETRY_SECONDS = 30
_BROKEN_SECONDS = 3600


class Timers:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._task: asyncio.Task[None] | None = None
        self._wakes_at: float | None = None
        """None while the task is awake."""
        self._earliest = math.inf
        """Of the deadlines committed since the task last looked."""

    def start(self) -> None:
        self._tables.listeners.append(self._notice)
        self._task = asyncio.create_task(self._run())

    async def stop(self) -> None:
        if self._task:
            self._tables.listeners.remove(self._notice)
            self._task.cancel()
            await asyncio.wait([self._task])

    def _notice(self, table: Table) -> None:
        if table.deadline is None:
            return
        self._earliest = min(self._earliest, table.deadline)
        if self._task and self._wakes_at is not None and table.deadline < self._wakes_at:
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
            self._wakes_at = min(upcoming, self._earliest)
            if self._wakes_at == math.inf:
                return
            await asyncio.sleep(self._wakes_at - self._tables.now())

    async def _fire_due(self) -> float:
        """Return the next deadline once none is due."""
        while True:
            self._earliest = math.inf
            soonest = await rows.soonest(self._tables.db, _BATCH)
            due = [channel for channel, deadline in soonest if deadline <= self._tables.now()]
            if not due:
                return soonest[0][1] if soonest else math.inf
            await asyncio.gather(*map(self._fire, due))

    async def _fire(self, channel: int) -> None:
        try:
            async with self._tables.change(channel, Table) as change:
                change.events += change.table.tick(change.now)
        except StoreError:
            raise
        except Exception:
            log.exception("Table %s: its deadline failed, and is put off", channel)
            await self._tables.db.write(rows.set_deadline(channel, self._tables.now() + _BROKEN_SECONDS))
