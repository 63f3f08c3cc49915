"""A game of Drowning and Falling, with its clock."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, Literal

from pydantic import Field

from bot.rules.drowning import engine, seats
from bot.rules.drowning.play import Answer, Ask, Duty, Play
from bot.rules.drowning.state import Game, Phase, Seat
from bot.rules.drowning.terms import Pace
from bot.rules.words import Model, Words
from bot.store.database import Statement
from bot.tables.base import Closed, Person, Table
from bot.tables.drowning import clock, hall
from bot.tables.drowning.clock import DAY, HOUR, Bell, Clock, Wait
from bot.tables.drowning.events import Awaited, Nudged, Paused, Resumed, StoodIn
from bot.tables.preferences import Preferences

_ORDER = {ask: rank for rank, ask in enumerate(Ask)}
_LOBBY_SECONDS = {Pace.LIVE: HOUR, Pace.POST: 3 * DAY}
_UNUSED_CHALLENGES = 2
_ABANDONED_DAYS, _ABANDONED_PAUSED_DAYS = 7, 30


class DrowningTable(Table):
    kind: Literal["drowning"] = "drowning"
    game: Game
    founder: int | None = None
    hours: int = 24
    """What each wait allows, by post."""
    clock: Clock = Field(default_factory=Clock)
    clock_pace: Pace = Pace.LIVE
    paused: Literal["host", "idle"] | None = None
    barred: list[int] = []
    preferences: dict[int, Preferences] = {}
    """Copies, by user, so that the clock needs no query."""
    read: dict[int, int] = {}
    """By seat: the journal's position at that player's last move."""
    moved: tuple[int, int] = (0, 0)
    """The seat that last moved, and the revision that its move made."""
    mover: Words | None = None
    """Whose move undo would take back."""
    opened_in: tuple[int, int] = (0, 0)
    """The newest challenge, and the revision that opened it."""
    tapped_in: int = 0
    """The challenge in which reactions were last used or asked for."""
    lacks: list[str] = []
    """The permissions that reactions need and the bot doesn't have here."""

    @property
    def reactions(self) -> bool:
        return self.game.open is not None and self.game.tempo is Pace.LIVE and not self.lacks

    @property
    def reacting(self) -> bool:
        """Whether the card offers reactions. They cost a call for each, and an edit for each pick."""
        return self.reactions and self.game.challenges <= self.tapped_in + _UNUSED_CHALLENGES

    @property
    def users(self) -> set[int]:
        return set() if self.closed else {seat.user for seat in self.game.humans if seat.user}

    @property
    def expires(self) -> float:
        """Until when a lobby waits for Start, and a finished game for Play again."""
        return self.clock.active + _LOBBY_SECONDS[self.game.pace]

    @property
    def vacant_from(self) -> float:
        if self.game.phase is Phase.OVER:
            return self.expires
        days = _ABANDONED_PAUSED_DAYS if self.paused == "host" else _ABANDONED_DAYS
        return max([self.clock.active + self.hours * HOUR, *self.clock.holidays.values()]) + days * DAY

    def is_run_by(self, person: Person) -> bool:
        seat = self.game.seat_of(person.user)
        return person.moderator or (seat is not None and seat.id == self.game.host)

    def yields_to(self, person: Person) -> bool:
        return self.game.phase is Phase.OVER and (person.moderator or person.user in self.users)

    def public(self) -> object:
        game = self.game
        return [game.challenge, [(seat.name, seat.character, seat.spares) for seat in game.seats], game.hauls]

    def records(self, events: list[Model]) -> list[Statement]:
        return hall.records(f"{self.channel}.{self.first_entry}", self.guild, self.game, events)

    def forget(self, user: int, now: float) -> list[Model]:
        events: list[Model] = []
        if (seat := self.game.seat_of(user)) and not self.closed:
            events = self.unseat(seat)
        for each in self.game.seats:
            if each.user == user:
                each.user = None
        return events

    def unseat(self, seat: Seat, by: Words | None = None) -> list[Model]:
        if len(self.game.humans) == 1:
            self.closed = True
            return [Closed(why="empty")]
        return self.apply(partial(seats.leave, seat=seat, kicked=by is not None and by.by != seat.user), by)

    def postpone(self, seconds: float) -> None:
        super().postpone(seconds)
        self.clock.postpone(seconds)
        for seat, wait in self.clock.waits.items():
            wait.hush(self.preferences_of(seat))
        if self.deadline and self.clock.waits:
            self.deadline = self.clock.next_due(self.owed())

    def restart_clock(self, now: float) -> None:
        self.clock.reset()

    def owed(self, seat: Seat | None = None) -> list[Duty]:
        """Open duties in the order of asking. Like ones go oldest first, so none jumps under a finger."""
        return [duty for duty in self._duties if seat is None or duty.seat == seat.id]

    @cached_property
    def _duties(self) -> list[Duty]:
        """Every screen needs them, so they are kept until the game next changes."""
        age = {key: at for at, key in enumerate(self.clock.asked)}
        duties = engine.duties(self.game)
        return sorted(duties, key=lambda duty: (duty.optional, _ORDER[duty.ask], age.get(duty.key, len(age))))

    def apply(self, move: Callable[[Play], object], by: Words | None = None) -> list[Model]:
        """Make a move. It can be undone if a person made it and it revealed nothing."""
        vars(self).pop("_duties", None)
        played = engine.apply(self.game, self.dice, move)
        if played.revealed or by is None:
            self.seal()
        elif self.sealed_in != self.revision:
            self.undo_to, self.mover = self.revision, by
        return list(played.events)

    def send_away(self, absent: list[Seat], until: float | None = None) -> list[Model]:
        """Hand seats to the stand-in, or pause if that would leave nobody."""
        for seat in absent:
            seat.away = True
            if until:
                self.clock.holidays[seat.id] = until
        if self.game.phase is not Phase.PLAYING or self.paused or self.closed:
            return []
        if all(human.away for human in self.game.humans):
            self.paused = "idle"
            return [Paused(player=None)]
        return [*(StoodIn(player=seat.name, until=until) for seat in absent), *self.apply(lambda _: None)]

    def resume(self, by: Words, now: float) -> list[Model]:
        """After everyone was away, each gets a fresh chance before the stand-in plays for them."""
        everyone = self.paused == "idle" or all(seat.away for seat in self.game.humans)
        for seat in self.game.humans:
            seat.away &= not everyone or seat.id in self.clock.holidays
        self.paused, self.clock.active = None, now
        self.clock.reset()
        return [Resumed(player=by), *self.apply(lambda _: None)]

    def prefer(self, user: int, preferences: Preferences) -> None:
        """A reminder already planned is moved out of the new quiet hours."""
        self.preferences[user] = preferences
        if (seat := self.game.seat_of(user)) and (wait := self.clock.waits.get(seat.id)):
            wait.hush(preferences)

    def preferences_of(self, seat_id: int) -> Preferences:
        return self.preferences.get(self.game.seat(seat_id).user or 0) or Preferences()

    def _begin_wait(self, now: float, seat_id: int) -> Wait:
        if self.game.tempo is Pace.LIVE:
            return clock.live_wait(now)
        knows = self.moved == (seat_id, self.revision)
        return clock.post_wait(now, self.hours, self.preferences_of(seat_id), knows)

    def _allow(self, now: float, duty: Duty) -> float:
        if self.game.tempo is Pace.POST:
            return self.preferences_of(duty.seat).hush(now)[1] + self.hours * HOUR
        return now + (clock.RESCUE_SECONDS if duty.ask is Ask.RESCUE else clock.PATIENCE_SECONDS)

    def settle(self, now: float) -> list[Model]:
        game = self.game
        events: list[Model] = []
        if self.opened_in[0] != game.challenges:
            self.opened_in = game.challenges, self.revision
        if self.clock_pace is not game.tempo:
            self.clock_pace = game.tempo
            self.clock.reset()
        users = self.users
        self.founder = self.founder if self.founder in users else None
        self.preferences = {user: wants for user, wants in self.preferences.items() if user in users}
        seated = {seat.id for seat in game.humans if seat.away}
        self.clock.holidays = {seat: until for seat, until in self.clock.holidays.items() if seat in seated}
        if game.phase is Phase.PLAYING and not self.paused and seated and len(seated) == len(game.humans):
            events += self.send_away([])
        if self.closed or self.parked:
            self.deadline = None
        elif game.phase is Phase.LOBBY:
            self.deadline = min([self.expires, *self.clock.holidays.values()])
        elif self.paused or game.phase is Phase.OVER:
            self.clock.waits = {}
            self.deadline = min(self.clock.holidays.values(), default=None)
        else:
            owed = self.owed()
            self.clock.follow(owed, partial(self._allow, now), partial(self._begin_wait, now))
            events += self._ring(now, owed)
            self.deadline = self.clock.next_due(owed)
        return events

    def _ring(self, now: float, owed: list[Duty]) -> list[Model]:
        """Tell whoever is due to be told. One message covers all that they owe."""
        rung: dict[Any, list[Awaited]] = defaultdict(list)
        for seat_id, wait in self.clock.waits.items():
            for bell in [
                bell for bell, at in wait.bells.items() if at <= now + 0.002 and bell is not Bell.MISSED
            ]:
                del wait.bells[bell]
                asks = {duty.ask for duty in owed if duty.seat == seat_id and not duty.optional}
                wants = self.preferences_of(seat_id)
                rung[bell.value].append(
                    Awaited(
                        player=self.game.seat(seat_id).name,
                        asks=sorted(asks, key=_ORDER.__getitem__),
                        until=wait.until,
                        mute=wants.mute,
                        direct=wants.direct and bell is not Bell.SLOW,
                    )
                )
        return [Nudged(why=why, players=players) for why, players in rung.items() if why != Bell.OVERDUE]

    def tick(self, now: float) -> list[Model]:
        if self.deadline is None or self.deadline > now:
            return []
        if self.game.phase is Phase.LOBBY and self.expires <= now:
            self.closed = True
            return [Closed(why="expired")]
        events = self._end_holidays(now)
        return events if self.paused else events + self._lapse(now) + self._miss(now)

    def _end_holidays(self, now: float) -> list[Model]:
        events: list[Model] = []
        for seat in [self.game.seat(seat) for seat, until in self.clock.holidays.items() if until <= now]:
            del self.clock.holidays[seat.id]
            seat.away = False
            if self.paused == "idle":
                events += self.resume(seat.name, now)
        return events

    def _lapse(self, now: float) -> list[Model]:
        events: list[Model] = []
        while duty := next((d for d in self.owed() if (at := self.clock.lapses(d)) and at <= now), None):
            seat, silence = self.game.seat(duty.seat), Answer(duty.silence or "")
            events += self.apply(partial(engine.answer, seat=seat, key=duty.key, answer=silence))
        return events

    def _miss(self, now: float) -> list[Model]:
        """A player is away once something that they were asked has had its whole time."""
        ended = [
            seat for seat, wait in self.clock.waits.items() if Bell.MISSED in wait.bells and wait.until <= now
        ]
        late = {d.seat for d in self.owed() if not d.optional and self.clock.asked.get(d.key, now + 1) <= now}
        for seat in ended:
            del self.clock.waits[seat]
        missing = [seat for seat in self.game.seats if seat.id in ended and seat.id in late]
        return self.send_away(missing) if missing else []
