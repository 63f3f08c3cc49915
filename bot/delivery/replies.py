"""Answering an interaction. These calls are outside Discord's global rate limit."""

import logging

import aiohttp
import discord

from bot.delivery import views
from bot.screens.layout import Form, Screen

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
"""Every way in which a call to Discord can fail. `TimeoutError` is an `OSError`."""


def level(error: Exception) -> int:
    """A payload that Discord calls malformed is a bug. Any other failure is weather."""
    return logging.ERROR if getattr(error, "code", None) == 50035 else logging.WARNING


NOBODY = discord.AllowedMentions.none()

TO_POST = {"view_channel": "View Channel", "send_messages": "Send Messages", "attach_files": "Attach Files"}
TO_REACT = {"add_reactions": "Add Reactions", "read_message_history": "Read Message History"}


def lacking(interaction: discord.Interaction, needs: dict[str, str]) -> list[str]:
    """The names of the permissions that the bot needs and doesn't have in this channel."""
    if "send_messages" in needs and isinstance(interaction.channel, discord.Thread):
        needs = {**needs, "send_messages_in_threads": "Send Messages in Threads"}
        del needs["send_messages"]
    return [name for flag, name in needs.items() if not getattr(interaction.app_permissions, flag)]


def on_panel(interaction: discord.Interaction) -> bool:
    message = interaction.message
    return message is not None and message.flags.ephemeral and message.flags.components_v2


async def show(interaction: discord.Interaction, screen: Screen) -> int | None:
    """Answer privately, in place if the press was on a panel. Return the panel's id."""
    view, files = views.view(screen), await views.files(screen)
    if interaction.message and on_panel(interaction):
        await interaction.response.edit_message(view=view, attachments=files, allowed_mentions=NOBODY)
        return interaction.message.id
    sent = await interaction.response.send_message(
        view=view, files=files, ephemeral=True, allowed_mentions=NOBODY
    )
    return sent.message_id


async def announce(interaction: discord.Interaction, screen: Screen, *, private: bool = False) -> int | None:
    """Answer with a new message, or in place of the spinner, and return the message's id."""
    view, files, mentions = views.view(screen), await views.files(screen), views.mentions(screen)
    if interaction.response.is_done():
        edit = interaction.edit_original_response
        return (await edit(view=view, attachments=files, allowed_mentions=mentions)).id
    sent = await interaction.response.send_message(
        view=view, files=files, allowed_mentions=mentions, ephemeral=private
    )
    return sent.message_id


async def whisper(interaction: discord.Interaction, text: str) -> None:
    send = interaction.followup.send if interaction.response.is_done() else interaction.response.send_message
    await send(text, ephemeral=True, allowed_mentions=NOBODY)


async def ask(interaction: discord.Interaction, form: Form) -> None:
    await interaction.response.send_modal(views.modal(form))
