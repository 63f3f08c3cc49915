"""The buttons that concern the table and not a turn: the lobby's, the final card's and the confirmations."""

from functools import partial

import discord

from bot.delivery import replies
from bot.rules.drowning import seats
from bot.screens.drowning import confirm
from bot.tables.drowning import actions, hosting
from cogs.base import pressed
from cogs.seated import SeatedCog


class LobbyCog(SeatedCog):
    @pressed("join")
    async def join_button(self, interaction: discord.Interaction, token: str) -> None:
        await self.join(interaction, token)

    @pressed("lead")
    async def lead(self, interaction: discord.Interaction, token: str) -> None:
        table, _ = await self.move(interaction, token, seats.claim_lead)
        await self.show_turn(interaction, table, "You choose the first direction.")

    @pressed("hostile")
    async def hostile(self, interaction: discord.Interaction, token: str, state: str) -> None:
        await self.act(interaction, token, partial(hosting.allow_hostile, allowed=state == "on"))
        await self.say(interaction, f"Hostile magic is {state}.")

    @pressed("start")
    async def start(self, interaction: discord.Interaction, token: str) -> None:
        await self.show_turn(interaction, await self.act(interaction, token, hosting.start))

    @pressed("again")
    async def again(self, interaction: discord.Interaction, token: str, dungeon: str) -> None:
        table, _ = await self.move(interaction, token, partial(seats.play_again, after=int(dungeon)))
        await self.show_turn(interaction, table)

    @pressed("stand-in")
    async def stand_in(self, interaction: discord.Interaction, user: str) -> None:
        await self.show_turn(
            interaction, await self.act(interaction, None, partial(actions.stand_in, user=int(user)))
        )

    @pressed("reactions")
    async def reactions(self, interaction: discord.Interaction) -> None:
        await self.act(interaction, None, actions.want_reactions)
        await self.say(
            interaction, "The trait emoji are going on the card, and stay for as long as they are used."
        )

    @pressed("resume")
    async def resume(self, interaction: discord.Interaction, token: str) -> None:
        await self.show_turn(interaction, await self.act(interaction, token, hosting.resume))

    @pressed("last-room")
    async def last_room(self, interaction: discord.Interaction, token: str, step: str) -> None:
        if step == "ask":
            await replies.show(interaction, confirm.shortening(await self.table(interaction, token)))
        else:
            await self.show_turn(interaction, await self.act(interaction, token, hosting.last_room))
