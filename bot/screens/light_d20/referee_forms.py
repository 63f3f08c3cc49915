"""The referee's forms: effects on a group, and chores such as rests and awards."""

from collections.abc import Sequence
from typing import assert_never

from bot.rules.light_d20 import causes
from bot.rules.light_d20.state import Cause, Creature, Game, PendingSpell
from bot.rules.light_d20.vocabulary import (
    NAME_LENGTH,
    TEXT_LENGTH,
    Class,
    Harm,
    Number,
    Share,
    Side,
    Stat,
)
from bot.rules.refusal import Refusal
from bot.screens.layout import MOST_OPTIONS, Form, MenuField, Option, TextField
from bot.screens.light_d20 import fragments, routes
from bot.screens.light_d20.routes import Effect
from bot.screens.markdown import listed
from bot.tables.light_d20.table import LightTable

Fields = list[TextField | MenuField]

EVERYONE = "everyone"
"""The value for the whole party, in a menu of single characters."""
BY_NAME = "name"
"""The value for telling from a condition's name whether it stops a creature from acting."""

_HARMS = {
    Harm.PHYSICAL: "Armour stops some",
    Harm.PIERCING: "Only a barbarian's hide stops any",
    Harm.MAGICAL: "Nothing stops it",
    Harm.MENTAL: "Wears down Intelligence",
}


def _damage(game: Game, cause: Cause | None) -> Fields:
    usual = Harm.MAGICAL if isinstance(cause, PendingSpell) else Harm.PHYSICAL
    kinds = tuple(
        Option(harm.capitalize(), harm, about, chosen=harm is usual) for harm, about in _HARMS.items()
    )
    fields: Fields = [
        TextField("amount", "Damage, rolled once for all", 16, hint="5, 2d6 or 1d4-1"),
        MenuField("kind", "Kind", kinds),
    ]
    if cause and (saved := causes.saved(game, cause)):
        names = listed(each.label for each in saved)
        shares = (
            Option("Half", Share.HALF, names, chosen=True),
            Option("Nothing", Share.NONE, names),
            Option("All of it", Share.ALL, names),
        )
        fields.append(MenuField("saved", "Those who saved take", shares))
    return fields


def _saves(game: Game) -> Fields:
    stats = tuple(Option(stat, stat, chosen=stat is Stat.DEXTERITY) for stat in Stat)
    fields: Fields = [MenuField("stat", "Roll under", stats)]
    if any(len(foe.stats) < len(Stat) for foe in game.foes):
        fields.append(TextField("unset", "That stat, for any foe that has none", 2, "10"))
    return fields


def _condition() -> Fields:
    turns = (
        Option("Go by its name", BY_NAME, "Asleep, stunned and the like lose their turns", chosen=True),
        Option("They lose their turns", "yes"),
        Option("They act as usual", "no"),
    )
    return [
        TextField("name", "Condition", NAME_LENGTH, hint="Asleep, burning, blessed…"),
        TextField("rounds", "Rounds", 2, hint="Blank for until you end it"),
        MenuField("disabling", "What to suggest on their turns", turns),
    ]


def effect_form(table: LightTable, effect: Effect, cause: Cause | None) -> Form:
    """An effect's form. The cause's targets start out chosen, but for a condition not those who saved."""
    game = table.game
    route = routes.EffectForm(token=table.token, effect=effect, cause=cause.id if cause else None)
    affected = causes.unsaved if effect is Effect.CONDITION else causes.targets
    who = fragments.who_fields(game, "Who", affected(game, cause) if cause else [])
    match effect:
        case Effect.DAMAGE:
            return Form(route, "Damage", (*who, *_damage(game, cause)))
        case Effect.HEALING:
            amount = TextField("amount", "Healing, rolled once for all", 16, hint="5 or 2d6")
            return Form(route, "Healing", (*who, amount))
        case Effect.CONDITION:
            return Form(route, "A condition", (*who, *_condition()))
        case Effect.SAVES:
            return Form(route, "Saves", (*who, *_saves(game)))
        case Effect.WORDS:
            instead = TextField("text", "What happens", TEXT_LENGTH, hint="Blank for no effect")
            return Form(route, "No damage, healing or condition", (instead,))
        case _:
            assert_never(effect)


def _one_of(label: str, creatures: Sequence[Creature], otherwise: str | None = None) -> MenuField:
    """A menu for one creature. `otherwise` labels a first choice that names nobody."""
    options = [Option(otherwise, EVERYONE, chosen=True)] if otherwise else []
    options += fragments.options(creatures)
    if not options:
        raise Refusal("There is nobody here for that.")
    return MenuField("who", label, tuple(options[:MOST_OPTIONS]))


def _either(name: str, label: str, usual: str, other: str) -> MenuField:
    """A choice of two, whose value is `no` for the usual one and `yes` for the other."""
    return MenuField(name, label, (Option(usual, "no", chosen=True), Option(other, "yes")))


def chore_form(table: LightTable, chore: routes.Chore) -> Form:
    game = table.game
    route = routes.ChoreForm(token=table.token, chore=chore)
    party = game.side(Side.PARTY)
    fields: Fields
    match chore:
        case "rest":
            title = "A night's rest"
            fields = [
                _either("comfort", "Where", "In camp: Strength bonus in health", "In comfort: all health"),
                _one_of("Who", party, "The whole party"),
            ]
        case "award":
            title = "Award"
            fields = [
                TextField("experience", "Experience, each", 10),
                TextField("money", "Money, each", 10, hint="Negative to charge"),
                _either("level", "Level", "No level yet", "A new level"),
                _one_of("Who", party, "The whole party"),
            ]
        case "note":
            title = "A note"
            fields = [
                TextField("text", "An injury, a demon's deed or a ruling", TEXT_LENGTH),
                _one_of("On whose sheet", game.heroes, "Nobody's: only in the story"),
            ]
        case "correct":
            title = "Correct a number"
            numbers = (each for each in Number if game.fight or each is not Number.INITIATIVE)
            fields = [
                _one_of("Whose", game.creatures),
                MenuField(
                    "number", "Which number", tuple(Option(each.capitalize(), each) for each in numbers)
                ),
                TextField("value", "What it should be", 10),
                TextField("text", "Why, if you care to say", TEXT_LENGTH),
            ]
        case "spell":
            title = "Give a spell"
            fields = [
                _one_of("To whom", party),
                TextField("name", "The spell", NAME_LENGTH),
                TextField("level", "Its level", 2, "1"),
            ]
            if any(hero.klass is Class.WIZARD for hero in game.heroes):
                fields.append(_either("book", "Where", "On a scroll", "In a wizard's book"))
        case _:
            assert_never(chore)
    return Form(route, title, tuple(fields))
