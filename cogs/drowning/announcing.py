"""Announcing a game night: reading its time, and asking for a time zone if that needs one."""

import discord
from discord import app_commands
from msgspec import structs

from bot.delivery import threads
from bot.delivery.interactions import replies
from bot.rules.refusal import Refusal
from bot.rules.words import Words
from bot.screens.nights import hosting as screens
from bot.screens.nights import routes
from bot.tables.core.pitch import pitch_by
from bot.tables.nights import hosting, times
from bot.tables.nights.night import GameOptions
from bot.tables.shared import player_settings
from bot.text import clip
from cogs.framework.inputs import channel_of, filled, person
from cogs.framework.services import Services

_EXAMPLES = ("in 2 hours", "tomorrow 8pm", "friday 8pm")
_LONGEST_CHOICE = 100


async def suggest_times(
    services: Services, interaction: discord.Interaction, typed: str
) -> list[app_commands.Choice[str]]:
    """Each reading of what is being typed, or why there is none. Choosing one sends that very moment."""
    if not typed.strip():
        return [app_commands.Choice(name=each, value=each) for each in _EXAMPLES]
    typed = typed[: times.WHEN_LENGTH]
    preferences = await player_settings.preferences_of(services.tables, interaction.user.id)
    now = services.tables.now()
    try:
        moments = await times.readings(typed, preferences.zone, now)
    except times.NeedsZone:
        return [
            app_commands.Choice(
                name=clip(f"{typed} (I will ask for your time zone)", _LONGEST_CHOICE), value=typed
            )
        ]
    except Refusal as refusal:
        return [app_commands.Choice(name=clip(str(refusal).replace("`", "'"), _LONGEST_CHOICE), value=typed)]
    return [
        app_commands.Choice(name=screens.reading(moment, preferences.tzinfo, now), value=f"<t:{moment:.0f}>")
        for moment in moments
    ]


async def read_time(services: Services, interaction: discord.Interaction, typed: str) -> float:
    """Read a time in the person's zone. If their form gives a zone, that is kept for them first."""
    tables = services.tables
    preferences = await player_settings.preferences_of(tables, interaction.user.id)
    if zone := filled(interaction, "zone").strip():
        preferences = preferences.changed(zone, None, None, None)
        await player_settings.set_preferences(tables, interaction.user.id, preferences)
    return await times.read(typed, preferences.zone, tables.now())


async def announce(
    services: Services,
    interaction: discord.Interaction,
    starts: float,
    pitch: Words | None,
    options: GameOptions,
) -> None:
    night = hosting.new_night(
        interaction.id,
        channel_of(interaction),
        interaction.guild_id or 0,
        person(interaction),
        now=services.tables.now(),
        starts=starts,
        pitch=pitch,
        options=options,
        has_threads=threads.may_start(interaction),
    )
    await services.night_runner.announce(interaction, night)
    services.new_table_pings.note_opening(night.guild)


async def announce_as_typed(
    services: Services, interaction: discord.Interaction, game: routes.NewNightForm, when: str, pitch: str
) -> None:
    starts = await read_time(services, interaction, when)
    options = GameOptions(**structs.asdict(game))
    await announce(services, interaction, starts, pitch_by(person(interaction), pitch), options)


async def announce_or_ask_zone(
    services: Services, interaction: discord.Interaction, game: routes.NewNightForm, when: str, pitch: str
) -> None:
    try:
        await announce_as_typed(services, interaction, game, when, pitch)
    except times.NeedsZone:
        await replies.open_form(interaction, screens.zone_form(game, when, pitch))
