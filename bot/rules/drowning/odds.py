"""The exact chance of passing a test."""

from fractions import Fraction
from functools import cache
from itertools import product

from bot.rules.drowning import picks, rerolls, wounds
from bot.rules.drowning.effects import Fate
from bot.rules.drowning.state import Attempt, Game
from bot.rules.drowning.terms import Trait

FACES = range(1, 7)


@cache
def after(low: int, high: int, target: int, spare: int) -> Fraction:
    """The chance of ending at or under the target from these two dice, with some re-rolls to spend."""
    if low + high <= target or spare == 0:
        return Fraction(low + high <= target)
    return sum((after(min(low, new), max(low, new), target, spare - 1) for new in FACES), Fraction()) / 6


@cache
def chance(target: int, spare: int = 0) -> Fraction:
    return (
        sum((after(min(dice), max(dice), target, spare) for dice in product(FACES, FACES)), Fraction()) / 36
    )


def of_test(game: Game, attempt: Attempt, index: int, traits: list[Trait]) -> Fraction:
    """The chance for a test with these traits, if every re-roll now in hand went to it."""
    character, peril = game.seat(attempt.seat).hero, wounds.hazard_of(game, attempt).peril
    fates = [fate for fate in game.effects(character, Fate) if fate.peril is peril]
    ahead = sum(not test.dice and test.fate is None for test in attempt.tests[:index])
    if ahead < len(fates):
        return Fraction(fates[ahead].passes)
    return chance(picks.target(game, character, traits), len(rerolls.sources(game, attempt)))
