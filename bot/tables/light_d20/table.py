"""A game of Light d20, with its seats and the reminder for a slow turn."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar, Literal, Self

from msgspec import field

from bot.rules.light_d20 import typed_input
from bot.rules.light_d20.combat import turns
from bot.rules.light_d20.d20_rolls.stored_rolls import Roll
from bot.rules.light_d20.equipment import starting_kits
from bot.rules.light_d20.party import characters, dead_characters
from bot.rules.light_d20.play import Play
from bot.rules.light_d20.state import Creature, Game, Hero
from bot.rules.light_d20.vocabulary import Class, Stat
from bot.rules.model import Model
from bot.rules.refusal import NotAllowed
from bot.rules.words import Words
from bot.store.database import Database
from bot.tables.core.events import Closed, Notice
from bot.tables.core.story_source import StorySource
from bot.tables.core.table import Person, Speaker, Table, TableChange
from bot.tables.light_d20.events import Seating
from bot.tables.light_d20.story_source import LightStorySource

REMINDER_MINUTES = 10
MOST_REMINDER_MINUTES = 7 * 24 * 60
_ABANDONED_SECONDS = 30 * 24 * 3600


class Seat(Model):
    user: int
    name: Words
    hero: int | None = None


class NewCharacter(Model):
    """A character as their player has described them. Their stats come from the table's dice."""

    name: Words
    klass: Class
    kit: starting_kits.Kit | None = None


class Pinged(Model):
    """The awaited player's last ping. It stays in the channel until the fight moves on."""

    why: Literal["turn", "reminder"]
    revision: int


