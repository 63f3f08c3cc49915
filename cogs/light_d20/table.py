"""Opening a Light d20 table, and `/light-d20 table`."""

import discord
from discord import app_commands

from bot.delivery import replies
from bot.rules.refusal import Refusal
from bot.screens.layout import MOST_OPTIONS, Colour, screen
from bot.screens.light_d20 import cards, forms
from bot.screens.text import count, listed
from bot.tables import preferences, striking
from bot.tables.base import Person
from bot.tables.light_d20 import seating
from bot.tables.light_d20.table import MOST_REMINDER_MINUTES, LightTable
from bot.text import clip
from cogs.base import answers, channel_of, person, pressed
from cogs.light_d20.base import ROOT, Part, subgroup

GROUP = subgroup("table", "Seats and moderation")


class TablePart(Part):
    @ROOT.command(name="open", description="Open a table here, with you as its referee")
    @answers
    async def open_table(self, interaction: discord.Interaction) -> None:
        if missing := replies.lacking(interaction, replies.TO_POST):
            raise Refusal(f"I can't run a table here. Ask a moderator to give me {listed(missing)}.")
        wants = await preferences.load(self.tables.db, interaction.user.id)
        table = LightTable(channel=channel_of(interaction), guild=interaction.guild_id or 0)
        async with self.tables.open(table) as change:
            seating.gather(change, person(interaction), wants)
        await self.desk.courier.announce(interaction, change)

    @ROOT.command(description="See the party or the fight, with its buttons")
    @answers
    async def status(self, interaction: discord.Interaction) -> None:
        await replies.show(interaction, cards.status(await self.table(interaction)))

    @GROUP.command(description="Give up your seat and character")
    @answers
    async def leave(self, interaction: discord.Interaction) -> None:
        table = await self.table(interaction)
        seating.seat_of(table, person(interaction))
        await replies.show(interaction, forms.leaving(table))

    @pressed("d20-leave")
    async def leave_now(self, interaction: discord.Interaction, token: str) -> None:
        async with self.quietly(interaction, token) as move:
            seating.leave(move.change, move.person)
        await replies.show(interaction, screen(Colour.PLAIN, "You have left the table."))

    @GROUP.command(name="end", description="End the table for good (referee or moderator)")
    @answers
    async def end_table(self, interaction: discord.Interaction) -> None:
        table = await self.table(interaction)
        seating.require_charge(table, person(interaction))
        await replies.show(interaction, forms.ending(table))

    @pressed("d20-end")
    async def end_now(self, interaction: discord.Interaction, token: str) -> None:
        async with self.quietly(interaction, token) as move:
            seating.end(move.change, move.person)
        await replies.show(interaction, screen(Colour.PLAIN, "The table is ended."))

    @GROUP.command(description="Remove a player (referee or moderator)")
    @app_commands.describe(player="Who must go")
    @answers
    async def kick(self, interaction: discord.Interaction, player: discord.User) -> None:
        async with self.moving(interaction) as move:
            seating.kick(move.change, move.person, player.id)

    @GROUP.command(name="hand-over", description="Name a new referee (referee or moderator)")
    @app_commands.describe(to="The new referee")
    @answers
    async def hand_over(self, interaction: discord.Interaction, to: discord.Member) -> None:
        if to.bot or not (interaction.channel and interaction.channel.permissions_for(to).view_channel):
            raise Refusal("The referee must be a person who can see this channel.")
        wants = await preferences.load(self.tables.db, to.id)
        async with self.moving(interaction) as move:
            seating.hand_over(move.change, move.person, Person(to.id, to.display_name), wants)

    @GROUP.command(description="Set when a slow turn gets a reminder (referee or moderator)")
    @app_commands.describe(minutes="0 for never")
    @answers
    async def reminder(
        self, interaction: discord.Interaction, minutes: app_commands.Range[int, 0, MOST_REMINDER_MINUTES]
    ) -> None:
        async with self.quietly(interaction) as move:
            seating.set_reminder(move.change, move.person, minutes)
        told = f"A turn gets one reminder, after {count(minutes, 'minute')}."
        await self.say(interaction, told if minutes else "Turns get no reminder.")

    @GROUP.command(description="Strike out offensive text (referee or moderator)")
    @app_commands.describe(text="A few of its words")
    @answers
    async def strike(self, interaction: discord.Interaction, text: app_commands.Range[str, 1, 400]) -> None:
        async with self.quietly(interaction) as move:
            seating.require_charge(move.table, move.person)
            await striking.strike(self.tables.db, move.change, text, move.person)
        await self.say(interaction, "Struck out, here and in every message that showed it.")

    @strike.autocomplete("text")
    async def texts(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        table = await self.tables.find(channel_of(interaction))
        if (
            not isinstance(table, LightTable)
            or table.closed
            or not seating.in_charge(table, person(interaction))
        ):
            return []
        texts = (await striking.candidates(self.tables.db, table, typed))[:MOST_OPTIONS]
        return [app_commands.Choice(name=clip(text, 100), value=striking.handle(text)) for text in texts]
