"""`/light-d20 referee`, and the referee's buttons, menus and forms."""

from contextlib import nullcontext
from typing import Literal, assert_never

import discord
from discord import app_commands

from bot.delivery.interactions import replies
from bot.rules.light_d20 import causes, refereeing, typed_input, vocabulary
from bot.rules.light_d20.combat import foes, statuses, turns
from bot.rules.light_d20.magic import pending_spells, wizards
from bot.rules.light_d20.party import characters, dead_characters
from bot.rules.light_d20.play import Play
from bot.rules.light_d20.state import Hero
from bot.rules.light_d20.vocabulary import Consequence, Harm, Number, Share, Stat
from bot.screens.light_d20 import referee_forms, referee_page, routes
from bot.tables.shared.undo import undo
from cogs.framework.cog import handles
from cogs.framework.inputs import chosen, filled
from cogs.light_d20 import options
from cogs.light_d20.base import LightBase, Move, group_in, number_in, subgroup
from cogs.light_d20.forms import handles_form

GROUP = subgroup("referee", "For the referee")
_EVERYONE = "Everyone if left out"


def _deal(play: Play, interaction: discord.Interaction, route: routes.EffectForm) -> None:
    """Apply an effect, and with it resolve its cause. After saves, the cause still waits."""
    user = interaction.user.id
    cause = causes.find(play.game, route.cause) if route.cause else None
    group = group_in(interaction, play.game)
    if route.effect is routes.Effect.SAVES:
        unset = typed_input.optional_number(filled(interaction, "unset"), "A stat", 0, vocabulary.MOST_STAT)
        refereeing.call_saves(play, group, Stat(filled(interaction, "stat")), unset, cause)
        return
    consequence = Consequence(route.effect)
    remark = typed_input.optional_text(filled(interaction, "text"), user)
    with causes.dealing(play, cause, consequence, remark) if cause else nullcontext():
        match consequence:
            case Consequence.DAMAGE:
                how = Harm(filled(interaction, "kind"))
                saved_take = Share(filled(interaction, "saved") or Share.ALL)
                refereeing.harm(play, group, filled(interaction, "amount"), how, saved_take, cause)
            case Consequence.HEALING:
                refereeing.heal(play, group, filled(interaction, "amount"))
            case Consequence.CONDITION:
                name = typed_input.name(filled(interaction, "name"), user)
                rounds = typed_input.optional_number(
                    filled(interaction, "rounds"), "Rounds", 1, vocabulary.MOST_ROUNDS
                )
                disabling = {"yes": True, "no": False}.get(filled(interaction, "disabling"))
                statuses.add(play, group, name, rounds, disabling)
            case Consequence.WORDS:
                pass
            case _:
                assert_never(consequence)


def _one_or_all(interaction: discord.Interaction, move: Move) -> Hero | None:
    who = filled(interaction, "who")
    return None if who == referee_forms.EVERYONE else typed_input.by_id(move.game.heroes, who)


def _do_chore(interaction: discord.Interaction, move: Move, chore: routes.Chore) -> None:
    user = move.person.user
    text = filled(interaction, "text")
    match chore:
        case "rest":
            move.make(
                characters.rest, filled(interaction, "comfort") == "yes", _one_or_all(interaction, move)
            )
        case "award":
            experience = number_in(
                interaction,
                "experience",
                "Experience",
                -vocabulary.MOST_WEALTH,
                vocabulary.MOST_WEALTH,
                blank=0,
            )
            money = number_in(
                interaction, "money", "Money", -vocabulary.MOST_WEALTH, vocabulary.MOST_WEALTH, blank=0
            )
            level = filled(interaction, "level") == "yes"
            move.make(characters.award, _one_or_all(interaction, move), experience, money, level)
        case "note":
            move.make(refereeing.note, typed_input.required_text(text, user), _one_or_all(interaction, move))
        case "correct":
            creature = typed_input.by_id(move.game.creatures, filled(interaction, "who"))
            number = Number(filled(interaction, "number"))
            value = number_in(
                interaction, "value", "The number", -vocabulary.MOST_WEALTH, vocabulary.MOST_WEALTH
            )
            reason = typed_input.optional_text(text, user)
            move.make(refereeing.correct, move.table.name_for(move.person), creature, number, value, reason)
        case "spell":
            hero = typed_input.by_id(move.game.heroes, filled(interaction, "who"))
            rule = wizards.add_to_book if filled(interaction, "book") == "yes" else wizards.find_scroll
            name = typed_input.name(filled(interaction, "name"), user)
            move.make(
                rule, hero, name, number_in(interaction, "level", "A spell's level", 1, vocabulary.MOST_LEVEL)
            )
        case _:
            assert_never(chore)


