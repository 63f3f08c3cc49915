"""What a spell or a prayer can do, as it is written in `data/magic.toml`. `magic` carries each one out."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from bot.rules.drowning.terms import Peril, Role


class Verb(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    on: Literal["self", "other", "anyone"] = "anyone"


class Calm(Verb):
    """Lowers the open room's monster penalty."""

    verb: Literal["calm"]


class Lots(Verb):
    """Gives re-rolls for the open room, by lot."""

    verb: Literal["lots"]
    count: int


class Gift(Verb):
    """Gives a re-roll to keep. Whoever holds one is asked when a roll is about to kill."""

    verb: Literal["gift"]


class Doom(Verb):
    """Decides the next test of one peril."""

    verb: Literal["doom"]
    peril: Peril
    passes: bool


class Summon(Verb):
    verb: Literal["summon"]
    hp: int


class Raise(Verb):
    """Makes a guard of a fresh corpse."""

    verb: Literal["raise"]
    hp: int


class Heal(Verb):
    verb: Literal["heal"]
    dice: int
    peril: Peril | None = None
    patients: int = 1
    elves: bool = True


class Usurp(Verb):
    """Hands some of a character's picks to the caster for a room, or to players that the caster names."""

    verb: Literal["usurp"]
    roles: tuple[Role, ...]
    named: bool = False


class Swell(Verb):
    """Raises every helpful, or every harmful, trait for a room."""

    verb: Literal["swell"]
    helpful: bool


class Worsen(Verb):
    """Adds a damage die to each failed test of one peril, for a room."""

    verb: Literal["worsen"]
    peril: Peril


class Blast(Verb):
    """Damages a character, or destroys a treasure."""

    verb: Literal["blast"]
    dice: int


class Steal(Verb):
    verb: Literal["steal"]


AnyVerb = Annotated[
    Calm | Lots | Gift | Doom | Summon | Raise | Heal | Usurp | Swell | Worsen | Blast | Steal,
    Field(discriminator="verb"),
]
