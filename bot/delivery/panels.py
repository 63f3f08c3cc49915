"""Refreshes each player's newest private panel, for as long as its token lasts."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass

import discord

from bot.delivery import replies, views
from bot.rules.refusal import Refusal
from bot.screens.layout import Screen
from bot.store.files import StoreError
from bot.tables.base import Change, Table
from bot.tables.service import Tables

log = logging.getLogger(__name__)

_TOKEN_SECONDS = 14.5 * 60
_PATIENCE_SECONDS = 1.0

Redraw = Callable[[Table], Screen | None]
"""Returns None to leave the panel alone."""


@dataclass(slots=True)
class _Panel:
    interaction: discord.Interaction
    message: int | None
    expires: float
    shown: Screen
    revision: int
    redraw: Redraw
    task: asyncio.Task[None] | None = None


class Panels:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._watched: OrderedDict[int, dict[int, _Panel]] = OrderedDict()
        tables.listeners.append(self._notice)

    async def release(self, interaction: discord.Interaction) -> None:
        """Stop refreshing a panel that was pressed, so that no late edit lands on top of the answer."""
        panels = self._watched.get(interaction.channel_id or 0, {})
        panel = panels.get(interaction.user.id)
        if panel and interaction.message and interaction.message.id == panel.message:
            del panels[interaction.user.id]
            if panel.task and not panel.task.done():
                await asyncio.wait([panel.task], timeout=_PATIENCE_SECONDS)
                panel.task.cancel()

    async def show(
        self, interaction: discord.Interaction, table: Table, screen: Screen, redraw: Redraw
    ) -> None:
        channel, revision, now = table.channel, table.revision, self._tables.now()
        message = await replies.show(interaction, screen)
        panel = _Panel(interaction, message, now + _TOKEN_SECONDS, screen, revision, redraw)
        self._watched.setdefault(channel, {})[interaction.user.id] = panel
        self._watched.move_to_end(channel)
        while all(old.expires < now for old in next(iter(self._watched.values())).values()):
            self._watched.popitem(last=False)
        self._start(channel, panel)  # Someone else may have moved while the answer was on its way.

    def _notice(self, change: Change[Table]) -> None:
        table = change.table
        for panel in self._watched.get(table.channel, {}).values():
            self._start(table.channel, panel)

    def _start(self, channel: int, panel: _Panel) -> None:
        if panel.task is None or panel.task.done():
            panel.task = asyncio.create_task(self._refresh(channel, panel))

    def _current(self, channel: int, panel: _Panel) -> bool:
        watched = self._watched.get(channel, {}).get(panel.interaction.user.id)
        return watched is panel and self._tables.now() < panel.expires

    async def _refresh(self, channel: int, panel: _Panel) -> None:
        try:
            while self._current(channel, panel):
                table = await self._tables.find(channel)
                if table is None or table.revision == panel.revision:
                    return
                panel.revision, screen = table.revision, panel.redraw(table)
                if screen and screen != panel.shown and self._current(channel, panel):
                    await panel.interaction.edit_original_response(
                        view=views.view(screen),
                        attachments=await views.files(screen),
                        allowed_mentions=replies.NOBODY,
                    )
                    panel.shown = screen
        except (*replies.FAILURES, StoreError, Refusal) as error:
            log.log(replies.level(error), "Table %s: a panel stops refreshing (%s)", channel, error)
            panel.expires = 0
        except Exception:
            log.exception("Table %s: a panel could not be drawn", channel)

    async def stop(self) -> None:
        tasks = [panel.task for panels in self._watched.values() for panel in panels.values() if panel.task]
        self._watched.clear()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
