"""What delivery needs to show any kind of table. Each game supplies a `Presenter`."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from bot.rules.model import Model
from bot.screens.layout import Button, Colour, Screen, box, notification, screen
from bot.screens.passages import UNREADABLE, Passage, tell_safely
from bot.screens.shared import common_events, invitations
from bot.screens.shared.directory import Listing
from bot.screens.shared.help import OVERVIEW
from bot.screens.shared.story.model import Story
from bot.tables.core.events import SharedEvent, Unreadable
from bot.tables.core.story_source import StorySource
from bot.tables.core.table import T, Table
from bot.tables.shared import admission

log = logging.getLogger(__name__)

E = TypeVar("E")
Tell = Callable[[Model], Passage | Screen]

SIGNPOST = screen(Colour.PLAIN, "-# The game goes on below.")
"""What is left of a stage that has moved down the channel, if its message has to stay."""


class Owed(NamedTuple):
    """What a player has to do at one table, and the time by which `/turn` sorts its list."""

    deadline: float
    text: str


@dataclass(frozen=True, slots=True)
class Ping:
    """A message that calls one player, and stays only until they answer it or another takes its place."""

    key: str
    """A ping is sent once for each key, so a key is never used again in the same channel."""
    user: int
    text: str
    """What is owed, and where."""
    buttons: tuple[Button, ...]
    mute: bool = False
    direct: bool = False
    """It goes by direct message too."""

    @property
    def screen(self) -> Screen:
        return notification(f"<@{self.user}> {self.text}", () if self.mute else (self.user,), *self.buttons)


class AnswerKind(NamedTuple):
    """A public answer that quotes players. The name is stored with each one, so it must not change."""

    name: str
    model: type[Model]
    draw: Callable[[Any], Screen]


class Presenter(ABC, Generic[T, E]):
    """How one game's tables and events look."""

    @abstractmethod
    def live_message(self, table: T) -> Screen:
        """The message that shows the table as it stands."""

    @abstractmethod
    def tell(self, event: E) -> Passage | Screen:
        """An event as a passage. One that starts a status card gives that card, as it is finally left."""

    @abstractmethod
    def pings(self, table: T) -> list[Ping]:
        """The pings that should be up in the channel now."""

    @abstractmethod
    def cost_of_leaving(self, table: T) -> str | None:
        """What a player is warned of before they leave. None if there is nothing to lose."""

    @abstractmethod
    def cost_of_ending(self, table: T) -> str | None:
        """What the host is warned of before they end the table. None if there is nothing to lose."""

    @abstractmethod
    def title(self, table: T) -> str:
        """Which game this is and how far it has got, in a few of the bot's own words."""

    @abstractmethod
    def listing(self, table: T) -> Listing | None:
        """The table's line in `/tables`. None if it has nothing to join or to watch."""

    @abstractmethod
    def owed(self, table: T, user: int) -> Owed:
        """What a seated user has to do here, for the list of all their tables."""

    @abstractmethod
    def story(self, source: Any, tell: Tell) -> Story:
        """Build a story from this game's `StorySource`. `tell` gives an event as it read in the channel."""

    @abstractmethod
    def rule_topics(self, typed: str) -> dict[str, str]:
        """The names of the `/rules` topics that fit, best first, by their menu values."""

    @abstractmethod
    def rule_page(self, typed: str) -> Screen | None:
        """The `/rules` page that fits best. None if this game has no such topic."""

    def help(self, table: T) -> str:
        """What `/help` says at this table. By default, what it says where there is none."""
        return OVERVIEW

    def name_move(self, before: T, after: T, events: list[Model]) -> str:
        """What a move that is being undone was, such as "cast magic". Empty if the game can't say."""
        return ""


class Presenters:
    """Finds the presenter for a table or an event, by its class."""

    def __init__(self, by_class: Mapping[type[Model], Presenter[Any, Any]]) -> None:
        self._by_class = by_class

    def of(self, table: Table) -> Presenter[Any, Any]:
        return self._by_class[type(table)]

    def live_message(self, table: Table) -> Screen:
        """Draw a table. If that fails, log it and give a stand-by, so that the story is not held up."""
        try:
            return self.of(table).live_message(table)
        except Exception:
            log.exception("Table %s: it can't be drawn", table.channel)
            return screen(Colour.PLAIN, "I can't show the table just now, but its commands still work.")

    def pings(self, table: Table) -> list[Ping]:
        if table.closed:
            return []
        asking = [
            Ping(
                f"invitation.{each.key}",
                admission.addressee(table, each),
                invitations.question(table, each),
                invitations.buttons(each),
                mute=each.silent,
            )
            for each in table.invitations.open
        ]
        return [*asking, *self.of(table).pings(table)]

    def tell(self, event: Model) -> Passage | Screen:
        if isinstance(event, Unreadable):
            return UNREADABLE
        if isinstance(event, SharedEvent):
            return tell_safely(common_events.tell, event)
        return tell_safely(self._by_class[type(event)].tell, event)

    def story(self, source: StorySource) -> Story:
        story: Story = self._by_class[type(source)].story(source, self.tell)
        return story

    def for_rules_at(self, table: Table | None) -> list[Presenter[Any, Any]]:
        """Every game's presenter, with that of the game which is being played first."""
        playing = [self.of(table)] if table and not table.closed else []
        return list(dict.fromkeys([*playing, *self._by_class.values()]))


def out_of_date(live: Screen | None) -> Screen:
    """The answer to a button that this version of the bot doesn't know."""
    notice = box(Colour.PLAIN, "That button is out of date.")
    return Screen((notice, *live.boxes), live.footer) if live else Screen((notice,))
