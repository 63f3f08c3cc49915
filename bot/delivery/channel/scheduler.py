"""Decides when each channel is caught up: after every change, again after a failure, and not while parked.

Moves made during one catch-up are shown together by the next.
"""

import asyncio
import logging
import time
from collections import OrderedDict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

import discord

from bot.delivery import permissions
from bot.delivery.channel import planner
from bot.delivery.channel.catch_up import ChannelCatchUp, target_for
from bot.delivery.channel.client import ChannelClient, Parked
from bot.delivery.channel.executor import Answers, StepExecutor
from bot.delivery.channel.journal_messages import Entry, JournalMessage
from bot.delivery.channel.parking import ShutOut, warning
from bot.delivery.channel.send_keys import SendKeys
from bot.delivery.interactions import replies
from bot.delivery.rate_limits.http_hooks import RateLimits
from bot.delivery.rate_limits.old_edits import OldEditsCapped
from bot.errors import StoreError
from bot.retrying import Backoff, Job
from bot.rules.refusal import Refusal
from bot.screens.layout import Screen
from bot.screens.presenter import Presenters
from bot.store import journal, meta, pings, shelf, snapshots
from bot.tables.core.cache import CACHED
from bot.tables.core.events import Closed
from bot.tables.core.service import Tables, UnreadableTable
from bot.tables.core.table import T, Table, TableChange

log = logging.getLogger(__name__)

_RETRY_SECONDS = (0.5, 6, 15, 60, 300, 900)
"""Once all of these have gone by with no success and no press, the table's clock is stopped."""
_STOP_SECONDS = 5
_ERASURE_RETRY_SECONDS = 24 * 3600
_PARKED_EDITS_SECONDS = 60
"""Each round of edits in a parked channel starts with a refused call, which counts toward a ban."""
_MOST_AT_ONCE = 300
"""Channels that are being caught up. Each holds its table in memory while it waits for the global limit."""


@dataclass
class _Pending:
    """A channel that is being caught up, is waiting to be, or is parked."""

    job: Job
    backoff: Backoff = field(default_factory=lambda: Backoff(*_RETRY_SECONDS))
    parked: bool = False
    shut_out: ShutOut | None = None
    old_edits_resume_at: float = 0
    may_have_unrecorded: bool = False
    """A message may have gone out without being recorded."""
    erasing: bool = False
    """Its messages show words that have been erased, so it is tried daily even while it is parked."""
    answers: Answers = field(default_factory=dict)
    """Those that were given before the channel was loaded."""
    changed_table: Table | None = None
    """Held until the next attempt is over, so that it needn't be parsed again."""

    async def wait_for_attempt(self) -> None:
        if self.job.task:
            await asyncio.wait([self.job.task], timeout=_STOP_SECONDS)


