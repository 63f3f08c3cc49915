"""The events that a table of any game can write in its journal."""

from abc import abstractmethod
from typing import Literal

from bot.rules.model import AbstractModel, Model
from bot.rules.words import Words
from bot.tables.core.writing import Writing


class Closed(Model, kind="closed"):
    why: Literal["ended", "expired", "empty", "gone", "set-aside"]
    player: Words | None = None


class Unshelved(Model, kind="unshelved"):
    player: Words


class Restored(Model, kind="restored"):
    """Starts the status card of a table that has been put back as it was in a backup."""


class Notice(Model, kind="notice"):
    """One line about the running of the table, such as a pause."""

    text: str
    """The bot's own Markdown, with a `{}` for each name."""
    names: list[Words] = []
    in_story: bool = False
    with_turn_button: bool = False


class Undone(Model, kind="undone"):
    player: Words
    mover: Words
    deed: str = ""
    """What the move was, such as "cast magic", if its game can say."""


class Withdrawn(Model, kind="withdrawn"):
    """Takes the place of an event whose move was undone."""


class Deleted(Model, kind="deleted"):
    """Takes the place of a post or an added message that has been deleted."""

    had_dice: bool = False


class Contribution(AbstractModel):
    """A piece of someone's writing that has a journal entry to itself, and can be deleted."""

    speaker: Words
    player: Words
    """Who put it into the story."""
    writing: Writing

    @property
    @abstractmethod
    def reference(self) -> str:
        """A text in its stored form, by which it is found in any journal that it has been copied to."""

    @property
    def original(self) -> int | None:
        """The ordinary Discord message that it is a copy of."""
        return None


class PlayerPost(Contribution):
    """Something that a player wrote for the story. A game may extend it to say what it was written for."""

    key: str
    """Its Edit button finds it by this."""
    by_referee: bool = False
    edited: bool = False
    undone: bool = False
    """The move that it came with has been taken back."""

    @property
    def reference(self) -> str:
        return self.key


class Posted(PlayerPost, kind="posted"):
    pass


class Unreadable(Model):
    """Stands in for a damaged journal entry. It is never stored."""


SharedEvent = Closed | Unshelved | Restored | Notice | Undone | Withdrawn | Deleted | Posted


def belongs_in_story(event: Model) -> bool:
    if isinstance(event, Notice):
        return event.in_story
    return not isinstance(event, Withdrawn | Deleted | Unshelved | Restored)
