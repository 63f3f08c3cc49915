"""A character, from its draft to its grave."""

from typing import Literal

from bot.rules.drowning.content.vocabulary import Alignment, Class, Peril, Trait
from bot.rules.drowning.state.effects import Effect, Guard
from bot.rules.model import Model
from bot.rules.words import Words


class Treasure(Model):
    id: int
    name: Words
    named: bool = False
    used_in: int | None = None
    """The challenge in which it last gave a re-roll."""


class PendingChoice(Model):
    """A change to a character that its player has yet to choose."""

    id: int
    kind: Literal["raise", "level-up", "level-down"]
    traits: tuple[Trait, ...] = ()


class Salve(Model):
    """Healing that could go on either kind of wound. It has taken effect, and the patient may move it."""

    id: int
    healed: dict[Peril, int]


class Draft(Model):
    """A character whose dice are rolled and whose choices are still open."""

    id: int
    rolled: dict[Trait, int]
    name: Words
    klass: Class
    alignment: Alignment
    gift: Trait | None = None
    """The trait that an elf or a dwarfling changes."""
    powers: list[str] = []


class Character(Model, omit_defaults=True):
    id: int
    name: Words
    klass: Class
    alignment: Alignment
    traits: dict[Trait, int]
    max_hp: int
    wounds: dict[Peril, int] = {}
    level: int = 0
    powers: list[str] = []
    treasure: list[Treasure] = []
    banked: int = 0
    """How many treasures it has left behind between dungeons. They give no re-rolls."""
    effects: list[Effect] = []
    changes: list[PendingChoice] = []
    salves: list[Salve] = []
    drunk: bool = False
    """Whether the character will be drunk in the next room."""
    entered: bool = False
    """It has faced a room. Until then it is still catching up with the party."""
    grudges: dict[int, int] = {}
    """How many cruel picks it has had, by the seat that made them."""
    last_failure: Words | None = None
    """The title of its last room, if it failed there."""

    @property
    def hp(self) -> int:
        return self.max_hp - sum(self.wounds.values())


class Who(Model):
    """A character and its player, as they were called at the time."""

    seat: int
    player: Words
    name: Words


class Blame(Model):
    """Who picked the harmful trait of a fatal test, or cast a fatal spell."""

    seat: int
    player: Words
    trait: Trait | None = None
    power: str | None = None


class Blast(Model):
    """A Rocket whose dice are rolled, and whose damage has yet to land."""

    shot: str
    """Names the casting, for the labels of dice and the keys of duties."""
    power: str
    victim: Who
    peril: Peril
    dice: list[int]
    blame: Blame | None = None
    rerolls: int = 0
    unaided: list[int] = []
    """The seats that chose not to spend a Do-Over on it."""


class Grave(Model):
    id: int
    who: Who
    klass: Class
    level: int
    peril: Peril
    dungeon: int
    place: Words
    epitaph: Words
    blame: Blame | None = None
    avenged: bool = False
    succeeded: bool = False
    """Its replacement has been through a room."""
    engraved: bool = False
    fresh: bool = True
    """It can still be raised: see `zombies`."""
    spurned_by: list[int] = []
    """The characters who could have raised it and chose not to."""
    risen: Guard | None = None
    """A zombie that has yet to be told whom to guard."""