class DeliveryScheduler:
    def __init__(
        self, client: discord.Client, tables: Tables, presenters: Presenters, limits: RateLimits
    ) -> None:
        self._client = client
        self._tables = tables
        self._db = tables.db
        self._presenters = presenters
        self._limits = limits
        self._loaded: OrderedDict[int, ChannelCatchUp] = OrderedDict()
        """A cache, with the least recently used first."""
        self._pending: dict[int, _Pending] = {}
        self._lineage = ""
        self._turns = asyncio.Semaphore(_MOST_AT_ONCE)
        self._redrawing = Job(self._redraw_deadlines)
        tables.listeners.append(self._on_change)
        tables.erasure_listeners.append(self._show_erasure)
        tables.deletion_listeners.append(self._drop)

    async def start(self) -> None:
        self._lineage = await meta.lineage(self._db)
        with_stale_messages = await journal.with_stale_messages(self._db)
        for channel in {*await journal.behind(self._db), *with_stale_messages}:
            if not shelf.is_key(channel):
                pending = self._pending_for(channel)
                pending.may_have_unrecorded = True
                pending.erasing = channel in with_stale_messages
                self.wake(channel)

    async def stop(self) -> None:
        await self._redrawing.stop()
        await asyncio.gather(*(each.wait_for_attempt() for each in self._pending.values()))
        await asyncio.gather(*(each.job.stop() for each in self._pending.values()))
        lives = (each.executor.live for each in self._loaded.values())
        reacting = [live.reaction_task for live in lives if live and live.reaction_task]
        for task in reacting:
            task.cancel()
        await asyncio.gather(*reacting, return_exceptions=True)

    def wake(self, channel: int) -> None:
        """Catch a channel up now, even if it was waiting to be retried."""
        if shelf.is_key(channel):
            return
        pending = self._pending_for(channel)
        if not pending.parked:
            pending.job.run_now()

    def _on_change(self, change: TableChange[Table]) -> None:
        self.wake(change.table.channel)
        pending = self._pending.get(change.table.channel)
        if pending and not pending.parked and not self._turns.locked():  # A long queue would hold too many.
            pending.changed_table = change.table

    def _show_erasure(self, channels: Sequence[int]) -> None:
        """Catch these channels up even if they are parked, since nobody may ever press there again."""
        for channel in channels:
            if not shelf.is_key(channel):
                pending = self._pending_for(channel)
                pending.erasing = True
                pending.job.run_now()

    def redraw_deadlines(self) -> None:
        """After an outage, correct the messages that show a deadline, one at a time so play comes first."""
        self._redrawing.run_now()

    async def _redraw_deadlines(self) -> None:
        for channel, _ in await snapshots.soonest(self._db, limit=-1):
            self.wake(channel)
            await self._pending[channel].wait_for_attempt()

    async def announce(self, interaction: discord.Interaction, change: TableChange[T]) -> None:
        """Answer in public with the first message of a change just made, which then needn't be sent."""
        table = change.table
        first = table.entries - len(change.events) + 1
        drawn = map(self._presenters.tell, change.events)
        entries = [Entry(seq, table.revision, each) for seq, each in enumerate(drawn, first)]
        message = planner.answer_to_command(target_for(table, self._presenters), entries)
        loaded = self._loaded.get(table.channel)
        answers = loaded.executor.answers if loaded else self._pending_for(table.channel).answers
        answers[first] = answer = asyncio.create_task(self._answer(interaction, table.channel, message))
        await answer

    async def _answer(self, interaction: discord.Interaction, channel: int, message: JournalMessage) -> int:
        """Give an answer and record it at once, since the catch-up may not get that far before a restart."""
        tag = SendKeys(channel, self._lineage).answer_tag(message.seqs[0])
        id = await replies.announce_and_identify(interaction, replace(message.screen, tag=tag))
        with suppress(StoreError):  # The move is saved, and the catch-up records the message too.
            await self._db.write(*(journal.set_answer(channel, seq, id) for seq in message.seqs))
        return id

    async def show_move(self, interaction: discord.Interaction, table: Table) -> None:
        """Answer a press on a public message by showing everyone what it did."""
        target = target_for(table, self._presenters)
        catch_up = await self._load(table.channel)
        await catch_up.answer_press(interaction, target)

    def note_message(self, message: discord.Message) -> None:
        """Keep track of what is written under a stage. A mention may have added the bot to a thread."""
        pending = self._pending.get(message.channel.id)
        if pending and pending.parked and self._client.user in message.mentions:
            pending.parked = False
            pending.job.run_now()
        if (loaded := self._loaded.get(message.channel.id)) and not message.flags.ephemeral:
            loaded.newest_message = max(loaded.newest_message, message.id)

    def note_press(self, interaction: discord.Interaction) -> None:
        """Try a failing or parked channel again, since a press shows that Discord is working."""
        channel = interaction.channel_id or 0
        pending = self._pending.get(channel)
        if pending is None:
            return
        too_soon = pending.shut_out and not pending.shut_out.is_worth_retrying(self._tables.now())
        if pending.parked and not too_soon and not permissions.plain_obstacle(interaction):
            pending.parked = False
            self.wake(channel)
        if pending.backoff.failures:
            pending.backoff.reset()
            self.wake(channel)

    async def progress(self, channel: int) -> journal.Progress:
        loaded = self._loaded.get(channel)
        return loaded.executor.progress if loaded else await journal.progress(self._db, channel)

    def live_screen(self, table: Table) -> Screen:
        """What a table's live message shows. If that isn't known, what it is about to show."""
        loaded = self._loaded.get(table.channel)
        shown = loaded.executor.live.shown if loaded and loaded.executor.live else None
        return shown or self._presenters.live_message(table)

    async def park(self, channel: int, gone: bool) -> None:
        """Stop calling Discord about a channel. If the channel is gone, close its table too."""
        with suppress(Refusal, StoreError):
            if await self._tables.find(channel):
                self._pending_for(channel).parked = True
                await self._set_parked(channel, True, gone)

    async def warn_if_shut_out(self, interaction: discord.Interaction) -> None:
        """After an answer, tell the player why the channel shows nothing, unless it now works again."""
        pending = self._pending.get(interaction.channel_id or 0)
        opened_form = interaction.response.type is discord.InteractionResponseType.modal
        if pending and pending.shut_out and not opened_form:
            await pending.wait_for_attempt()
            if pending.parked and pending.shut_out:
                await replies.say_privately(interaction, warning(interaction, pending.shut_out))

    async def _set_parked(self, channel: int, parked: bool, gone: bool = False) -> None:
        """Stop or restart the table's clock, which must not run while its players can't be told anything."""
        async with self._tables.change(channel, Table) as change:
            change.table.parked = parked
            change.table.restart_clock(change.now)
            if gone and not change.table.closed:
                change.close(Closed(why="gone"))

    def _pending_for(self, channel: int) -> _Pending:
        if channel not in self._pending:
            self._pending[channel] = _Pending(Job(partial(self._attempt, channel)))
        return self._pending[channel]

    def _drop(self, channel: int) -> None:
        """Forget a channel whose table has been deleted."""
        self._loaded.pop(channel, None)
        if (pending := self._pending.pop(channel, None)) is None:
            return
        pending.job.cancel_wait()
        if pending.job.task:  # An attempt is under way, and a second must not start beside it.
            self._pending[channel] = _Pending(pending.job)

    async def _load(self, channel: int) -> ChannelCatchUp:
        if channel not in self._loaded:
            stored = await journal.progress(self._db, channel), await pings.sent(self._db, channel)
            if channel not in self._loaded:  # Another task may have got there meanwhile.
                client = ChannelClient(self._client, channel, self._limits.old_edits)
                executor = StepExecutor(
                    client, SendKeys(channel, self._lineage), self._db, self._tables.now, *stored
                )
                if pending := self._pending.get(channel):
                    executor.answers, pending.answers = pending.answers, {}
                allowances = self._limits.allowances
                self._loaded[channel] = ChannelCatchUp(executor, self._tables, self._presenters, allowances)
        self._loaded.move_to_end(channel)
        oldest = self._pending.get(next(iter(self._loaded)))
        if len(self._loaded) > CACHED and not (oldest and oldest.job.task):
            self._loaded.popitem(last=False)
        return self._loaded[channel]

    async def _attempt(self, channel: int) -> float | None:
        """Try to catch a channel up. Return the seconds until the next try, or None if none is needed."""
        pending = self._pending[channel]
        if pending.parked and not pending.erasing:
            return None
        pending.parked = False
        wait = None
        try:
            async with self._turns:
                wait = await self._catch_up(channel, pending)
            pending.backoff.reset()
            pending.shut_out = None
        except (*replies.FAILURES, StoreError) as error:
            log.log(replies.log_level(error), "Table %s: delivery will be retried (%s)", channel, error)
            pending.may_have_unrecorded = True
            if loaded := self._loaded.get(channel):
                loaded.forget_what_is_shown()
            if pending.backoff.failures == len(_RETRY_SECONDS):
                with suppress(Refusal, StoreError):
                    await self._set_parked(channel, True)
            return pending.backoff.count_failure()
        except Parked as why:
            log.warning("Table %s: parked until someone presses (%s)", channel, why)
            pending.may_have_unrecorded = True  # The refused call may have been the one to delete it.
            pending.shut_out = ShutOut(why.code, self._tables.now(), again=pending.shut_out is not None)
            await self.park(channel, why.gone)
            return await self._erase_while_parked(channel, pending) if not why.gone else None
        except Exception:
            log.exception("Table %s: delivery failed", channel)
        finally:
            if not pending.job.is_due:
                pending.changed_table = None
        if wait is None and not (pending.job.is_due or pending.parked or pending.answers):
            del self._pending[channel]
        return wait

    async def _erase_while_parked(self, channel: int, pending: _Pending) -> float | None:
        """Edit erased words out where the bot can't send. Return the seconds until the next try, if any."""
        try:
            if pending.erasing:
                await (await self._load(channel)).edit_without_sending()
                pending.erasing = False
        except OldEditsCapped as cap:
            return max(cap.wait, _PARKED_EDITS_SECONDS)
        except (Parked, Refusal, StoreError, *replies.FAILURES):
            return _ERASURE_RETRY_SECONDS
        return None

    async def _catch_up(self, channel: int, pending: _Pending) -> float | None:
        """Show the table and then edit stale messages. Return the seconds until more can be edited."""
        catch_up = await self._load(channel)
        if pending.may_have_unrecorded:
            await catch_up.recover()
            pending.may_have_unrecorded = False
        try:
            table = await catch_up.run()
        except UnreadableTable:
            table = None  # Its old messages may still have words to lose.
        if table and table.parked and not pending.parked:
            await self._set_parked(channel, False)
        if (wait := pending.old_edits_resume_at - time.monotonic()) > 0:
            return wait
        cap = catch_up.executor.ping_edit_cap
        try:
            if await catch_up.edit_stale_messages(table):
                pending.job.run_now()
        except OldEditsCapped as reached:
            cap = reached
        if cap is None:
            return None
        pending.old_edits_resume_at = time.monotonic() + cap.wait
        return cap.wait
