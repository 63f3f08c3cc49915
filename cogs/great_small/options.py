"""`/great-small options`: show or change a channel's options."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.delivery.interactions import replies
from bot.rules.great_small import falling
from bot.rules.great_small.options import DiceSet, Method
from bot.screens.great_small import options as option_screens
from cogs.framework.inputs import channel_of, person
from cogs.great_small.base import DICE_SETS, GAME, GROUP, MOST_FEET, GreatSmallBase

_METHODS = [Choice(name=method.title(), value=method.value) for method in Method]


class OptionCommands(GreatSmallBase):
    @GROUP.command(description="See or change this channel's falling method, threshold and dice")
    @app_commands.describe(
        method="Compounded damage, or a save against death from a threshold",
        threshold="The height in feet from which the threshold method calls for a save",
        dice="Zocchi dice, or standard dice in their place",
    )
    @app_commands.choices(method=_METHODS, dice=DICE_SETS)
    async def options(
        self,
        interaction: discord.Interaction,
        method: str = "",
        threshold: Range[int, falling.STEP_FEET, MOST_FEET] | None = None,
        dice: str = "",
    ) -> None:
        old = await self.channel_options(interaction)
        new = old.changed(Method(method) if method else None, threshold, DiceSet(dice) if dice else None)
        if new == old:
            await replies.show(interaction, option_screens.current(old))
            return
        guild = interaction.guild_id or 0
        await self.services.options.update(channel_of(interaction), guild, GAME, new.differences_from(old))
        await replies.announce(interaction, option_screens.changed(old, new, person(interaction).name_words))
