"""What happens at a table that is no part of the rules."""

from bot.rules.drowning.content.vocabulary import Role, Trait
from bot.rules.drowning.events import Event as RulesEvent
from bot.rules.drowning.state import Who
from bot.rules.model import Model
from bot.rules.words import Words
from bot.tables.core.events import Contribution, PlayerPost


class StoodIn(Model, kind="stood-in"):
    player: Words
    until: float | None = None
    """The end of a holiday."""


class Occasion(Model):
    """The test that a post was written for."""

    challenge: int
    subject: Who
    test: int
    role: Role | None = None
    """With the trait, for a pick. Neither is set for a re-roll."""
    trait: Trait | None = None


class PostedForTest(PlayerPost, kind="posted-for-test"):
    """By post: the words that went with a pick or a re-roll."""

    occasion: Occasion


class Added(Contribution, kind="added"):
    """An ordinary message that someone has put into the story."""

    link: str
    late_by: int = 0
    """How many journal entries came between its being written and its being added."""

    @property
    def reference(self) -> str:
        return self.link.rpartition("/")[2]

    @property
    def original(self) -> int:
        return int(self.reference)


AnyEvent = RulesEvent | StoodIn | PostedForTest | Added
