"""A move in progress: the game, its dice, and what has happened so far."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from bot import dice as roller
from bot.dice.rolling.keyed import Dice
from bot.rules.light_d20.d20_rolls.stored_rolls import Bonus, Roll
from bot.rules.light_d20.state import Creature, Game, Hero
from bot.rules.light_d20.vocabulary import Class
from bot.rules.model import Model
from bot.rules.refusal import Refusal


def bonus_terms(*bonuses: Bonus) -> str:
    """Dice notation to follow a roll, such as `+3[Strength]`. Bonuses of 0 are left out."""
    return "".join(f"{each.amount:+}[{each.source}]" for each in bonuses if each.amount)


def roll_with(dice: Dice, notation: str, next_label: Callable[[], str]) -> Roll:
    """Roll some notation, asking for a new label for each die."""
    faces: list[int] = []

    def source(sides: int) -> int:
        faces.append(dice.roll(sides, next_label()))
        return faces[-1]

    [total] = roller.roll(notation, source).totals
    return Roll(notation=notation, faces=faces, total=total)


@dataclass(slots=True)
class Play:
    game: Game
    dice: Dice
    events: list[Model] = field(default_factory=list)

    def emit(self, event: Model) -> None:
        self.events.append(event)

    def roll(self, creature: Creature, purpose: str, notation: str) -> Roll:
        """Roll for a creature. Dice are keyed by creature, purpose and count, so order changes no luck."""

        def next_label() -> str:
            creature.rolled[purpose] = creature.rolled.get(purpose, 0) + 1
            return f"{creature.id}/{purpose}/{creature.rolled[purpose]}"

        return roll_with(self.dice, notation, next_label)


def require_standing(creature: Creature) -> None:
    if not creature.standing:
        raise Refusal(f"Nobody can do that while {creature.condition}.")


def require_some(creatures: Sequence[Creature]) -> None:
    if not creatures:
        raise Refusal("Choose at least one creature.")


def require_class(hero: Hero, klass: Class) -> None:
    if hero.klass is not klass:
        raise Refusal(f"Only a {klass} can do that.")
    if hero.hampered:
        raise Refusal(
            f"A level {hero.level} {klass} has no class abilities in more than {hero.armour_limit} armour."
        )
    require_standing(hero)


def require_no_fight(game: Game) -> None:
    if game.fight:
        raise Refusal("That has to wait until the fight is over.")


def spend_magic(hero: Hero, points: int) -> None:
    if points > hero.magic:
        raise Refusal(f"Magic points: that takes {points}, and you have {hero.magic} free today.")
    hero.magic -= points