class LightTable(Table, kind="light-d20"):
    NO_TABLE_HERE: ClassVar[str] = (
        "There is no Light d20 table in this channel. Open one with `/light-d20 open`."
    )
    HOST_TITLE: ClassVar[str] = "referee"
    HOST_MUST_AGREE: ClassVar[bool] = True
    END_COMMAND: ClassVar[str] = "/light-d20 table end"
    NOTHING_TO_UNDO: ClassVar[str] = (
        "There is nothing to undo. Only the last move can be, and not once anyone has come or gone."
    )
    WRONG_GAME: ClassVar[str] = (
        "This channel is playing Light d20, whose commands are all under `/light-d20`."
    )
    STORY_SOURCE: ClassVar[type[StorySource]] = LightStorySource

    game: Game = field(default_factory=Game)
    seats: list[Seat] = []
    """The referee's comes first."""
    new_characters: dict[int, NewCharacter] = {}
    """By user, for those who are waiting to be let in."""
    minutes: int = REMINDER_MINUTES
    """How long a turn waits before its one reminder. 0 is never."""
    active: float = 0
    """When a person last did something."""
    step: int = 0
    """The game's step when the reminder was last set."""
    remind_at: float | None = None
    asked: int | None = None
    """The user who was awaited after the last change."""
    pinged: Pinged | None = None

    @property
    def referee(self) -> Seat:
        return self.seats[0]

    @property
    def seated_users(self) -> set[int]:
        return {seat.user for seat in self.seats}

    @property
    def host_user(self) -> int | None:
        return self.referee.user if self.seats else None

    @property
    def vacant_from(self) -> float:
        return self.active + _ABANDONED_SECONDS if self.game.heroes else self.active + 24 * 3600

    @property
    def has_begun(self) -> bool:
        return bool(self.game.heroes or self.game.foes or self.game.bodies)

    def seat_of(self, user: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.user == user), None)

    def hero_of(self, user: int) -> Hero | None:
        seat = self.seat_of(user)
        return next((hero for hero in self.game.heroes if seat and hero.id == seat.hero), None)

    def player_of(self, creature: Creature) -> Seat:
        return next((seat for seat in self.seats if seat.hero == creature.id), self.referee)

    def mover_for(self, creature: Creature) -> Seat:
        """Who is asked to move a creature: its player or, while they are away, the referee."""
        seat = self.player_of(creature)
        return self.referee if self.is_away(seat.user) else seat

    @property
    def awaited(self) -> Seat | None:
        """Who a fight or an unresolved spell is waiting for. Otherwise anyone may act."""
        if self.game.pending_spells:
            return self.referee
        return self.mover_for(self.game.acting) if self.game.acting else None

    def may_move(self, user: int, creature: Creature) -> bool:
        return user in (self.referee.user, self.player_of(creature).user)

    @property
    def uses_stage(self) -> bool:
        """Always true. Each move turns the stage into that move's story, so no entry stays on it."""
        return True

    def public_state(self) -> object:
        return [self.game, [seat.name for seat in self.seats]]

    def apply(self, move: Callable[[Play], object], by: Words | None = None) -> list[Model]:
        """Make a move. It can be undone only if `by` says whose it is."""
        self.note_move(by)
        return turns.apply(self.game, self.dice, move)

    def go_back(self, change: TableChange[Self], earlier: Self, undone: list[Model]) -> None:
        """Restore the earlier game. The dice are keyed, so the same move would roll the same numbers."""
        self.game = earlier.game

    def name_of(self, user: int) -> Words:
        return next(seat.name for seat in self.seats if seat.user == user)

    def player_names(self) -> list[Words]:
        return [seat.name for seat in self.seats]

    def rename(self, change: TableChange[Self], user: int, name: str) -> None:
        self.name_of(user).text = name

    def speaker_for(self, person: Person, chosen_name: str | None) -> Speaker:
        """A player speaks as their character. The referee speaks as any name, or else narrates."""
        is_referee = person.user == self.referee.user
        if chosen_name and not is_referee:
            raise NotAllowed("Only the referee can speak as someone else.")
        if chosen_name:
            return Speaker(typed_input.name(chosen_name, person.user), is_referee)
        own = self.hero_of(person.user)
        return Speaker(own.name) if own else Speaker(self.name_for(person), is_referee)

    def note_activity(self, person: Person, now: float) -> list[Model]:
        if person.user in self.users:
            self.active = now
        return []

    def _cover_for(self, user: int, now: float) -> list[Model]:
        self._time_a_turn_that_changed_hands(now)
        text = f"🧳 **{{}}** is away, and back <t:{self.holidays[user]:.0f}:R>."
        return [Notice(text=text, names=[self.name_of(user)])]

    def _welcome_back(self, user: int, now: float) -> list[Model]:
        self._time_a_turn_that_changed_hands(now)
        return []

    def _time_a_turn_that_changed_hands(self, now: float) -> None:
        if self.awaited and self.awaited.user != self.asked:
            self.restart_clock(now)

    def take_seat(self, person: Person) -> Seat:
        seat = self.seat_of(person.user)
        if seat is None:
            seat = Seat(user=person.user, name=self.free_name(person))
            self.seats.append(seat)
        return seat

    @property
    def is_open_to_all(self) -> bool:
        """True until the first fight, rest or spell."""
        return self.game.step == 0

    def rolled_stats(self, user: int) -> dict[Stat, Roll]:
        """The stats of a user's next character here. Looking again does not roll them again."""
        old = self.hero_of(user)
        return characters.roll_stats(self.dice, f"{user}/{old.id if old else 0}")

    def seat_newcomer(self, change: TableChange[Self], person: Person) -> None:
        """Seat someone with their entry of `new_characters`, in place of any character who has died."""
        seat = self.take_seat(person)
        described = self.new_characters.pop(person.user, None)
        if described is None:
            return
        stats = self.rolled_stats(person.user)
        old = self.hero_of(person.user)

        def create(play: Play) -> None:
            if old:
                dead_characters.lay_aside(play, old)
            new = characters.create(play, described.name, described.klass, stats)
            seat.hero = new.id
            if described.kit:
                starting_kits.hand_out(play, new, described.kit)

        change.events += self.apply(create)

    def unseat(self, user: int, by: Words | None = None) -> list[Model]:
        """Remove a player and their character. Whoever has sat longest takes over from a referee."""
        seat = self.seat_of(user)
        assert seat is not None
        hero = self.hero_of(user)
        was_referee = seat is self.referee
        self.seats.remove(seat)
        self.forbid_undo()
        events: list[Model] = []
        if by:
            events.append(Seating(player=seat.name, change="left" if by.by == user else "removed"))
        if not self.seats:
            self.closed = True
            self.game = Game()
            return [*events, Closed(why="empty")]
        if was_referee:
            events.append(Seating(player=self.referee.name, change="referee"))
        if hero:
            events += self.apply(partial(turns.remove, creature=hero))
        return events

    def make_host(self, heir: Person) -> list[Model]:
        """Make someone the referee. The old referee keeps a seat only if they have a character."""
        new = self.take_seat(heir)
        self.seats = [new, *(seat for seat in self.seats if seat is not new and seat.hero is not None)]
        return [Seating(player=new.name, change="referee")]

    def forget(self, user: int) -> list[Model]:
        was_closed = self.closed
        events = self.unseat(user) if self.seat_of(user) else []
        return [] if was_closed else events

    def postpone(self, seconds: float) -> None:
        super().postpone(seconds)
        self.active += seconds
        if self.remind_at is not None:
            self.remind_at += seconds

    def restart_clock(self, now: float) -> None:
        self.remind_at = now + 60 * self.minutes if self.game.fight and self.minutes else None

    async def before_saving(self, change: TableChange[Self], db: Database) -> None:
        waiting = {each.newcomer for each in self.invitations.open if each.kind == "request"}
        self.new_characters = {user: each for user, each in self.new_characters.items() if user in waiting}
        if self.step != self.game.step:
            self.step = self.game.step
            self.pinged = None
            self.restart_clock(change.now)
        awaited = self.awaited.user if self.awaited else None
        if awaited != self.asked:
            self.asked = awaited
            self.pinged = Pinged(why="turn", revision=self.revision)
        times = [*self.holidays.values(), self._reminder_due()]
        self.deadline = None if self.closed or self.parked else min(filter(None, times), default=None)

    def _reminder_due(self) -> float | None:
        seat = self.awaited
        if seat is None or self.is_away(seat.user) or self.remind_at is None:
            return None
        return self.preferences_of(seat.user).after_quiet_hours(self.remind_at)

    def tick(self, now: float) -> list[Model]:
        events = self.end_finished_holidays(now)
        due = self._reminder_due()
        if due is not None and due <= now:
            self.remind_at = None
            self.pinged = Pinged(why="reminder", revision=self.revision + 1)
        return events
