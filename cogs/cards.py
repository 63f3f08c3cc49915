"""A player's hand, and the post-it editor."""

from functools import partial

import discord

from bot.delivery import replies
from bot.rules.drowning import hands
from bot.rules.drowning.play import Move
from bot.rules.drowning.terms import Slot
from bot.screens.drowning import postits
from cogs.base import pressed
from cogs.seated import SeatedCog


class CardsCog(SeatedCog):
    @pressed("hand")
    async def hand(self, interaction: discord.Interaction) -> None:
        table, seat = await self.seat(interaction)
        await self.show_page(interaction, table, postits.hand(table, seat))

    @pressed("edit")
    async def edit(self, interaction: discord.Interaction, token: str, postit: str) -> None:
        table, seat = await self.seat(interaction, token)
        await self.show_page(
            interaction, table, postits.editor(table, seat, hands.find(table.game, seat, int(postit)))
        )

    async def _change(self, interaction: discord.Interaction, token: str, postit: str, move: Move) -> None:
        table, seat = await self.move(interaction, token, move)
        # A change can leave this the only playable post-it, and so the chosen one.
        edited = next((each for each in hands.editable(table.game, seat) if each.id == int(postit)), None)
        await self.show_page(
            interaction, table, postits.editor(table, seat, edited) if edited else postits.hand(table, seat)
        )

    @pressed("regroup")
    async def regroup(
        self, interaction: discord.Interaction, token: str, postit: str, slot: str, card: str
    ) -> None:
        chosen = None if card == postits.NO_CARD else card
        await self._change(
            interaction,
            token,
            postit,
            partial(hands.regroup, postit_id=int(postit), slot=Slot(slot), card=chosen),
        )

    @pressed("restyle")
    async def restyle(
        self, interaction: discord.Interaction, token: str, postit: str, slot: str, what: str
    ) -> None:
        await self._change(
            interaction,
            token,
            postit,
            partial(hands.restyle, postit_id=int(postit), slot=Slot(slot), what=what),
        )

    @pressed("rewrite")
    async def rewrite(self, interaction: discord.Interaction, token: str, postit: str) -> None:
        table, seat = await self.seat(interaction, token)
        await replies.ask(interaction, postits.rewrite_form(table, hands.find(table.game, seat, int(postit))))

    @pressed("rewritten")
    async def rewritten(
        self,
        interaction: discord.Interaction,
        token: str,
        postit: str,
        title: str,
        scene: str,
        monster: str = "",
    ) -> None:
        await self._change(
            interaction,
            token,
            postit,
            partial(hands.rewrite, postit_id=int(postit), title=title, scene=scene, monster=monster),
        )
