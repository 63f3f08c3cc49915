"""What every kind of table has in common."""

import secrets
from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Generic, NamedTuple, Self, TypeVar
from uuid import uuid4

import msgspec

from bot.dice.rolling.keyed import Dice, KeyedDice
from bot.rules.model import AbstractModel, Model
from bot.rules.refusal import Refusal
from bot.rules.words import STRUCK, Words, name_as_words
from bot.store import journal, privacy
from bot.store.database import Database, Statement
from bot.tables.core.events import Closed, Notice
from bot.tables.core.invitations import Invitations
from bot.tables.core.names import KnownNames, distinct
from bot.tables.core.preferences import Preferences
from bot.tables.core.story_source import StorySource
from bot.tables.core.writing import POST_LENGTH


@dataclass(frozen=True, slots=True)
class Person:
    """Whoever is pressing, or is named in a command."""

    user: int
    name: str
    moderator: bool = False

    @property
    def name_words(self) -> Words:
        return name_as_words(self.user, self.name)


class Speaker(NamedTuple):
    """The name over a post."""

    name: Words
    is_referee: bool = False


class UndoPoint(Model):
    revision: int
    """The table's revision from before the move."""
    mover: Words


def new_token() -> str:
    return secrets.token_urlsafe(4)


def new_seed() -> str:
    return secrets.token_hex(16)


