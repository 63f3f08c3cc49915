"""Catches each channel up with its table: post the journal past a stored cursor, then redraw the card.

A catch-up is safe to run at any time, and holds no lock while it talks to Discord. Moves made during one
are shown together by the next.
"""

import asyncio
import logging
import math
from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass

import discord

import bot.screens.drowning
import bot.screens.light_d20  # noqa: F401  Each game registers its screens.
from bot.delivery import posts, replies
from bot.delivery.outlet import Outlet, Parked
from bot.rules.refusal import Refusal
from bot.screens import present
from bot.screens.layout import Screen
from bot.store import journal
from bot.store.files import StoreError
from bot.tables.base import Change, Closed, T, Table
from bot.tables.service import CACHED, Tables

log = logging.getLogger(__name__)

_RETRY_SECONDS = (0.5, 6, 15, 60, 300, 900)
_STOP_SECONDS = 5


@dataclass(slots=True)
class _Channel:
    id: int
    outlet: Outlet
    mark: journal.Mark
    drawn: Screen | None = None
    unsure: bool = True
    """A restart or a failure may have left a message sent and not recorded."""
    rewrites: int = -1
    """The table's count of rewrites, when its old messages were last put right."""
    reacting: tuple[int, asyncio.Task[None]] | None = None


class Courier:
    def __init__(self, client: discord.Client, tables: Tables) -> None:
        self._client, self._tables, self._db = client, tables, tables.db
        self._channels: OrderedDict[int, _Channel] = OrderedDict()
        self._workers: dict[int, asyncio.Task[None]] = {}
        self._behind: set[int] = set()
        self._parked: set[int] = set()
        self._announcing: dict[tuple[int, int], asyncio.Task[int | None]] = {}
        tables.listeners.append(lambda change: self.wake(change.table.channel))

    async def start(self) -> None:
        for channel in await journal.behind(self._db):
            self.wake(channel)

    async def stop(self) -> None:
        if self._workers:
            await asyncio.wait(self._workers.values(), timeout=_STOP_SECONDS)
        tasks = [
            *self._workers.values(),
            *(each.reacting[1] for each in self._channels.values() if each.reacting),
        ]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def wake(self, channel: int) -> None:
        self._behind.add(channel)
        if channel not in self._workers and channel not in self._parked:
            self._workers[channel] = asyncio.create_task(self._work(channel))

    def drop(self, channel: int) -> None:
        """Forget a channel whose table has been deleted."""
        self._channels.pop(channel, None)
        self._parked.discard(channel)

    def unpark(self, interaction: discord.Interaction) -> None:
        """Try a parked channel again once a press shows that the bot may post there."""
        channel = interaction.channel_id
        if channel in self._parked and not replies.lacking(interaction, replies.TO_POST):
            self._parked.discard(channel)
            self.wake(channel)

    async def announce(self, interaction: discord.Interaction, change: Change[T]) -> None:
        """Answer in public with the first message of a change just made, in place of posting that."""
        table, first = change.table, change.table.entries - len(change.events) + 1
        entries = [
            journal.Row(seq, 0, event.model_dump_json(), None)
            for seq, event in enumerate(change.events, first)
        ]
        message = next(posts.messages(entries))
        answer = asyncio.create_task(
            replies.announce(interaction, present.card(table) if message.is_card else message.screen)
        )
        self._announcing[table.channel, first] = answer
        await answer

    async def mark(self, channel: int) -> journal.Mark:
        known = self._channels.get(channel)
        return known.mark if known else await journal.mark(self._db, channel)

    async def _work(self, channel: int) -> None:
        failures = 0
        try:
            while channel in self._behind:
                self._behind.discard(channel)
                try:
                    await self._catch_up(await self._channel(channel))
                    failures = 0
                except (*replies.FAILURES, StoreError) as error:
                    log.log(
                        replies.level(error), "Table %s: delivery will be tried again (%s)", channel, error
                    )
                    self._behind.add(channel)
                    if known := self._channels.get(channel):
                        known.unsure, known.drawn = True, None
                    await asyncio.sleep(_RETRY_SECONDS[min(failures, len(_RETRY_SECONDS) - 1)])
                    failures += 1
        except Parked as why:
            log.warning("Table %s: parked until someone presses (%s)", channel, why)
            await self.park(channel, why.gone)
        except Exception:
            log.exception("Table %s: delivery failed", channel)
        finally:
            del self._workers[channel]

    async def _channel(self, channel: int) -> _Channel:
        if channel not in self._channels:
            self._channels[channel] = _Channel(
                channel, Outlet(self._client, channel), await self.mark(channel)
            )
        self._channels.move_to_end(channel)
        if len(self._channels) > CACHED and next(iter(self._channels)) not in self._workers:
            self._channels.popitem(last=False)
        return self._channels[channel]

    async def _catch_up(self, channel: _Channel) -> None:
        table, mark = await self._tables.find(channel.id), channel.mark
        if table is None:
            return
        revision, entries, rewrites, parked = table.revision, table.entries, table.rewrites, table.parked
        live = None if table.closed else present.card(table)
        unread = (
            await journal.between(self._db, channel.id, mark.cursor + 1, entries)
            if entries > mark.cursor
            else []
        )
        messages = list(posts.messages(unread))
        newest = next((message for message in reversed(messages) if message.is_card), None)
        for message in messages:
            if message.is_card:
                sent = await self._new_card(
                    channel, message.seqs[0], live if live and message is newest else message.screen
                )
            else:
                sent = await self._post(channel, message)
            mark.cursor = message.seqs[-1]
            told = (journal.told(channel.id, seq, sent) for seq in message.seqs)
            await self._db.write(journal.save_mark(channel.id, mark), *told)
            for user, text in message.letters:
                await channel.outlet.write_to(user, text)
        if live and (parked or live != channel.drawn):
            await self._redraw(channel, live, revision)
        if rewrites and rewrites != channel.rewrites:
            await self._retell(channel)
        channel.rewrites, mark.revision, channel.unsure = rewrites, revision, False
        self._db.write_later(journal.save_mark(channel.id, mark))
        if parked:
            await self._set_parked(channel.id, False)

    async def _new_card(self, channel: _Channel, seq: int, screen: Screen) -> int:
        mark = channel.mark
        if mark.card and mark.card_seq:
            for old in posts.messages(
                await journal.between(self._db, channel.id, mark.card_seq, mark.card_seq)
            ):
                if old.screen != channel.drawn:
                    await channel.outlet.edit(mark.card, old.screen, channel.drawn)
                    channel.drawn = old.screen
        announced = await self._announced(channel.id, seq)
        if announced:
            mark.card, channel.drawn = announced, None
        else:
            self._shown(channel, await channel.outlet.send(screen, f"-{seq:x}"), screen)
            if channel.unsure:
                channel.drawn = None  # The nonce may have brought back an earlier drawing.
        mark.card_seq = seq
        assert mark.card is not None
        return mark.card

    async def _announced(self, channel: int, seq: int) -> int | None:
        if answer := self._announcing.pop((channel, seq), None):
            with suppress(*replies.FAILURES):
                return await answer
        return None

    async def _post(self, channel: _Channel, message: posts.Message) -> int:
        seq = message.seqs[0]
        return (
            await self._announced(channel.id, seq)
            or (await channel.outlet.send(message.screen, f"-{seq:x}")).id
        )

    async def _set_parked(self, channel: int, parked: bool, gone: bool = False) -> None:
        """A table's clock stands still while its players can't be told anything."""
        async with self._tables.change(channel, Table) as change:
            change.table.parked = parked
            change.table.restart_clock(change.now)
            if gone and not change.table.closed:
                change.close(Closed(why="gone"))

    async def park(self, channel: int, gone: bool) -> None:
        with suppress(Refusal, StoreError):
            if await self._tables.find(channel):
                self._parked.add(channel)
                await self._set_parked(channel, True, gone)

    async def _redraw(self, channel: _Channel, screen: Screen, revision: int) -> None:
        mark = channel.mark
        message = await channel.outlet.edit(mark.card, screen, channel.drawn) if mark.card else None
        if message is None:
            message = await channel.outlet.replace(mark.card, screen, f"+{revision:x}")
            mark.card = message.id
            told = journal.told(channel.id, mark.card_seq or 0, message.id)
            await self._db.write(told, journal.save_mark(channel.id, mark))
        self._shown(channel, message, screen)

    def _shown(self, channel: _Channel, message: discord.Message, screen: Screen) -> None:
        channel.mark.card, channel.drawn = message.id, screen
        if channel.reacting and channel.reacting[0] != message.id:
            channel.reacting[1].cancel()
            channel.reacting = None
        if screen.reactions and channel.reacting is None:
            # Discord takes about four seconds over fifteen reactions, and the story must not wait for them.
            channel.reacting = (
                message.id,
                asyncio.create_task(channel.outlet.react(message, screen.reactions)),
            )

    async def _retell(self, channel: _Channel) -> None:
        """Edit the messages whose events have been rewritten."""
        for message, rewrites in await journal.stale(self._db, channel.id):
            if message != channel.mark.card:
                for told in posts.messages(await journal.told_by(self._db, channel.id, message), math.inf):
                    await channel.outlet.edit(message, told.screen)
            await self._db.write(journal.retold(channel.id, message, rewrites))
