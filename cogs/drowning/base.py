"""What the cogs of Drowning and Falling share: reading the table, making a move and showing the panel."""

from collections.abc import Callable, Sequence
from functools import partial

import discord

from bot.delivery import permissions
from bot.delivery.interactions import replies
from bot.dice.parsing.parser import Saved
from bot.rules.drowning.dungeon import hands
from bot.rules.drowning.play import Move
from bot.rules.drowning.state import PostIt, Seat
from bot.rules.refusal import NotAllowed, Refusal, Stale
from bot.screens.drowning import routes
from bot.screens.drowning.panel import character_pages, recap, turn_panel
from bot.screens.drowning.public import waiting_for
from bot.screens.drowning.questions.question import Question, question_for
from bot.screens.layout import Block, Form
from bot.screens.markdown import lines
from bot.screens.shared import invitations
from bot.tables.core.table import Person, TableChange
from bot.tables.drowning import actions
from bot.tables.drowning.table import DrowningTable
from bot.tables.shared import player_settings
from cogs.dice.options import place_of
from cogs.framework.cog import Cog
from cogs.framework.inputs import channel_of, component_id, person, unsent_text

Deed = Callable[[TableChange[DrowningTable], Person], object]

_NOTICE = "notice"
"""The key, in an interaction's `extras`, of a line for the top of whatever private answer it gets."""


def _with_notice(interaction: discord.Interaction, text: str = "") -> str:
    return lines(interaction.extras.pop(_NOTICE, ""), text)


