"""A game of Light d20, with its seats and the turn tracker's reminder."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar, Literal

from pydantic import Field

from bot.rules.light_d20 import turns
from bot.rules.light_d20.play import Play
from bot.rules.light_d20.state import Creature, Game, Hero
from bot.rules.words import Model, Words
from bot.tables.base import Closed, Person, Table
from bot.tables.light_d20.events import Reminded, Seating
from bot.tables.preferences import Preferences

REMINDER_MINUTES, MOST_REMINDER_MINUTES = 10, 7 * 24 * 60
_ABANDONED_SECONDS = 30 * 24 * 3600


class Seat(Model):
    user: int
    name: Words
    hero: int | None = None
    preferences: Preferences = Field(default_factory=Preferences)
    """A copy, so that the reminder needs no query."""


class LightTable(Table):
    ABSENT: ClassVar[str] = "There is no Light d20 table in this channel. Open one with `/light-d20 open`."
    PRESENT: ClassVar[str] = "This channel is playing Light d20, whose commands are all under `/light-d20`."

    kind: Literal["light-d20"] = "light-d20"
    game: Game = Field(default_factory=Game)
    seats: list[Seat] = []
    """The referee's comes first."""
    barred: list[int] = []
    minutes: int = REMINDER_MINUTES
    """How long a turn waits before its one reminder. 0 is never."""
    active: float = 0
    """When a person last did something."""
    beat: int = 0
    """The game's beat when the reminder was last set."""
    remind_at: float | None = None

    @property
    def referee(self) -> Seat:
        return self.seats[0]

    @property
    def users(self) -> set[int]:
        return set() if self.closed else {seat.user for seat in self.seats}

    @property
    def vacant_from(self) -> float:
        return self.active + _ABANDONED_SECONDS if self.game.heroes else self.active + 24 * 3600

    def seat_of(self, user: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.user == user), None)

    def hero_of(self, user: int) -> Hero | None:
        seat = self.seat_of(user)
        return next((hero for hero in self.game.heroes if seat and hero.id == seat.hero), None)

    def player_of(self, creature: Creature) -> Seat:
        return next((seat for seat in self.seats if seat.hero == creature.id), self.referee)

    def may_move(self, user: int, creature: Creature) -> bool:
        return user in (self.referee.user, self.player_of(creature).user)

    def is_run_by(self, person: Person) -> bool:
        return person.moderator or any(seat.user == person.user for seat in self.seats[:1])

    def public(self) -> object:
        return [self.game, [seat.name for seat in self.seats]]

    def apply(self, move: Callable[[Play], object]) -> list[Model]:
        return turns.apply(self.game, self.dice, move)

    def unseat(self, seat: Seat) -> list[Model]:
        """The character goes too. Whoever has sat longest takes over from a referee."""
        hero, refereed = self.hero_of(seat.user), seat is self.referee
        self.seats.remove(seat)
        if not self.seats:
            self.closed, self.game = True, Game()
            return [Closed(why="empty")]
        events: list[Model] = [Seating(player=self.referee.name, change="referee")] if refereed else []
        return events + (self.apply(partial(turns.remove, creature=hero)) if hero else [])

    def forget(self, user: int, now: float) -> list[Model]:
        self.barred = [each for each in self.barred if each != user]
        seat, was_closed = self.seat_of(user), self.closed
        events = self.unseat(seat) if seat else []
        return [] if was_closed else events

    def prefer(self, user: int, preferences: Preferences) -> None:
        if seat := self.seat_of(user):
            seat.preferences = preferences

    def postpone(self, seconds: float) -> None:
        super().postpone(seconds)
        self.active += seconds
        if self.remind_at is not None:
            self.remind_at += seconds

    def restart_clock(self, now: float) -> None:
        self.remind_at = now + 60 * self.minutes if self.game.fight and self.minutes else None

    def settle(self, now: float) -> list[Model]:
        if self.beat != self.game.beat:
            self.beat = self.game.beat
            self.restart_clock(now)
        acting = self.game.acting
        if acting is None or self.remind_at is None or self.closed or self.parked:
            self.deadline = None
        else:
            self.deadline = self.player_of(acting).preferences.hush(self.remind_at)[1]
        return []

    def tick(self, now: float) -> list[Model]:
        acting = self.game.acting
        if acting is None or self.deadline is None or self.deadline > now:
            return []
        self.remind_at, seat = None, self.player_of(acting)
        wants = seat.preferences
        return [Reminded(player=seat.name, who=acting.who, mute=wants.mute, direct=wants.direct)]
