"""The game's vocabulary."""

from enum import IntEnum, auto

from bot.rules.words import Term


class Trait(Term):
    BRAVE = auto()
    COOL = auto()
    MYSTERIOUS = auto()
    BLESSED = auto()
    FAST = auto()
    AGILE = auto()
    ALERT = auto()
    OBSERVANT = auto()
    STRONG = auto()
    TOUGH = auto()
    PATHETIC = auto()
    UNLUCKY = auto()
    CLUMSY = auto()
    OBLIVIOUS = auto()
    WEAK = auto()


HELPFUL = tuple(Trait)[:10]
HARMFUL = tuple(Trait)[10:]


class Peril(Term):
    DROWNING = auto()
    FALLING = auto()


class Tier(IntEnum):
    """A card's rating. The number is both the passes a challenge needs and a monster's penalty."""

    EASY = 1
    DIFFICULT = 2
    DEADLY = 3


class Class(Term):
    WARRIOR = auto()
    WIZARD = auto()
    CLERIC = auto()
    ELF = auto()
    DWARFLING = auto()


class Alignment(Term):
    GOOD = auto()
    EVIL = auto()


class School(Term):
    SPELL = auto()
    PRAYER = auto()


class Role(Term):
    """The three picks of a test, in the book's order."""

    OWN = auto()
    SECOND = auto()
    HARM = auto()


class Slot(Term):
    """What a card does on a post-it."""

    MAIN = auto()
    ADDON = auto()
    MONSTER = auto()


class Direction(Term):
    LEFT = auto()
    STRAIGHT = auto()
    RIGHT = auto()


class Outcome(Term):
    WON = auto()
    LOST = auto()
    DIED = auto()


class Pace(Term):
    LIVE = "live"
    POST = "play-by-post"


class Temperament(Term):
    LOYAL = auto()
    GREEDY = auto()
    SPITEFUL = auto()
