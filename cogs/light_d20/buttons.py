"""The turn tracker's buttons, menus and forms, and the buttons under a roll."""

import discord

from bot.delivery import replies
from bot.rules.light_d20 import amends, attacks, bards, entries, turns, wizards
from bot.rules.refusal import Stale
from bot.screens.light_d20 import forms
from bot.tables.light_d20 import seating
from cogs.base import person, pressed
from cogs.light_d20.base import Part


class ButtonsPart(Part):
    @pressed("d20-act")
    async def act(
        self, interaction: discord.Interaction, token: str, beat: str, deed: str, key: str = "0"
    ) -> None:
        async with self.moving(interaction, token) as move:
            acting = seating.acting(move.table, move.person, int(beat))
            if deed == "pass":
                move.do(turns.end_turn)
            elif deed == "stabilise":
                move.do(turns.stabilise, acting, move.game.creature(int(key)))
            elif deed == "spell":
                hero = move.hero(entries.handle(acting))
                move.do(wizards.cast, hero, entries.find(hero.book, f"#{key}", "spell"))
            elif deed == "scroll":
                hero = move.hero(entries.handle(acting))
                move.do(wizards.read, hero, entries.find(hero.scrolls, f"#{key}", "scroll"))
            else:
                sneak = True if deed == "unawares" else None
                move.do(attacks.attack, acting, move.game.creature(int(key)), deed == "both", sneak)

    @pressed("d20-ask")
    async def ask(self, interaction: discord.Interaction, token: str, beat: str, deed: str) -> None:
        table, who = await self.table(interaction, token), person(interaction)
        hero = seating.hero(table, who, entries.handle(seating.acting(table, who, int(beat))))
        await replies.ask(interaction, (forms.healing if deed == "heal" else forms.casting)(table, hero))

    @pressed("d20-heal")
    async def heal_by_form(
        self, interaction: discord.Interaction, token: str, beat: str, patient: str, amount: str = ""
    ) -> None:
        async with self.moving(interaction, token) as move:
            bard = move.hero(entries.handle(seating.acting(move.table, move.person, int(beat))))
            most = entries.whole(amount, "Healing") if amount.strip() else None
            move.do(bards.heal, bard, move.game.creature(int(patient)), most)

    @pressed("d20-cast")
    async def cast_by_form(
        self,
        interaction: discord.Interaction,
        token: str,
        beat: str,
        element: str,
        points: str = "",
        text: str = "",
    ) -> None:
        async with self.moving(interaction, token) as move:
            wizard = move.hero(entries.handle(seating.acting(move.table, move.person, int(beat))))
            words = entries.remark(text, move.person.user)
            move.do(wizards.conjure, wizard, [element], entries.whole(points, "Magic points"), words=words)

    @pressed("d20-spend")
    async def spend_by_button(
        self, interaction: discord.Interaction, token: str, key: str, total: str, health: str
    ) -> None:
        async with self.moving(interaction, token) as move:
            attempt = amends.numbered(move.game, int(key))
            if attempt.roll.total != int(total):
                raise Stale("That roll has already been changed.")
            move.do(amends.spend, move.hero(f"#{attempt.roller}"), attempt, int(health))

    @pressed("d20-lend")
    async def lend_by_button(self, interaction: discord.Interaction, token: str, key: str) -> None:
        async with self.moving(interaction, token) as move:
            attempt = amends.numbered(move.game, int(key))
            if attempt.passed:
                raise Stale("That roll has succeeded without your help.")
            move.do(amends.lend, move.hero(), attempt)
