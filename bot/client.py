"""Wires the parts together into a Discord client."""

import json
import logging
from contextlib import AsyncExitStack
from hashlib import sha256

import discord
from discord.ext import commands

from bot.delivery.courier import Courier
from bot.delivery.panels import Panels
from bot.settings import Settings
from bot.store import meta
from bot.store.database import Database
from bot.tables.service import Tables
from bot.tables.timers import Timers
from cogs.base import Desk
from cogs.cards import CardsCog
from cogs.characters import CharactersCog
from cogs.dice import DiceCog
from cogs.saved_rolls import SavedRollsCog
from cogs.table import TableCog
from cogs.traits import TraitsCog
from cogs.treasure import TreasureCog
from cogs.turn import TurnCog

log = logging.getLogger(__name__)

COGS = (TableCog, TurnCog, CharactersCog, CardsCog, TraitsCog, TreasureCog)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    add_reactions=True,
    read_message_history=True,
)


class DrowningBot(commands.Bot):
    desk: Desk

    def __init__(self, settings: Settings) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True, guild_reactions=True, messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.settings = settings
        self._running = AsyncExitStack()

    async def setup_hook(self) -> None:
        db = await Database.open(self.settings.drowning_db)
        self._running.push_async_callback(db.close)
        tables = Tables(db, now=lambda: discord.utils.utcnow().timestamp())
        self.desk, timers = Desk(tables, Courier(self, tables), Panels(tables)), Timers(tables)
        for part in (self.desk.courier, self.desk.panels, timers):
            self._running.push_async_callback(part.stop)
        for cog in COGS:
            await self.add_cog(cog(self.desk))
        await self.add_cog(dice := DiceCog(self.desk))
        self.tree.add_command(dice.menu)
        await self.add_cog(SavedRollsCog(self.desk))
        await self._sync_commands(db)
        await self.desk.courier.start()
        timers.start()

    async def _sync_commands(self, db: Database) -> None:
        """Sync only if the commands changed, here or at Discord, which limits how often they may."""
        local = self.tree.get_commands()
        digest = sha256(json.dumps([command.to_dict(self.tree) for command in local]).encode()).hexdigest()
        key = f"commands:{self.application_id}"
        synced = await self.tree.fetch_commands() if await meta.get(db, key) == digest else []
        if {command.name for command in synced} == {command.name for command in local}:
            return
        await self.tree.sync()
        await db.write(meta.put(key, digest))
        log.info("Synced %d commands", len(local))

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self.desk.route(interaction)

    async def on_message(self, message: discord.Message) -> None:
        """There are no prefix commands. Looking for one would log an error at every mention."""

    async def close(self) -> None:
        await self._running.aclose()
        await super().close()


def create_bot(settings: Settings | None = None) -> DrowningBot:
    """The bot, not yet started. It needs no token until it is."""
    return DrowningBot(settings or Settings())
