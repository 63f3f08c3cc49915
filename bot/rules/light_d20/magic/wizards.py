"""Wizard magic, and scrolls, which anyone can read."""

from collections.abc import Sequence

from bot.rules import name_matching
from bot.rules.light_d20 import events, vocabulary
from bot.rules.light_d20.combat import turns
from bot.rules.light_d20.d20_rolls.stored_rolls import Bonus
from bot.rules.light_d20.equipment import gear
from bot.rules.light_d20.magic import pending_spells
from bot.rules.light_d20.play import Play, bonus_terms, require_class, require_no_fight, spend_magic
from bot.rules.light_d20.state import Creature, Hero, Payment, Spell
from bot.rules.light_d20.vocabulary import Class, Consequence, Distance, Effect, Stat, in_range, require_room
from bot.rules.refusal import Refusal
from bot.rules.words import Words
from bot.text import tidy


def _report(
    play: Play,
    hero: Hero,
    deed: events.SpellDeed,
    spell: Spell,
    cost: int = 0,
    targets: Sequence[Creature] = (),
) -> None:
    aimed = [each.who for each in targets]
    play.emit(
        events.SpellUsed(
            who=hero.who, deed=deed, spell=spell.name, level=spell.level, cost=cost, targets=aimed
        )
    )


def new_spell(play: Play, name: Words, level: int) -> Spell:
    return Spell(
        level=in_range(level, 1, vocabulary.MOST_LEVEL, "A spell's level"), id=play.game.new_id(), name=name
    )


def cast_elements(
    play: Play,
    wizard: Hero,
    elements: Sequence[str],
    points: int,
    effect: Effect | None = None,
    distance: Distance | None = None,
    words: Words | None = None,
    targets: Sequence[Creature] = (),
) -> None:
    """Cast a spell of elemental mastery."""
    require_class(wizard, Class.WIZARD)
    used = list(dict.fromkeys(tidy(each).capitalize() for each in elements))
    if not used or not set(used) <= set(wizard.lore):
        known = ", ".join(wizard.lore) or "none yet. Choose one on your **Sheet**"
        raise Refusal(f"Use elements that you have mastered: {known}.")
    with turns.action(play, wizard):
        spend_magic(wizard, in_range(points, 0, vocabulary.MOST_POINTS, "Magic points"))
        wizard.may_prepare = False
        bonuses = bonus_terms(
            Bonus(wizard.bonus(Stat.INTELLIGENCE), "Intelligence"), Bonus(wizard.level, "level")
        )
        magic_dice = f"+{points}d6[magic]" if points else ""
        roll = play.roll(wizard, "conjure", f"1d20{bonuses}{magic_dice}")
        play.emit(
            events.ElementsCast(
                who=wizard.who,
                elements=used,
                roll=roll,
                effect=effect,
                distance=distance,
                words=words,
                magic=wizard.magic,
                targets=[each.who for each in targets],
            )
        )
        name = Words(text=f"{' and '.join(used)} magic")
        pending_spells.await_referee(play, wizard, name, Payment(magic=points), targets, roll.total, words)


def add_to_book(play: Play, wizard: Hero, name: Words, level: int, cost: int = 0) -> None:
    if wizard.klass is not Class.WIZARD:
        raise Refusal("Only a wizard keeps a spellbook.")
    if any(name_matching.same_name(spell.label, name.text) for spell in wizard.book):
        raise Refusal("That spell is already in the book.")
    require_room(len(wizard.book), vocabulary.MOST_SPELLS, "spells in a book")
    if cost > wizard.money:
        raise Refusal(f"Copying that costs {cost:,} money, and you have {wizard.money:,}.")
    wizard.book.append(new_spell(play, name, level))
    wizard.money -= cost
    _report(play, wizard, "copies" if cost else "gains", wizard.book[-1], cost)


def can_copy(wizard: Hero) -> bool:
    return wizard.money >= vocabulary.COPYING_COST and len(wizard.book) < vocabulary.MOST_SPELLS


def copy(play: Play, wizard: Hero, name: Words, level: int) -> None:
    require_class(wizard, Class.WIZARD)
    require_no_fight(play.game)
    add_to_book(play, wizard, name, level, vocabulary.COPYING_COST * level)


def _require_understanding(wizard: Hero, spell: Spell) -> None:
    require_class(wizard, Class.WIZARD)
    if spell.level > wizard.level:
        raise Refusal(f"You won't understand that spell until level {spell.level}.")


def prepare(play: Play, wizard: Hero, spell: Spell) -> None:
    _require_understanding(wizard, spell)
    require_no_fight(play.game)
    if not wizard.may_prepare:
        raise Refusal("Spells are prepared as the day begins, before any casting or fighting. Rest first.")
    spend_magic(wizard, spell.level)
    wizard.prepared.append(spell.id)
    _report(play, wizard, "prepares", spell, spell.level)


def cast(play: Play, wizard: Hero, spell: Spell, targets: Sequence[Creature] = ()) -> None:
    require_class(wizard, Class.WIZARD)
    if spell.id not in wizard.prepared:
        raise Refusal("That spell is not prepared.")
    with turns.action(play, wizard):
        wizard.prepared.remove(spell.id)
        wizard.may_prepare = False
        _report(play, wizard, "casts", spell, targets=targets)
        pending_spells.await_referee(play, wizard, spell.name, Payment(prepared=spell.id), targets)


def inscribable(wizard: Hero) -> list[Spell]:
    """The spells that a wizard understands, and has the magic and the room to write out."""
    has_room = len(wizard.scrolls) < vocabulary.MOST_SCROLLS
    return [
        spell for spell in wizard.book if has_room and spell.level <= min(wizard.level, wizard.magic // 2)
    ]


def castable(hero: Hero) -> list[Spell]:
    """A character's prepared spells and scrolls."""
    return [*(spell for spell in hero.book if spell.id in hero.prepared and not hero.hampered), *hero.scrolls]


def inscribe(play: Play, wizard: Hero, spell: Spell) -> None:
    _require_understanding(wizard, spell)
    require_no_fight(play.game)
    require_room(len(wizard.scrolls), vocabulary.MOST_SCROLLS, "scrolls each")
    spend_magic(wizard, 2 * spell.level)
    _report(play, wizard, "inscribes", spell, 2 * spell.level)
    find_scroll(play, wizard, spell.name.deep_copy(), spell.level)


def find_scroll(play: Play, hero: Hero, name: Words, level: int) -> None:
    gear.take(play, hero, new_spell(play, name, level))


def read(play: Play, hero: Hero, scroll: Spell, targets: Sequence[Creature] = ()) -> None:
    with turns.action(play, hero):
        hero.scrolls.remove(scroll)
        _report(play, hero, "reads", scroll, targets=targets)
        pending_spells.await_referee(play, hero, scroll.name, Payment(scroll=scroll), targets)


def summon(play: Play, wizard: Hero, bidding: Words) -> None:
    require_class(wizard, Class.WIZARD)
    with turns.action(play, wizard):
        wizard.may_prepare = False
        play.emit(events.Summoned(who=wizard.who, bidding=bidding))
        pending_spells.await_referee(
            play, wizard, Words(text="summons"), Payment(), intent=bidding, likeliest=Consequence.WORDS
        )


def lose_book(play: Play, wizard: Hero) -> None:
    if not wizard.book:
        raise Refusal("That character has no spells to lose.")
    wizard.book = []
    wizard.prepared = []
    play.emit(events.Noted(who=wizard.who, note=Words(text="the spellbook, and every spell"), erased=True))
