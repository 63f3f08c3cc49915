"""What a group chooses once and then plays by."""

from enum import StrEnum, auto

from bot.rules.model import Model
from bot.rules.refusal import Refusal


class Method(StrEnum):
    COMPOUNDED = auto()
    THRESHOLD = auto()


class DiceSet(StrEnum):
    ZOCCHI = auto()
    STANDARD = auto()


class Options(Model):
    method: Method = Method.COMPOUNDED
    threshold: int | None = None
    """In feet. Only the threshold method reads it, but changing the method does not clear it."""
    dice: DiceSet = DiceSet.ZOCCHI

    def changed(self, method: Method | None, threshold: int | None, dice: DiceSet | None) -> "Options":
        """A copy of these options, with each one that is given replaced."""
        new = Options(
            method=method or self.method, threshold=threshold or self.threshold, dice=dice or self.dice
        )
        if new.method is Method.THRESHOLD and new.threshold is None:
            raise Refusal("The threshold method needs a height from the referee. Give `threshold` too.")
        return new

    def differences_from(self, old: "Options") -> dict[str, object]:
        """The options that differ, by name."""
        return {name: value for name, value in self.field_values().items() if value != getattr(old, name)}