class DrowningCog(Cog):
    PLAYS_AT_A_TABLE = True

    async def table(self, interaction: discord.Interaction, token: str | None = None) -> DrowningTable:
        return await self.tables.read(channel_of(interaction), DrowningTable, token)

    async def look_in(
        self, interaction: discord.Interaction, token: str | None = None, working_ahead: bool | None = None
    ) -> DrowningTable:
        """Read the table, and note that the player is opening a private page."""
        table = await self.table(interaction, token)
        pressed = bool(component_id(interaction))
        if actions.must_note_panel(table, person(interaction), working_ahead, pressed):
            opening = partial(actions.open_panel, working_ahead=working_ahead, pressed=pressed)
            table = await self.act(interaction, token, opening)
        return table

    async def note_writing(self, interaction: discord.Interaction) -> None:
        """Note that the player is about to write in a form."""
        if not (await self.table(interaction)).uses_stage:
            await self.look_in(interaction)
            return
        async with self.tables.change(channel_of(interaction), DrowningTable) as change:
            actions.open_form(change, person(interaction), replies.on_public_message(interaction))

    async def show_form(self, interaction: discord.Interaction, form: Form) -> None:
        await self.note_writing(interaction)
        await replies.open_form(interaction, form)

    async def seat(
        self, interaction: discord.Interaction, token: str | None = None
    ) -> tuple[DrowningTable, Seat]:
        table = await self.look_in(interaction, token)
        return table, actions.seat_of(table, person(interaction))

    async def postit(
        self, interaction: discord.Interaction, route: routes.PostItRoute
    ) -> tuple[DrowningTable, Seat, PostIt]:
        table, seat = await self.seat(interaction, route.token)
        return table, seat, hands.find(table.game, seat, route.postit)

    async def question(self, interaction: discord.Interaction, token: str, key: str) -> Question:
        table, _ = await self.seat(interaction, token)
        return question_for(table, actions.duty_of(table, person(interaction), key))

    async def act(self, interaction: discord.Interaction, token: str | None, deed: Deed) -> DrowningTable:
        """Change the table on behalf of whoever pressed, and return it as it was saved."""
        async with self.tables.change(channel_of(interaction), DrowningTable, token) as change:
            change.table.reactions.missing_permissions = permissions.missing_permissions(
                interaction, permissions.TO_REACT
            )
            change.table.pressed_on = "stage" if replies.on_public_message(interaction) else "panel"
            was_away = change.table.is_away(interaction.user.id)
            deed(change, person(interaction))
            if replies.on_panel(interaction):
                actions.open_panel(change, person(interaction), pressed=True)
        if was_away and not change.table.is_away(interaction.user.id):
            interaction.extras[_NOTICE] = "🎭 You have your seat back from the stand-in."
        return change.table

    async def move(
        self, interaction: discord.Interaction, token: str | None, move: Move
    ) -> tuple[DrowningTable, Seat]:
        table = await self.act(interaction, token, lambda change, who: actions.move(change, who, move))
        return table, actions.seat_of(table, person(interaction))

    async def change_privately(
        self, interaction: discord.Interaction, token: str, move: Move
    ) -> tuple[DrowningTable, Seat]:
        table = await self.act(interaction, token, partial(actions.change_privately, move=move))
        return table, actions.seat_of(table, person(interaction))

    async def join(self, interaction: discord.Interaction, token: str | None) -> None:
        wants = await player_settings.preferences_of(self.tables, interaction.user.id)
        async with self.tables.change(channel_of(interaction), DrowningTable, token) as change:
            request = actions.join(change, person(interaction), wants)
        if request:
            await replies.show(interaction, invitations.receipt(change.table, request))
        else:
            await self.show_turn(interaction, change.table, "🪑 You have joined the table.")

    async def missed(self, interaction: discord.Interaction, table: DrowningTable) -> recap.Recap | None:
        seat = table.game.seat_of(interaction.user.id)
        if seat is None:
            return None
        return await self.services.recaps.recap(self.tables, table, seat)

    async def saved_rolls(self, interaction: discord.Interaction, *texts: str) -> Saved | None:
        """The player's saved rolls, for the dice in what they have written."""
        if not any(texts):
            return None
        return await self.services.saved_rolls.active(place_of(interaction))

    async def show_turn(
        self, interaction: discord.Interaction, table: DrowningTable, notice: str = "", key: str | None = None
    ) -> None:
        """Show what the player has missed, and the next thing that they owe or the one with this key."""
        missed = await self.missed(interaction, table)
        seat = table.game.seat_of(interaction.user.id)
        if seat is None:
            await self.say(interaction, lines(notice, waiting_for.sentence(table)))
            return
        duty = next((each for each in table.owed(seat) if each.key == key), None) if key else None
        duty = duty or turn_panel.next_duty(table, seat)
        shown = turn_panel.turn(table, seat, duty, _with_notice(interaction, notice), missed)
        if table.game.is_live:
            watcher = turn_panel.Watcher(table, seat, duty.key if duty else None, missed)
            await self.services.panels.show(interaction, table, shown, watcher)
        else:
            await replies.show(interaction, shown)

    async def show_result(self, interaction: discord.Interaction, table: DrowningTable) -> None:
        """Show what a move did: in public if it was made there at a live game, and else in the panel."""
        if replies.on_public_message(interaction) and table.game.is_live and not table.parked:
            await self.services.delivery.show_move(interaction, table)
        else:
            await self.show_turn(interaction, table)

    async def show_page(
        self, interaction: discord.Interaction, table: DrowningTable, blocks: Sequence[Block]
    ) -> None:
        """Show a page in the panel. A newly opened panel starts with what the player has missed."""
        missed = None if replies.on_panel(interaction) else await self.missed(interaction, table)
        seat = table.game.seat_of(interaction.user.id)
        page = turn_panel.page(table, seat, blocks, _with_notice(interaction))
        shown = missed.above(page) if missed else page
        if seat and table.uses_stage:
            watcher = turn_panel.Watcher(table, seat, key=None, is_page=True)
            await self.services.panels.show(interaction, table, shown, watcher)
        else:
            await replies.show(interaction, shown)

    async def show_sheet(
        self, interaction: discord.Interaction, table: DrowningTable, seat_id: int | None
    ) -> None:
        seat = next((each for each in table.game.seats if each.id == seat_id), table.game.seats[0])
        await self.show_page(
            interaction, table, character_pages.sheet(table, seat, own=seat.user == interaction.user.id)
        )

    async def refuse(self, interaction: discord.Interaction, refusal: Refusal) -> None:
        """Say why, and what is awaited from whom. A panel also moves on to what is current.

        After a missed turn, even a refused press takes the seat back. A refused command does nothing.
        """
        try:
            table = await self.table(interaction)
            if component_id(interaction) and actions.is_marked_absent(table, person(interaction)):
                table = await self.act(interaction, None, actions.mark_present)
        except Refusal:
            await super().refuse(interaction, refusal)
            return
        is_out_of_turn = isinstance(refusal, Stale | NotAllowed)
        text = f"{refusal} {waiting_for.sentence(table)}" if is_out_of_turn else str(refusal)
        notice = lines(text, unsent_text(interaction))
        is_back = replies.on_public_message(interaction) and await self.missed(interaction, table)
        if is_back or (replies.on_panel(interaction) and table.game.seat_of(interaction.user.id)):
            await self.show_turn(interaction, table, notice)
        elif is_out_of_turn and turn_panel.has_room_for(table, interaction.user.id):
            await replies.show(interaction, turn_panel.invitation(table, notice))
        else:
            await self.say(interaction, _with_notice(interaction, text))
