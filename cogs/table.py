"""`/table`, and the buttons of the lobby and the final card."""

from functools import partial

import discord
from discord import app_commands

from bot.delivery import replies
from bot.rules.drowning import seats
from bot.rules.drowning.content import content
from bot.rules.drowning.state import Phase
from bot.rules.refusal import Refusal
from bot.screens.drowning import cards, confirm
from bot.screens.layout import MOST_OPTIONS, Colour, screen
from bot.screens.text import clip, listed, plain
from bot.tables import striking
from bot.tables.drowning import actions
from bot.tables.drowning.table import DrowningTable
from cogs.base import answers, channel_of, person, pressed
from cogs.seated import SeatedCog, in_servers

_SETTINGS = [app_commands.Choice(name=setting.name, value=key) for key, setting in content().settings.items()]


class TableCog(SeatedCog):
    group = in_servers(app_commands.Group(name="table", description="Run a game of Drowning and Falling"))

    @group.command(name="open", description="Open a table in this channel, with you as its host")
    @app_commands.describe(
        cards="Cards in all: 24 take about an hour and a half",
        setting="Where the dungeon is",
        hostile_magic="Whether players may turn magic on each other",
    )
    @app_commands.choices(setting=_SETTINGS)
    @answers
    async def open(
        self,
        interaction: discord.Interaction,
        cards: app_commands.Range[int, 6, 52] = 24,
        setting: str = "dungeon",
        hostile_magic: bool = True,
    ) -> None:
        lacks = replies.lacking(interaction, replies.TO_REACT)
        if missing := replies.lacking(interaction, replies.TO_POST):
            raise Refusal(f"I can't run a table here. Ask a moderator to give me {listed(missing + lacks)}.")
        table = actions.new_table(
            channel_of(interaction),
            interaction.guild_id or 0,
            cards=cards,
            setting=setting,
            lacks=lacks,
            hostile=hostile_magic,
        )
        async with self.tables.open(table) as change:
            actions.gather(change, person(interaction))
        await self.desk.courier.announce(interaction, table)

    @group.command(description="See the party, the map and who is awaited")
    @answers
    async def status(self, interaction: discord.Interaction) -> None:
        await replies.show(interaction, cards.status(await self.table(interaction)))

    @group.command(description="Give up your seat")
    @answers
    async def leave(self, interaction: discord.Interaction) -> None:
        table = await self.table(interaction)
        actions.seat_of(table, person(interaction))
        if table.game.phase is Phase.PLAYING:
            await replies.show(interaction, confirm.leaving(table))
        else:
            await self.leave_now(interaction, table.token)

    @pressed("leave")
    async def leave_now(self, interaction: discord.Interaction, token: str) -> None:
        await self.act(interaction, token, actions.leave)
        await replies.show(interaction, screen(Colour.PLAIN, "You have left the table."))

    @group.command(description="Pause the table, or resume it (host or moderator)")
    @answers
    async def pause(self, interaction: discord.Interaction) -> None:
        table = await self.act(interaction, None, actions.pause)
        await self.say(interaction, "Paused. The same command resumes." if table.paused else "Resumed.")

    @pressed("resume")
    async def resume(self, interaction: discord.Interaction, token: str) -> None:
        await self.show_turn(interaction, await self.act(interaction, token, actions.resume))

    @group.command(description="Remove a player from the table (host or moderator)")
    @app_commands.describe(player="Who must go")
    @answers
    async def kick(self, interaction: discord.Interaction, player: discord.User) -> None:
        await self.act(interaction, None, partial(actions.kick, user=player.id))
        await self.say(interaction, f"{plain(player.display_name)} is removed, and can't rejoin this table.")

    @group.command(description="End the table for good (host or moderator)")
    @answers
    async def end(self, interaction: discord.Interaction) -> None:
        table = await self.table(interaction)
        actions.require_host(table, person(interaction), "end the table")
        if table.game.phase is Phase.PLAYING:
            await replies.show(interaction, confirm.ending(table))
        else:
            await self.end_now(interaction, table.token)

    @pressed("end")
    async def end_now(self, interaction: discord.Interaction, token: str) -> None:
        await self.act(interaction, token, actions.end)
        await replies.show(interaction, screen(Colour.PLAIN, "The table is ended."))

    @group.command(description="Strike out a player's offensive text everywhere (host or moderator)")
    @app_commands.describe(text="Type a few of its words, and choose it from the list")
    @answers
    async def strike(self, interaction: discord.Interaction, text: app_commands.Range[str, 1, 400]) -> None:
        async with self.tables.change(channel_of(interaction), DrowningTable) as change:
            actions.require_host(change.table, person(interaction), "strike out text")
            await striking.strike(self.tables.db, change, text, interaction.user.display_name)
        await self.say(interaction, "Struck out, here and in every message that showed it.")

    @strike.autocomplete("text")
    async def texts(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        table = await self.tables.find(channel_of(interaction))
        if not isinstance(table, DrowningTable) or not actions.is_host(table, person(interaction)):
            return []
        texts = (await striking.candidates(self.tables.db, table, typed))[:MOST_OPTIONS]
        return [app_commands.Choice(name=clip(text, 100), value=striking.handle(text)) for text in texts]

    @pressed("join")
    async def join(self, interaction: discord.Interaction, token: str) -> None:
        await self.show_turn(interaction, await self.act(interaction, token, actions.join))

    @pressed("lead")
    async def lead(self, interaction: discord.Interaction, token: str) -> None:
        table, _ = await self.move(interaction, token, seats.claim_lead)
        await self.show_turn(interaction, table, "You choose the first direction.")

    @pressed("hostile")
    async def hostile(self, interaction: discord.Interaction, token: str, state: str) -> None:
        await self.act(interaction, token, partial(actions.allow_hostile, allowed=state == "on"))
        await self.say(interaction, f"Hostile magic is {state}.")

    @pressed("start")
    async def start(self, interaction: discord.Interaction, token: str) -> None:
        await self.show_turn(interaction, await self.act(interaction, token, actions.start))

    @pressed("again")
    async def again(self, interaction: discord.Interaction, token: str, dungeon: str) -> None:
        table, _ = await self.move(interaction, token, partial(seats.play_again, after=int(dungeon)))
        await self.show_turn(interaction, table)

    @pressed("stand-in")
    async def stand_in(self, interaction: discord.Interaction, user: str) -> None:
        await self.show_turn(
            interaction, await self.act(interaction, None, partial(actions.stand_in, user=int(user)))
        )
