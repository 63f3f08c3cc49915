"""Wizard magic, and scrolls, which anyone can read."""

from collections.abc import Sequence
from typing import Literal

from bot.rules.light_d20 import entries, events, gear, turns
from bot.rules.light_d20.play import Play, plus, require_class, require_peace, spend_magic
from bot.rules.light_d20.state import Hero, Spell
from bot.rules.light_d20.terms import (
    COPYING_COST,
    MOST_LEVEL,
    MOST_POINTS,
    MOST_SCROLLS,
    MOST_SPELLS,
    Class,
    Distance,
    Effect,
    Stat,
    within,
)
from bot.rules.refusal import Refusal
from bot.rules.words import Words
from bot.text import tidy

Deed = Literal["gains", "copies", "prepares", "casts", "inscribes", "reads"]


def _report(play: Play, hero: Hero, deed: Deed, spell: Spell, cost: int = 0) -> None:
    play.emit(events.Spelled(who=hero.who, deed=deed, spell=spell.name, level=spell.level, cost=cost))


def new_spell(play: Play, name: Words, level: int) -> Spell:
    return Spell(level=within(level, 1, MOST_LEVEL, "A spell's level"), id=play.game.new_id(), name=name)


def conjure(
    play: Play,
    wizard: Hero,
    elements: Sequence[str],
    points: int,
    effect: Effect | None = None,
    distance: Distance | None = None,
    words: Words | None = None,
) -> None:
    """Elemental mastery."""
    require_class(wizard, Class.WIZARD)
    used = list(dict.fromkeys(tidy(each).capitalize() for each in elements))
    if not used or not set(used) <= set(wizard.lore):
        known = ", ".join(wizard.lore) or "none yet. Choose one with `/light-d20 learn`"
        raise Refusal(f"Use elements that you have mastered: {known}.")
    with turns.action(play, wizard):
        spend_magic(wizard, within(points, 0, MOST_POINTS, "Magic points"))
        wizard.morning = False
        bonuses = plus((wizard.bonus(Stat.INTELLIGENCE), "Intelligence"), (wizard.level, "level"))
        play.emit(
            events.Conjured(
                who=wizard.who,
                elements=used,
                roll=play.roll(wizard, "conjure", f"1d20{bonuses}" + f"+{points}d6[magic]" * bool(points)),
                effect=effect,
                distance=distance,
                words=words,
                magic=wizard.magic,
            )
        )


def write_in(play: Play, wizard: Hero, name: Words, level: int, cost: int = 0) -> None:
    """Add a spell to the book."""
    if wizard.klass is not Class.WIZARD:
        raise Refusal("Only a wizard keeps a spellbook.")
    if any(spell.label.casefold() == name.text.casefold() for spell in wizard.book):
        raise Refusal("That spell is already in the book.")
    entries.require_room(len(wizard.book), MOST_SPELLS, "spells in a book")
    if cost > wizard.money:
        raise Refusal(f"Copying that costs {cost:,} money, and you have {wizard.money:,}.")
    wizard.book.append(new_spell(play, name, level))
    wizard.money -= cost
    _report(play, wizard, "copies" if cost else "gains", wizard.book[-1], cost)


def copy(play: Play, wizard: Hero, name: Words, level: int) -> None:
    require_class(wizard, Class.WIZARD)
    require_peace(play.game)
    write_in(play, wizard, name, level, COPYING_COST * level)


def _require_grasp(wizard: Hero, spell: Spell) -> None:
    require_class(wizard, Class.WIZARD)
    if spell.level > wizard.level:
        raise Refusal(f"You won't understand that spell until level {spell.level}.")


def prepare(play: Play, wizard: Hero, spell: Spell) -> None:
    _require_grasp(wizard, spell)
    require_peace(play.game)
    if not wizard.morning:
        raise Refusal("Spells are prepared as the day begins, before any casting or fighting. Rest first.")
    spend_magic(wizard, spell.level)
    wizard.prepared.append(spell.id)
    _report(play, wizard, "prepares", spell, spell.level)


def cast(play: Play, wizard: Hero, spell: Spell) -> None:
    require_class(wizard, Class.WIZARD)
    if spell.id not in wizard.prepared:
        raise Refusal("That spell is not prepared.")
    with turns.action(play, wizard):
        wizard.prepared.remove(spell.id)
        wizard.morning = False
        _report(play, wizard, "casts", spell)


def inscribe(play: Play, wizard: Hero, spell: Spell) -> None:
    _require_grasp(wizard, spell)
    require_peace(play.game)
    entries.require_room(len(wizard.scrolls), MOST_SCROLLS, "scrolls each")
    spend_magic(wizard, 2 * spell.level)
    _report(play, wizard, "inscribes", spell, 2 * spell.level)
    find_scroll(play, wizard, spell.name.model_copy(), spell.level)


def find_scroll(play: Play, hero: Hero, name: Words, level: int) -> None:
    gear.take(play, hero, new_spell(play, name, level))


def read(play: Play, hero: Hero, scroll: Spell) -> None:
    with turns.action(play, hero):
        hero.scrolls.remove(scroll)
        _report(play, hero, "reads", scroll)


def summon(play: Play, wizard: Hero, bidding: Words) -> None:
    require_class(wizard, Class.WIZARD)
    with turns.action(play, wizard):
        wizard.morning = False
        play.emit(events.Summoned(who=wizard.who, bidding=bidding))


def lose_book(play: Play, wizard: Hero) -> None:
    if not wizard.book:
        raise Refusal("That character has no spells to lose.")
    wizard.book, wizard.prepared = [], []
    play.emit(events.Noted(who=wizard.who, note=Words(text="the spellbook, and every spell"), erased=True))
