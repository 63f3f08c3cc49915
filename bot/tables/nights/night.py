"""What is stored about a game night."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from msgspec import field

from bot.rules.drowning.content.vocabulary import Length
from bot.rules.drowning.dungeon.night_results import Results, Score
from bot.rules.model import Model
from bot.rules.words import Words
from bot.tables.core.names import KnownNames
from bot.tables.core.table import Person

MOST_GUESTS = 40


class NightPhase(StrEnum):
    ANNOUNCED = auto()
    REMINDED = auto()
    """From here on, people can say that they are here."""
    DUE = auto()
    """The time has come, and the night waits for Start."""
    PLAYING = auto()
    FINISHED = auto()
    CANCELLED = auto()
    MISSED = auto()
    """The bot was down for it."""
    LAPSED = auto()
    """Nobody started it."""


class CallKind(StrEnum):
    MOVED = auto()
    REMINDER = auto()
    START = auto()
    LATE_START = auto()
    NO_PLACE = auto()
    """Start was pressed, but the channel was taken and no thread could be made."""
    SEATED = auto()
    ENDED = auto()


class Call(Model):
    """The one message that pings a night's guests. A new call takes the place of the last."""

    number: int
    kind: CallKind


class SentCall(NamedTuple):
    number: int
    message: int


class GameOptions(Model):
    """What every table of the night is opened with."""

    setting: str = "dungeon"
    hostile: bool = True
    reactions: bool = False
    cards: int | None = None
    """If the host gave a number, it stands in place of the length."""
    length: Length = Length.STANDARD


class Guest(Model):
    user: int
    name: Words
    is_here: bool = False
    table: int | None = None
    """The number of the table that they are to sit at, or have sat at."""


class NightTable(Model):
    """One of a night's tables. It is planned, then given a channel, and then opened."""

    number: int
    channel: int | None = None
    thread_was_asked_for: bool = False
    """Set before Discord is asked, so that after a crash the thread is looked for and not made again."""
    is_open: bool = False
    is_finished: bool = False
    """Its score is final."""
    score: Score = field(default_factory=Score)


class Night(Model):
    id: int
    """That of the interaction which its announcement answers."""
    channel: int
    guild: int
    host: int | None
    starter: int | None = None
    """Whoever pressed Start. They can call time, as the host can."""
    announced_at: float
    starts: float
    phase: NightPhase = NightPhase.ANNOUNCED
    phase_began: float
    pitch: Words | None = None
    options: GameOptions
    has_threads: bool
    """Whether threads can be made for it, as far as is known."""
    guests: list[Guest] = []
    known_names: KnownNames = field(default_factory=KnownNames)
    tables: list[NightTable] = []
    results: Results | None = None
    sequel: int | None = None
    """The night that Play again announced."""
    announcement: int | None = None
    """Its message, which becomes the scoreboard."""
    announcement_is_deleted: bool = False
    call: Call | None = None
    sent_call: SentCall | None = None

    @property
    def is_gathering(self) -> bool:
        """Whether it has yet to be started."""
        return self.phase in (NightPhase.ANNOUNCED, NightPhase.REMINDED, NightPhase.DUE)

    @property
    def is_over(self) -> bool:
        return not self.is_gathering and self.phase is not NightPhase.PLAYING

    @property
    def present(self) -> list[Guest]:
        return [guest for guest in self.guests if guest.is_here]

    def guest(self, user: int | None) -> Guest | None:
        return next((guest for guest in self.guests if guest.user == user), None)

    def guests_at(self, table: NightTable) -> list[Guest]:
        return [guest for guest in self.guests if guest.table == table.number]

    def table_of(self, user: int) -> NightTable | None:
        guest = self.guest(user)
        return next((table for table in self.tables if guest and guest.table == table.number), None)

    def table_id(self, table: NightTable) -> str:
        """The `Table.id` that one of its tables has, or will have once it is opened."""
        return f"{self.id}-{table.number}"

    def is_run_by(self, person: Person) -> bool:
        return person.moderator or person.user in (self.host, self.starter)

    def call_guests(self, kind: CallKind) -> None:
        self.call = Call(number=self.call.number + 1 if self.call else 1, kind=kind)


@dataclass(slots=True)
class NightChange:
    """A night that is being changed, under its lock."""

    night: Night
    now: float

    def enter(self, phase: NightPhase, call: CallKind | None = None) -> None:
        self.night.phase = phase
        self.night.phase_began = self.now
        if call:
            self.night.call_guests(call)
