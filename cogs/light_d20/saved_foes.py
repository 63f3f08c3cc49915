"""Preparing foes in private, and bringing saved ones to the table."""

from typing import assert_never

import discord
from discord import app_commands

from bot.delivery.interactions import replies
from bot.rules.light_d20 import typed_input
from bot.rules.light_d20.combat import foes
from bot.rules.light_d20.state import FoeTemplate
from bot.rules.light_d20.vocabulary import MOST_ARMOUR, MOST_POINTS, MOST_STAT, AttackStyle, Stat
from bot.rules.refusal import Stale
from bot.screens.light_d20 import routes, saved_foes
from bot.tables.light_d20.saved_foes import Bestiary
from cogs.framework.cog import handles
from cogs.framework.inputs import channel_of, chosen, filled, person
from cogs.light_d20 import options
from cogs.light_d20.base import LightBase, number_in
from cogs.light_d20.fight import GROUP
from cogs.light_d20.forms import handles_form


def _with_basics(interaction: discord.Interaction, old: FoeTemplate | None) -> FoeTemplate:
    """Read a foe from its main form. Armour, style and the other stats are kept from `old`."""
    dexterity = number_in(interaction, "dexterity", "Dexterity", 0, MOST_STAT)
    return FoeTemplate(
        name=typed_input.name(filled(interaction, "name"), interaction.user.id),
        health=number_in(interaction, "health", "Health", 1, MOST_POINTS),
        stats=(old.stats if old else {}) | {Stat.DEXTERITY: dexterity},
        attack=number_in(interaction, "attack", "The bonus to hit", 0, MOST_STAT, blank=0),
        damage=typed_input.damage(filled(interaction, "damage")),
        armour=old.armour if old else 0,
        style=old.style if old else AttackStyle.MELEE,
    )


def _with_stats(interaction: discord.Interaction, old: FoeTemplate) -> FoeTemplate:
    stats = {Stat.DEXTERITY: old.stats[Stat.DEXTERITY]}
    for stat in saved_foes.OTHER_STATS:
        if (score := typed_input.optional_number(filled(interaction, stat), stat, 0, MOST_STAT)) is not None:
            stats[stat] = score
    armour = number_in(interaction, "armour", "Armour", 0, MOST_ARMOUR, blank=0)
    return old.replaced(stats=stats, armour=armour)


class SavedFoes(LightBase):
    async def _bestiary(self, interaction: discord.Interaction, token: str | None) -> Bestiary:
        return await Bestiary.open(self.tables, channel_of(interaction), person(interaction), token)

    async def _add_by_name(self, interaction: discord.Interaction, bestiary: Bestiary, names: str) -> None:
        async with self.referee_move(interaction) as move:
            move.make(foes.add_bands, foes.parse_bands(bestiary.templates, names))

    @GROUP.command(name="add", description="Referee: add saved foes, or prepare some")
    @app_commands.rename(names="foes")
    @app_commands.describe(names="Like: 3 goblins, ogre")
    async def add_saved(
        self, interaction: discord.Interaction, names: options.SavedFoes | None = None
    ) -> None:
        bestiary = await self._bestiary(interaction, None)
        if names:
            await self._add_by_name(interaction, bestiary, names)
        else:
            await replies.show(interaction, saved_foes.listing(bestiary))

    @handles(routes.SavedFoes)
    async def list_foes(self, interaction: discord.Interaction, route: routes.SavedFoes) -> None:
        bestiary = await self._bestiary(interaction, route.token)
        await replies.show(interaction, saved_foes.listing(bestiary, route.page))

    @handles(routes.SavedFoe)
    async def choose_foe(self, interaction: discord.Interaction, route: routes.SavedFoe) -> None:
        bestiary = await self._bestiary(interaction, route.token)
        await replies.show(interaction, saved_foes.one(bestiary, bestiary.get(int(chosen(interaction)))))

    @handles(routes.OpenFoeForm)
    async def open_foe_form(self, interaction: discord.Interaction, route: routes.OpenFoeForm) -> None:
        bestiary = await self._bestiary(interaction, route.token)
        await self.open_form(interaction, saved_foes.form(bestiary, route.task, route.foe))

    @handles_form(routes.FoeForm, opened_by=routes.OpenFoeForm)
    async def foe_by_form(self, interaction: discord.Interaction, route: routes.FoeForm) -> None:
        bestiary = await self._bestiary(interaction, route.token)
        match route.task:
            case "names":
                await self._add_by_name(interaction, bestiary, filled(interaction, "names"))
                return
            case "new":
                saved = await bestiary.save(_with_basics(interaction, None))
            case "edit":
                changed = _with_basics(interaction, bestiary.own(route.foe).template)
                saved = await bestiary.save(changed, route.foe)
            case "stats":
                changed = _with_stats(interaction, bestiary.own(route.foe).template)
                saved = await bestiary.save(changed, route.foe)
            case _:
                assert_never(route.task)
        await replies.show(interaction, saved_foes.one(bestiary, saved))

    @handles(routes.FoeStyleMenu)
    async def set_style(self, interaction: discord.Interaction, route: routes.FoeStyleMenu) -> None:
        bestiary = await self._bestiary(interaction, route.token)
        changed = bestiary.own(route.foe).template.replaced(style=AttackStyle(chosen(interaction)))
        await replies.show(interaction, saved_foes.one(bestiary, await bestiary.save(changed, route.foe)))

    @handles(routes.AddFoes)
    async def add_by_button(self, interaction: discord.Interaction, route: routes.AddFoes) -> None:
        bestiary = await self._bestiary(interaction, route.token)
        foe = bestiary.get(route.foe)
        async with self.referee_move(interaction, route.token) as move:
            if len(move.game.foes) > route.present:
                raise Stale("Foes have been added since that page was drawn. Open it again to add more.")
            move.make(foes.add, foe.template, route.count or int(chosen(interaction)))

    @handles(routes.DeleteFoe)
    async def delete_foe(self, interaction: discord.Interaction, route: routes.DeleteFoe) -> None:
        bestiary = await self._bestiary(interaction, route.token)
        if route.sure:
            await bestiary.delete(route.foe)
            await replies.show(interaction, saved_foes.listing(bestiary))
        else:
            await replies.show(interaction, saved_foes.deleting(bestiary.table, bestiary.get(route.foe)))
