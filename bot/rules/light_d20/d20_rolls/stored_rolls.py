"""What is saved about a roll of the dice."""

from typing import NamedTuple

from bot.rules.light_d20.vocabulary import Harm, RollKind, Stat
from bot.rules.model import Model
from bot.rules.words import Words


class Roll(Model):
    """A sum in the dice notation, with the faces that fell, so that it can be shown again."""

    notation: str
    faces: list[int]
    total: int


class Bonus(NamedTuple):
    """A number that is added to a roll, and where it comes from."""

    amount: int
    source: str


class Damage(NamedTuple):
    """Dice and a bonus. They are kept apart because a critical hit adds the most that the dice can show."""

    dice: int
    sides: int
    bonus: int

    @property
    def notation(self) -> str:
        if not self.dice:
            return str(self.bonus)
        dice = f"{self.dice}d{'066' if self.sides == 66 else self.sides}"  # A `d66` is two digits.
        return f"{dice}{self.bonus:+}" if self.bonus else dice


class Blow(Model):
    """The part of an attack that is needed to work out its damage, now or once the roll is changed."""

    target: int
    weapon: Words | None
    dice: str
    most: int
    """What a critical hit adds."""
    extras: list[Bonus] = []
    harm: Harm = Harm.PHYSICAL
    secret: bool = False
    """Whether the damage dice are a foe's secret."""
    raw: int | None = None
    """The damage so far, before armour. None until it hits."""


class Attempt(Model):
    """A d20 roll. It stays open for a while, since a barbarian or a bard may change it after the fact."""

    id: int
    roller: int
    what: RollKind
    stat: Stat | None
    roll: Roll
    against: int | None
    """The least total that succeeds, or the stat that a save must be under. None if nothing is set."""
    secret: bool = False
    """Whether `against` is one of a foe's secret numbers."""
    shift: int = 0
    """How far spent health has moved the die."""
    lent: bool = False
    blow: Blow | None = None

    @property
    def die(self) -> int:
        return self.roll.faces[0] + self.shift

    @property
    def critical(self) -> bool:
        return self.what not in (RollKind.SAVE, RollKind.INITIATIVE) and self.die == 20

    @property
    def passed(self) -> bool | None:
        if self.against is None:
            return None
        if self.what is RollKind.SAVE:
            return self.roll.total < self.against
        return self.roll.total >= self.against or (self.critical and self.what is RollKind.ATTACK)

    @property
    def physical(self) -> bool:
        return self.stat in (Stat.STRENGTH, Stat.DEXTERITY)
