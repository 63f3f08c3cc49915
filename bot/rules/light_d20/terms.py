"""The game's vocabulary, its tables, and the limits on what people may enter."""

from enum import auto
from typing import NamedTuple

from bot.rules.refusal import Refusal
from bot.rules.words import Term

DEATH = -10
BLEEDING_ROUNDS = 3
COPYING_COST = 500

MOST_HEROES, MOST_FOES = 10, 20
MOST_WEAPONS, MOST_ITEMS, MOST_SPELLS, MOST_SCROLLS, MOST_NOTES = 6, 25, 20, 25, 5
MOST_LEVEL, MOST_ARMOUR, MOST_STAT, MOST_POINTS, MOST_WEALTH = 20, 10, 99, 999, 9_999_999
NAME_LENGTH, TEXT_LENGTH = 32, 200


def within(number: int, least: int, most: int, what: str) -> int:
    if not least <= number <= most:
        raise Refusal(f"{what} can be from {least:,} to {most:,}, and that is {number:,}.")
    return number


class Stat(Term):
    STRENGTH = "Strength"
    DEXTERITY = "Dexterity"
    INTELLIGENCE = "Intelligence"
    CHARM = "Charm"


class Class(Term):
    FIGHTER = auto()
    THIEF = auto()
    BARBARIAN = auto()
    BARD = auto()
    WIZARD = auto()


class Size(Term):
    SMALL = auto()
    LIGHT = auto()
    MEDIUM = auto()
    HEAVY = auto()
    BATTLEAXE = auto()


SIDES = {Size.SMALL: 4, Size.LIGHT: 6, Size.MEDIUM: 8, Size.HEAVY: 10, Size.BATTLEAXE: 12}
TWO_HANDED = (Size.HEAVY, Size.BATTLEAXE)


class Reach(Term):
    MELEE = auto()
    RANGED = auto()
    SPEAR = "throwing spear"


class Shield(Term):
    NONE = auto()
    SMALL = auto()
    MEDIUM = auto()
    LARGE = auto()
    DAGGER = "parrying dagger"


COVER = {Shield.NONE: 0, Shield.SMALL: 1, Shield.MEDIUM: 2, Shield.LARGE: 3, Shield.DAGGER: 1}


class Calling(NamedTuple):
    """What a class gains with each level."""

    health: int
    magic: int
    favoured: tuple[Size, ...]
    """The weapons with which the level adds to an attack."""


CALLINGS = {
    Class.FIGHTER: Calling(4, 0, tuple(Size)),
    Class.THIEF: Calling(3, 0, (Size.SMALL, Size.LIGHT)),
    Class.BARBARIAN: Calling(5, 0, tuple(Size)),
    Class.BARD: Calling(2, 1, (Size.SMALL, Size.LIGHT, Size.MEDIUM)),
    Class.WIZARD: Calling(1, 2, (Size.SMALL,)),
}


class Condition(Term):
    UP = auto()
    LAST_STAND = auto()
    BLEEDING = auto()
    STABLE = auto()
    SENSELESS = auto()
    DOWN = auto()
    DEAD = auto()


class Harm(Term):
    PHYSICAL = auto()
    PIERCING = "past armour"
    MAGICAL = auto()
    MENTAL = auto()


class Kind(Term):
    HUMANS = auto()
    BEASTS = auto()
    BIRDS = auto()
    BUSHES = auto()
    BUGBEARS = auto()
    BOOGUMS = auto()


def talk(kind: Kind) -> str:
    return f"talk to {kind}"


def enchant(kind: Kind) -> str:
    return f"enchant {kind}"


_NATURAL = (Kind.BEASTS, Kind.BIRDS, Kind.BUSHES)
BORN_KNOWING = (talk(Kind.HUMANS), enchant(Kind.HUMANS))
LADDER: dict[str, tuple[str, ...]] = {
    **{talk(kind): () for kind in _NATURAL},
    talk(Kind.BUGBEARS): tuple(map(enchant, _NATURAL)),
    talk(Kind.BOOGUMS): (enchant(Kind.BUGBEARS),),
    **{enchant(kind): (talk(kind),) for kind in Kind if kind is not Kind.HUMANS},
}
"""Each step of a bard's magic, and those that must come before it."""

_LESSER: dict[str, tuple[str, ...]] = {
    "Earth": (),
    "Air": (),
    "Fire": (),
    "Water": (),
    "Ice": ("Water", "Earth"),
    "Metal": ("Earth", "Fire"),
    "Sound": ("Air", "Water"),
    "Lightning": ("Fire", "Air"),
}
ELEMENTS = {**_LESSER, "Gravity": tuple(_LESSER), "Light": tuple(_LESSER)}
"""Each element, and those that must come before it."""


class Effect(Term):
    NATURAL = auto()
    UNLIKELY = auto()
    IMPROBABLE = auto()
    IMPOSSIBLE = auto()
    ALLEGORICAL = auto()


class Distance(Term):
    TOUCH = auto()
    NEAR = auto()
    FAR = auto()
    WHEREVER = auto()


class Number(Term):
    """What the referee can correct."""

    STRENGTH = "Strength"
    DEXTERITY = "Dexterity"
    INTELLIGENCE = "Intelligence"
    CHARM = "Charm"
    HEALTH = auto()
    FULL_HEALTH = "full health"
    MIND = auto()
    ARMOUR = auto()
    INITIATIVE = auto()
    LEVEL = auto()
    LEVELS_DUE = "levels due"
    EXPERIENCE = auto()
    MONEY = auto()
    MAGIC = auto()
    HEALING = auto()
    BLEEDING = auto()
    ATTACK = auto()
    DAMAGE_DICE = "damage dice"
    DAMAGE_SIDES = "damage sides"
    DAMAGE_BONUS = "damage bonus"
