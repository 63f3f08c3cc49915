"""Treasure that has been found and not yet shared out."""

from enum import StrEnum, auto

from bot.rules.drowning.state.character import Treasure
from bot.rules.model import Model


class SharingStep(StrEnum):
    """How far the sharing of a haul has got. Every step after the first is part of a bicker."""

    SPLIT = auto()
    CLAIM = auto()
    READY = auto()
    FIGHT = auto()
    PARLEY = auto()
    ALLOT = auto()


class Haul(Model):
    """Treasure that is waiting to be shared out."""

    id: int
    items: list[Treasure]
    sharers: list[int]
    step: SharingStep = SharingStep.SPLIT
    generation: int = 0
    """Goes up with each new question, so that buttons for the old one stop working."""
    shares: list[int] = []
    """The proposal: a seat for each item."""
    proposer: int | None = None
    standing_since: int | None = None
    """While the bot's proposal stands without an answer: the number of the room that it followed."""
    answers: dict[int, str] = {}
    countered: list[int] = []
    """The seats that have made their one counter-offer."""
    claims: dict[int, str] = {}
    """Who is still in the bicker, and the hazard that each chose. If they share, the split is theirs."""
    round: int = 0
    levelled: list[int] = []
    """The seats that have earned their one level from bickering over it."""

    @property
    def is_standing(self) -> bool:
        return self.standing_since is not None