class Table(AbstractModel, dict=True):
    """One channel's game and the people who play it. It is stored whole, as a snapshot, after every move."""

    NO_TABLE_HERE: ClassVar[str] = "There is no table in this channel. Open one with `/table open`."
    WRONG_GAME: ClassVar[str]
    """The answer to another game's command at this table."""
    HOST_TITLE: ClassVar[str]
    """What this game calls whoever runs the table."""
    HOST_MUST_AGREE: ClassVar[bool] = False
    """Whether the role is work enough that it is offered, and not just given."""
    END_COMMAND: ClassVar[str]
    NOTHING_TO_UNDO: ClassVar[str]
    STORY_SOURCE: ClassVar[type[StorySource] | None] = None

    id: str = msgspec.field(default_factory=lambda: uuid4().hex)
    """Stays the same wherever the game is played."""
    channel: int
    """While the game is shelved, its key on the shelf."""
    guild: int
    opened_at: float = 0
    """When it took its channel."""
    former_channels: list[int] = []
    """The other channels where it has been played, whose messages show parts of its story."""
    token: str = msgspec.field(default_factory=new_token)
    """Goes into every button, so that one from an earlier table in this channel can be refused."""
    seed: str = msgspec.field(default_factory=new_seed)
    revision: int = 0
    """Goes up by one with every saved change."""
    first_entry: int = 1
    """The number of this table's first journal entry. Earlier ones are earlier tables'."""
    entries: int = 0
    """The number of the channel's last journal entry."""
    rewrites: int = 0
    """How many times journal entries have been rewritten, as by striking out text."""
    deadline: float | None = None
    """When `tick` next has something to do."""
    downtime: float = 0
    """The bot's total downtime when this table was last read. Any more since then postpones its deadlines."""
    entries_on_stage: int = 0
    """How many of the newest journal entries the stage still shows. The rest are finished."""
    pinned_entries: list[int] = []
    """The numbers of the journal entries that are loaded with the table, because its screens show them."""
    last_move: UndoPoint | None = None
    """Set for as long as that move can be undone."""
    parked: bool = False
    """The bot can't send messages here. No deadline runs, because nobody would hear of it."""
    closed: bool = False
    barred: list[int] = []
    """Users who were removed, and may not rejoin."""
    invitations: Invitations = msgspec.field(default_factory=Invitations)
    known_names: KnownNames = msgspec.field(default_factory=KnownNames)
    preferences: dict[int, Preferences] = {}
    """A copy of each seated user's preferences, so that working out a deadline needs no query."""
    holidays: dict[int, float] = {}
    """By user: when their `/away` ends."""

    def __post_init__(self) -> None:
        """Set what is not stored."""
        self.worked_out: object = None
        """Anything costly that follows from the state. It is cached beside the snapshot."""
        self._pinned: Mapping[int, Model] = {}
        self._undo_forbidden = False

    @property
    def dice(self) -> Dice:
        return KeyedDice(self.seed)

    def reseed(self) -> None:
        """Make all that is left to chance fall differently, because the players have seen how it fell."""
        self.seed = new_seed()

    def working_copy(self) -> Self:
        """A copy that may be changed."""
        copy = self.deep_copy()
        copy.pin(self.pinned)
        return copy

    # Seats. The rules that all games share are in `seating`.

    @property
    @abstractmethod
    def seated_users(self) -> set[int]: ...

    @property
    @abstractmethod
    def host_user(self) -> int | None: ...

    @abstractmethod
    def name_of(self, user: int) -> Words:
        """A seated user's own name."""

    @property
    @abstractmethod
    def is_open_to_all(self) -> bool:
        """Whether anyone may sit down now, without asking."""

    @property
    def what_newcomers_join(self) -> str:
        """What a request to join is for."""
        return "the game"

    @property
    def invitation_seconds(self) -> float:
        """How long a request to join, or an offer of a place, waits for its answer."""
        return 3 * 24 * 3600

    @abstractmethod
    def seat_newcomer(self, change: "TableChange[Self]", person: Person) -> None:
        """Give someone a new seat, or refuse if there is no room. Use it through `admission.admit`."""

    def give_seat(self, change: "TableChange[Self]", user: int, heir: Person) -> None:
        """Put someone in a seated user's place."""
        raise Refusal("A seat can't be given away in this game.")

    @abstractmethod
    def unseat(self, user: int, by: Words | None = None) -> list[Model]:
        """Take a seated user out of the game. `by` is who asked: they, a host, or nobody."""

    @abstractmethod
    def make_host(self, heir: Person) -> list[Model]: ...

    @abstractmethod
    def forget(self, user: int) -> list[Model]:
        """Unseat a user and drop their id. It stays only in `barred`, and as the author of `Words`."""

    @property
    def users(self) -> set[int]:
        """Who plays here now, which is nobody once the table has closed."""
        return set() if self.closed else self.seated_users

    @property
    def seated_names(self) -> list[Words]:
        return [self.name_of(user) for user in sorted(self.users)]

    def is_run_by(self, person: Person) -> bool:
        return person.moderator or person.user == self.host_user

    def may_claim_host(self, person: Person, now: float) -> bool:
        """Whether someone who doesn't run the table may make themselves its host."""
        return False

    def preferences_of(self, user: int | None) -> Preferences:
        return self.preferences.get(user or 0) or Preferences()

    def set_preferences(self, user: int, preferences: Preferences) -> None:
        self.preferences[user] = preferences

    # Names.

    @abstractmethod
    def player_names(self) -> list[Words]:
        """The names of players that the table's screens show, including those of any who have left."""

    @abstractmethod
    def rename(self, change: "TableChange[Self]", user: int, name: str) -> None:
        """Change a seated user's name wherever it is shown, except in the story so far."""

    def free_name(self, person: Person) -> Words:
        """A person's display name, made to differ from the others here and to repeat nothing struck out."""
        name = person.name_words.text
        known = [*self.player_names(), *(each.name for each in self.invitations.open)]
        taken = [each.text for each in known if each.by != person.user]
        return Words(
            text=distinct(STRUCK if self.known_names.is_banned(name) else name, taken), by=person.user
        )

    def name_for(self, person: Person) -> Words:
        """What anyone is called here, whether or not they have a seat."""
        return self.name_of(person.user) if person.user in self.users else self.free_name(person)

    # Absence.

    @abstractmethod
    def note_activity(self, person: Person, now: float) -> list[Model]:
        """Note that someone is here. That makes up for a missed turn, but doesn't end a holiday."""

    @abstractmethod
    def _cover_for(self, user: int, now: float) -> list[Model]:
        """Arrange for the game to go on without a player whose holiday has begun."""

    @abstractmethod
    def _welcome_back(self, user: int, now: float) -> list[Model]: ...

    def is_away(self, user: int) -> bool:
        return user in self.holidays

    def start_holiday(self, user: int, until: float, now: float) -> list[Model]:
        self.holidays[user] = until
        return self._cover_for(user, now)

    def end_holiday(self, user: int, now: float) -> list[Model]:
        """End a user's holiday at this table, if they are on one, and say so."""
        if self.holidays.pop(user, None) is None:
            return []
        text = "👋 **{}** is back, so their `/away` has ended here."
        return [Notice(text=text, names=[self.name_of(user)]), *self._welcome_back(user, now)]

    def end_finished_holidays(self, now: float) -> list[Model]:
        finished = [user for user, until in self.holidays.items() if until <= now]
        return [event for user in finished for event in self.end_holiday(user, now)]

    # Posts.

    @abstractmethod
    def speaker_for(self, person: Person, chosen_name: str | None) -> Speaker:
        """The name under which a seated person posts. Refuse a chosen name if they may not use one."""

    @property
    def longest_speech(self) -> int:
        return POST_LENGTH

    async def choose_quotations_again(self, change: "TableChange[Self]", db: Database) -> None:
        """Called once a post that this table may have been quoting has been deleted."""

    # Undo. The steps that all games share are in `undo`.

    def note_move(self, mover: Words | None) -> None:
        """Let the move that is being made be undone, unless no person made it."""
        if mover is None:
            self.forbid_undo()
        elif not self._undo_forbidden:
            self.last_move = UndoPoint(revision=self.revision, mover=mover)

    def forbid_undo(self) -> None:
        """Let no undo go back past the change that is being made."""
        self.last_move = None
        self._undo_forbidden = True

    @abstractmethod
    def go_back(self, change: "TableChange[Self]", earlier: Self, undone: list[Model]) -> None:
        """Put the game back as it was before the move that caused the `undone` events."""

    # The channel.

    @property
    @abstractmethod
    def vacant_from(self) -> float:
        """When the table counts as finished with or abandoned, if nobody does anything until then."""

    @property
    def replaceable_from(self) -> float:
        """When anyone may shelve this game to use its channel."""
        return self.vacant_from

    @property
    @abstractmethod
    def has_begun(self) -> bool:
        """Whether there is a game to lose, and so one to shelve."""

    def is_in_use(self, now: float) -> bool:
        return not self.closed and now < self.vacant_from

    def may_be_replaced_by(self, person: Person) -> bool:
        """Whether this person may put a new table in its place before `replaceable_from`."""
        return False

    # Time.

    @abstractmethod
    def tick(self, now: float) -> list[Model]:
        """Do whatever has fallen due."""

    @abstractmethod
    def restart_clock(self, now: float) -> None:
        """Give everyone their whole time again."""

    def postpone(self, seconds: float) -> None:
        """Put off every deadline."""
        if self.deadline is not None:
            self.deadline += seconds
        for invitation in self.invitations.open:
            invitation.until += seconds

    # What is shown.

    @property
    def pinned(self) -> Mapping[int, Model]:
        """The events of `pinned_entries`, by number. To change one, use `TableChange.rewrite_entry`."""
        return self._pinned

    def pin(self, events: Mapping[int, Model]) -> None:
        self._pinned = events
        self.pinned_entries = list(events)

    @property
    def uses_stage(self) -> bool:
        """Whether the table is now shown by a stage, and not by a status card with messages under it."""
        return False

    @property
    def has_form_on_stage(self) -> bool:
        """Whether someone may be writing in a form that they opened from the stage."""
        return False

    @abstractmethod
    def public_state(self) -> object:
        """The part of the state that anyone at the table may read."""

    async def story_source(self, db: Database) -> StorySource:
        """What its story is made from, except for the events."""
        assert self.STORY_SOURCE is not None
        return self.STORY_SOURCE(game=self.id, seated=self.seated_names)

    def renumber_entries(self, offset: int) -> None:
        """Add to every entry number that the table holds, because its story has moved in the journal."""
        self.first_entry += offset
        self.entries += offset
        self.pin({number + offset: event for number, event in self.pinned.items()})

    # Saving.

    def begin_change(self) -> None:
        """Note whatever `before_saving` must know about how things stood before a change."""

    @abstractmethod
    async def before_saving(self, change: "TableChange[Self]", db: Database) -> None:
        """Finish any change: set the next `deadline`, pin entries, and add what else must be stored."""


T = TypeVar("T", bound=Table)


@dataclass(slots=True)
class TableChange(Generic[T]):
    """A working copy of a table, under its lock, and all that will be committed with it."""

    table: T
    now: float
    opens_table: bool = False
    """The table is new to its channel."""
    events: list[Model] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)
    """They are run in order, before the snapshot is saved."""

    def numbered_events(self) -> dict[int, Model]:
        """The new events, by the numbers that their journal entries will have."""
        return dict(enumerate(self.events, self.table.entries + 1))

    def rewrite_entry(self, number: int, event: Model) -> None:
        """Replace an entry of the journal. Whatever message shows it will be edited."""
        table = self.table
        self.statements.append(journal.rewrite(table.channel, number, event.to_json()))
        table.rewrites += 1
        if number in table.pinned:
            table.pin({**table.pinned, number: event})

    def close(self, event: Closed) -> None:
        self.table.closed = True
        self.events.append(event)
        if event.why == "gone":
            self.statements.append(privacy.channel_deleted(self.table.channel, self.now))
