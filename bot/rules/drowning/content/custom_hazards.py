"""A hazard of a player's own, made from the ways in which the book's hazards differ."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any, assert_never

from bot.rules.drowning.content.loader import Hazard
from bot.rules.drowning.content.vocabulary import HARMFUL, Peril, Tier, Trait
from bot.rules.model import Model
from bot.rules.words import Words

UNNAMED_HAZARD = "A home-made hazard"


class Dial(StrEnum):
    PERIL = auto()
    MISS = auto()
    DICE = auto()
    TRAITS = auto()
    DRINK = auto()


@dataclass(frozen=True, slots=True)
class Notch:
    """One position of a dial: the fields of `Hazard` that it sets, and the cards that allow it."""

    label: str
    sets: dict[str, Any]
    summary: str = ""
    """Its part of the hazard's description."""
    tiers: tuple[Tier, ...] = tuple(Tier)


def notches(dial: Dial) -> dict[str, Notch]:
    """A dial's positions. The first is the plain one, which every card allows."""
    match dial:
        case Dial.PERIL:
            return {peril: Notch(f"It is {peril}", {"peril": peril}) for peril in Peril}
        case Dial.MISS:
            return {
                "hurts": Notch(
                    "A miss hurts by its margin", {"difference": True}, "A failure costs what it missed by."
                ),
                "harmless": Notch("The margin does no damage", {"difference": False}),
            }
        case Dial.DICE:
            return _DICE
        case Dial.TRAITS:
            return _TRAITS
        case Dial.DRINK:
            return _DRINK
        case _:
            assert_never(dial)


def _dice(on_pass: int, on_fail: int) -> dict[str, Any]:
    return {"dice_on_pass": on_pass, "dice_on_fail": on_fail}


def _raises(on_fail: tuple[Trait, ...], on_pass: tuple[Trait, ...] = ()) -> dict[str, Any]:
    return {"raises_on_fail": on_fail, "raises_on_pass": on_pass}


_DICE = {
    "none": Notch("No damage dice", _dice(0, 0)),
    "failure": Notch("1d6 on a failure", _dice(0, 1), "1d6 damage on a failure."),
    "every-test": Notch(
        "1d6 on every test", _dice(1, 1), "1d6 damage on every test.", (Tier.DIFFICULT, Tier.DEADLY)
    ),
    "severe": Notch(
        "1d6 on a pass, 3d6 on a failure",
        _dice(1, 3),
        "1d6 damage on a pass, 3d6 on a failure.",
        (Tier.DEADLY,),
    ),
}
_TRAITS = {
    "none": Notch("No traits raised", _raises(())),
    "pity": Notch(
        "Raises Pathetic or Weak", _raises((Trait.PATHETIC, Trait.WEAK)), "A failure raises Pathetic or Weak."
    ),
    "debt": Notch(
        "Raises Unlucky or Oblivious",
        _raises((Trait.UNLUCKY, Trait.OBLIVIOUS)),
        "A failure raises Unlucky or Oblivious.",
    ),
    "greed": Notch("Raises any harmful trait", _raises(HARMFUL), "A failure raises a harmful trait."),
    "love": Notch(
        "Raises a trait, pass or fail",
        _raises(
            (Trait.PATHETIC, Trait.UNLUCKY, Trait.OBLIVIOUS, Trait.WEAK),
            on_pass=(Trait.BRAVE, Trait.COOL, Trait.MYSTERIOUS, Trait.BLESSED),
        ),
        "A pass raises Brave, Cool, Mysterious or Blessed; a failure, a harmful trait.",
    ),
}
_DRINK = {
    "none": Notch("No drink", {"drunk": None}),
    "winners": Notch(
        "Winners get drunk",
        {"drunk": "on-success"},
        "Whoever succeeds is drunk for the next room.",
        (Tier.EASY,),
    ),
    "everyone": Notch("Everyone gets drunk", {"drunk": "always"}, "Everyone is drunk for the next room."),
}


def allowed(dial: Dial, tier: Tier) -> dict[str, Notch]:
    return {key: notch for key, notch in notches(dial).items() if tier in notch.tiers}


class OwnHazard(Model):
    name: Words
    named: bool = False
    """Whether the name is its author's, and not the placeholder."""
    settings: dict[Dial, str]

    @classmethod
    def like(cls, hazard: Hazard, name: Words) -> "OwnHazard":
        """The dials as one of the book's hazards has them."""
        fields = hazard.model_dump()

        def matching(dial: Dial) -> str:
            fits = [key for key, notch in notches(dial).items() if notch.sets.items() <= fields.items()]
            return fits[0] if fits else next(iter(notches(dial)))

        return cls(name=name, settings={dial: matching(dial) for dial in Dial})

    def fit_to(self, tier: Tier) -> None:
        """Turn back every dial that a card of this rating doesn't allow."""
        for dial in Dial:
            if self.settings[dial] not in allowed(dial, tier):
                self.settings[dial] = next(iter(notches(dial)))

    def as_hazard(self) -> Hazard:
        """Build the `Hazard` that these dials describe. Its name is a player's text."""
        chosen = [notches(dial)[self.settings[dial]] for dial in Dial]
        fields = {field: value for notch in chosen for field, value in notch.sets.items()}
        blurb = " ".join(notch.summary for notch in chosen if notch.summary)
        return Hazard.model_construct(  # Unvalidated, since this blurb can be longer than the book's.
            name=self.name.text,
            blurb=blurb or "No damage. Only a level is at stake.",
            tiers=tuple(tier for tier in Tier if all(tier in notch.tiers for notch in chosen)),
            **fields,
        )
