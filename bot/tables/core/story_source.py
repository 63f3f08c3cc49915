"""What a game's story is made from."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from bot.rules.model import AbstractModel, Model
from bot.rules.words import Words
from bot.tables.core.events import Contribution, Deleted


class StorySource(AbstractModel):
    """One game's events, and whatever else its story shows. It holds no hand and no secret pick.

    A story that is shared keeps a copy, from which it is drawn again when any of its words are erased.
    """

    KIND: ClassVar[str]
    """The name under which a shared copy is stored."""
    OPENING_KIND: ClassVar[str]
    """The `kind` of a game's first event."""

    game: str
    """Tells the game apart from all others."""
    seated: list[Words] = []
    """Who plays there now, if that is known."""
    events: Sequence[Model] = ()
    """One for each journal entry, even those that the story leaves out."""

    @classmethod
    @abstractmethod
    def is_opened_by(cls, event: Model) -> bool:
        """Whether a game of this kind starts with this event."""

    def delete(self, reference: str) -> bool:
        """Take out a post or an added message, and return whether it was here."""
        before = self.events
        self.events = [
            Deleted() if isinstance(event, Contribution) and event.reference == reference else event
            for event in before
        ]
        return self.events != list(before)
