"""`/turn`, and answering whatever the turn panel asks."""

from functools import partial

import discord
from discord import app_commands

from bot.delivery import replies
from bot.rules.drowning import engine
from bot.rules.drowning.play import Answer
from bot.screens.drowning import panel
from cogs.base import answers, pressed
from cogs.seated import SeatedCog, in_servers


class TurnCog(SeatedCog):
    @app_commands.command(description="Do the next thing that you owe at this table")
    @in_servers
    @answers
    async def turn(self, interaction: discord.Interaction) -> None:
        await self.my_turn(interaction)

    @pressed("turn")
    async def my_turn(self, interaction: discord.Interaction) -> None:
        table, _ = await self.seat(interaction)
        await self.show_turn(interaction, table)

    @pressed("answer")
    async def answer(
        self, interaction: discord.Interaction, token: str, key: str, choice: str = "ok", text: str = ""
    ) -> None:
        """A button, a menu, or a form with the player's own words."""
        table, _ = await self.move(
            interaction, token, partial(engine.answer, key=key, answer=Answer(choice, text))
        )
        await self.show_turn(interaction, table)

    @pressed("write")
    async def write(self, interaction: discord.Interaction, token: str, key: str) -> None:
        await replies.ask(interaction, panel.form(await self.question(interaction, token, key)))