class RefereeCommands(LightBase):
    @GROUP.command(description="Deal damage from a trap, a spell or a mind")
    @app_commands.describe(
        who="Names, party or foes", damage="Like 5, 2d6 or 1d4-1", kind="Physical if left out"
    )
    async def harm(
        self,
        interaction: discord.Interaction,
        who: options.Group,
        damage: options.Damage,
        kind: options.Harm | None = None,
    ) -> None:
        async with self.referee_move(interaction) as move:
            move.make(refereeing.harm, move.group(who), damage, kind or Harm.PHYSICAL)

    @GROUP.command(description="Give an undisturbed night's rest")
    @app_commands.describe(comfort="As at an inn: all health returns", who=_EVERYONE)
    async def rest(
        self, interaction: discord.Interaction, comfort: bool = False, who: options.Character | None = None
    ) -> None:
        async with self.referee_move(interaction) as move:
            move.make(characters.rest, comfort, move.character(who) if who else None)

    @GROUP.command(description="Give experience, money or a level")
    @app_commands.describe(
        experience="Each", money="Each; negative to charge", level="Grant one", who=_EVERYONE
    )
    async def award(
        self,
        interaction: discord.Interaction,
        experience: options.Sum = 0,
        money: options.Sum = 0,
        level: bool = False,
        who: options.Character | None = None,
    ) -> None:
        async with self.referee_move(interaction) as move:
            move.make(characters.award, move.character(who) if who else None, experience, money, level)

    @GROUP.command(name="give-spell", description="Give a scroll, or write a spell in a book for free")
    @app_commands.describe(who="To whom", name="The spell", level="Its level", into="A scroll if left out")
    async def give_spell(
        self,
        interaction: discord.Interaction,
        who: options.Character,
        name: options.Name,
        level: options.Level,
        into: Literal["scroll", "book"] = "scroll",
    ) -> None:
        async with self.referee_move(interaction) as move:
            rule = wizards.add_to_book if into == "book" else wizards.find_scroll
            move.make(rule, move.character(who), typed_input.name(name, move.person.user), level)

    @GROUP.command(name="take-book", description="A wizard loses their book and every spell")
    @app_commands.describe(who="Whose")
    async def take_book(self, interaction: discord.Interaction, who: options.Character) -> None:
        async with self.referee_move(interaction) as move:
            move.make(wizards.lose_book, move.character(who))

    @GROUP.command(description="Record an injury, a demon's deed or a ruling")
    @app_commands.describe(text="What to record", who="Whose sheet keeps it")
    async def note(
        self, interaction: discord.Interaction, text: options.Text, who: options.Character | None = None
    ) -> None:
        async with self.referee_move(interaction) as move:
            words = typed_input.required_text(text, move.person.user)
            move.make(refereeing.note, words, move.character(who) if who else None)

    @GROUP.command(description="Take a note, spell or belonging off a sheet")
    @app_commands.describe(who="Whose", thing="Which one")
    async def erase(
        self, interaction: discord.Interaction, who: options.Character, thing: options.Entry
    ) -> None:
        async with self.referee_move(interaction) as move:
            hero = move.character(who)
            move.make(refereeing.erase, hero, typed_input.find(hero.sheet_entries, thing, "thing"))

    @GROUP.command(description="Set any number, on the record")
    @app_commands.describe(who="Whose", number="Which one", value="What it should be", reason="Why")
    async def correct(
        self,
        interaction: discord.Interaction,
        who: options.Anyone,
        number: options.Number,
        value: options.Sum,
        reason: options.Text | None = None,
    ) -> None:
        async with self.referee_move(interaction) as move:
            creature = move.creature(who)
            why = typed_input.optional_text(reason or "", move.person.user)
            move.make(refereeing.correct, move.table.name_for(move.person), creature, number, value, why)
            move.secret = creature.secret

    @handles(routes.RefereeScreen)
    async def show_screen(self, interaction: discord.Interaction, route: routes.RefereeScreen) -> None:
        await replies.show(
            interaction, referee_page.page(await self.referees_table(interaction, route.token))
        )

    @handles(routes.StartFight)
    async def start_by_button(self, interaction: discord.Interaction, route: routes.StartFight) -> None:
        async with self.referee_move(interaction, route.token) as move:
            move.make(turns.start)

    @handles(routes.RefereeButton)
    async def rule_by_button(self, interaction: discord.Interaction, route: routes.RefereeButton) -> None:
        async with self.referee_move(interaction, route.token) as move:
            match route.deed:
                case "end":
                    move.make(turns.end)
                case "round":
                    turns.require_same_step(move.game, route.step)
                    move.make(turns.end_turn)
                case "undo":
                    # Refuse a press on an old page, which would undo a later move than it shows.
                    turns.require_same_step(move.game, route.step)
                    name_move = self.services.presenters.of(move.table).name_move
                    await undo(self.tables, move.change, move.person, name_move)
                case "hide" | "reveal":
                    move.make(foes.set_secret, route.deed == "hide")
                case _:
                    assert_never(route.deed)

    @handles(routes.RefereeMenu)
    async def rule_by_menu(self, interaction: discord.Interaction, route: routes.RefereeMenu) -> None:
        value = chosen(interaction)
        async with self.referee_move(interaction, route.token) as move:
            match route.deed:
                case "dismiss":
                    move.make(foes.dismiss, typed_input.by_id(move.game.foes, value))
                case "lift":
                    move.make(statuses.end, int(value))
                case "bury":
                    move.make(dead_characters.bury, typed_input.by_id(move.game.bodies, value))
                case _:
                    assert_never(route.deed)

    @handles(routes.OpenEffectForm)
    async def open_effect_form(self, interaction: discord.Interaction, route: routes.OpenEffectForm) -> None:
        table = await self.referees_table(interaction, route.token)
        cause = causes.find(table.game, route.cause) if route.cause else None
        await self.open_form(interaction, referee_forms.effect_form(table, route.effect, cause))

    @handles_form(routes.EffectForm, opened_by=routes.OpenEffectForm)
    async def effect_by_form(self, interaction: discord.Interaction, route: routes.EffectForm) -> None:
        async with self.referee_move(interaction, route.token) as move:
            move.make(_deal, interaction, route)

    @handles(routes.CloseSpell)
    async def close_spell(self, interaction: discord.Interaction, route: routes.CloseSpell) -> None:
        async with self.referee_move(interaction, route.token) as move:
            rule = pending_spells.finish if route.how == "finish" else pending_spells.give_back
            move.make(rule, pending_spells.pending(move.game, route.spell))

    @handles(routes.OpenChoreForm)
    async def open_chore_form(self, interaction: discord.Interaction, route: routes.OpenChoreForm) -> None:
        table = await self.referees_table(interaction, route.token)
        await self.open_form(interaction, referee_forms.chore_form(table, route.chore))

    @handles_form(routes.ChoreForm, opened_by=routes.OpenChoreForm)
    async def chore_by_form(self, interaction: discord.Interaction, route: routes.ChoreForm) -> None:
        async with self.referee_move(interaction, route.token) as move:
            _do_chore(interaction, move, route.chore)
