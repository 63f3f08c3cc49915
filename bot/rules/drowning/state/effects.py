"""The records that lasting magic leaves on a character. Each type is read by one rule."""

from bot.rules.drowning.content.vocabulary import Peril, Role
from bot.rules.model import Model


class Lasting(Model):
    power: str
    room: int | None = None
    """The one room in which it works, if it is tied to one."""
    bicker_round: bool = False
    """It works in the open round of a bicker, and ends with it."""

    @property
    def keeps(self) -> bool:
        """Whether it waits until it is used, however many challenges that takes."""
        return self.room is None and not self.bicker_round


class Pickers(Lasting, kind="pickers"):
    """Changes who picks traits; read by `picks.picker`."""

    seats: dict[Role, int]


class Boost(Lasting, kind="boost"):
    """Adds one to every helpful, or every harmful, trait; read by `picks.value`."""

    helpful: bool


class Fate(Lasting, kind="fate"):
    """Decides the next test of one peril; read by `attempts`."""

    peril: Peril
    passes: bool


class SpareDie(Lasting, kind="spare-die"):
    """One re-roll; read by `rerolls.sources`."""


class ExtraDie(Lasting, kind="extra-die"):
    """A die of damage on each failed test of one peril; read by `attempts`."""

    peril: Peril
    begun: bool = False
    """It has applied to a test, and so ends with that attempt."""


class Guard(Lasting, kind="guard"):
    """Someone who takes the damage instead; read by `wounds.hurt`."""

    hp: int


Effect = Pickers | Boost | Fate | SpareDie | ExtraDie | Guard
