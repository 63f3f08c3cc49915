"""Zocchi dice: the recipes that imitate them, and the standard dice that replace them."""

from dataclasses import dataclass
from fractions import Fraction

from bot.dice import Odds, odds
from bot.rules.great_small.options import DiceSet

RECIPES = {
    2: "ceil(1d4/2)",
    3: "ceil(1d6/2)",
    5: "ceil(1d10/2)",
    7: "2d4-1",
    14: "2d6+1d4-2",
    16: "3d6-2",
    24: "2d10+1d6-2",
}

_REPLACEMENTS = {5: 6, 7: 8}


def sides_in(dice: DiceSet, sides: int) -> int:
    """The die that a group rolls where the rules name this one."""
    return _REPLACEMENTS.get(sides, sides) if dice is DiceSet.STANDARD else sides


@dataclass(frozen=True, slots=True)
class Recipe:
    sides: int
    chances: Odds

    @property
    def true_chance(self) -> Fraction:
        return Fraction(1, self.sides)

    @property
    def fair(self) -> bool:
        return set(self.chances.values()) == {self.true_chance}

    @property
    def rarest(self) -> list[int]:
        return self._faces(min(self.chances.values()))

    @property
    def commonest(self) -> list[int]:
        return self._faces(max(self.chances.values()))

    def _faces(self, chance: Fraction) -> list[int]:
        return [face for face, each in self.chances.items() if each == chance]


def recipe(sides: int) -> Recipe:
    return Recipe(sides, odds(RECIPES[sides]))
