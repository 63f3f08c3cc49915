"""Giving out a haul item by item, as a counter-offer or as a bicker's winner."""

from functools import partial

import discord

from bot.rules.drowning import bicker, engine, treasure
from bot.rules.drowning.play import Answer, Ask
from bot.screens.drowning import loot
from cogs.base import pressed
from cogs.seated import SeatedCog


class TreasureCog(SeatedCog):
    @pressed("share")
    async def share(self, interaction: discord.Interaction, token: str, key: str, given: str) -> None:
        question = await self.question(interaction, token, key)
        await self.show_page(interaction, question.table, loot.sharing(question, given))

    @pressed("shared")
    async def shared(self, interaction: discord.Interaction, token: str, key: str, given: str) -> None:
        question = await self.question(interaction, token, key)
        choice = treasure.OFFER if question.duty.ask is Ask.SPLIT else bicker.ALLOT
        answer = Answer(choice, shares=loot.shares_of(question, given))
        table, _ = await self.move(interaction, token, partial(engine.answer, key=key, answer=answer))
        await self.show_turn(interaction, table)
