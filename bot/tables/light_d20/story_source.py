"""What the story of a game of Light d20 is made from."""

from collections.abc import Sequence
from typing import ClassVar

from bot.rules.model import Model
from bot.tables.core.events import SharedEvent
from bot.tables.core.story_source import StorySource
from bot.tables.light_d20.events import AnyEvent, Opened


class LightStorySource(StorySource, kind="d20-story"):
    KIND: ClassVar[str] = "d20-story"
    OPENING_KIND: ClassVar[str] = "d20-opened"

    events: Sequence[AnyEvent | SharedEvent] = ()

    @classmethod
    def is_opened_by(cls, event: Model) -> bool:
        return isinstance(event, Opened)
