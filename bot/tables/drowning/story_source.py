"""What the story of a game of Drowning and Falling is made from."""

from collections.abc import Sequence
from typing import ClassVar

from bot.rules.drowning.events import Gathered, Quote
from bot.rules.drowning.state import Attempt, Game
from bot.rules.model import Model
from bot.tables.core.events import SharedEvent
from bot.tables.core.story_source import StorySource
from bot.tables.drowning.events import AnyEvent


class DrowningStorySource(StorySource, kind="story"):
    KIND: ClassVar[str] = "story"
    OPENING_KIND: ClassVar[str] = "gathered"

    events: Sequence[AnyEvent | SharedEvent] = ()
    under_way: list[Attempt] = []
    """The attempts that have begun, and are not yet in the journal."""
    best_lines: list[Quote] = []
    """The most applauded of the newest dungeon, best first."""

    @classmethod
    def is_opened_by(cls, event: Model) -> bool:
        return isinstance(event, Gathered) and event.dungeon == 1


def attempts_under_way(game: Game) -> list[Attempt]:
    """Copies of the attempts that have begun, without the picks that are still secret."""
    attempts = [attempt.deep_copy() for attempt in game.rolling_attempts]
    for attempt in attempts:
        for test in attempt.tests:
            test.picks = test.firm_picks
    return attempts
