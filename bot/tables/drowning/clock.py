"""How long each player has been awaited, and what falls due when."""

from enum import StrEnum, auto

from msgspec import field

from bot.rules.drowning.play import Ask, Duty
from bot.rules.model import Model
from bot.tables.core.preferences import Preferences

HOUR = 3600
DAY = 24 * HOUR
URGENT = (Ask.RESCUE, Ask.DEFLECT)
"""The questions that lapse soonest in a live game, even for someone who is writing."""
WRITING_SECONDS = 300
"""How long an awaited player is left in peace once they open a form, or a task that is done in private."""


class Alert(StrEnum):
    """The moments in a wait at which something happens."""

    SLOW = auto()
    """Live: the player is pinged."""
    OVERDUE = auto()
    """Live: the others may call the stand-in."""
    NEW = auto()
    """By post: the player is told that it is their turn."""
    REMINDER = auto()
    """By post: three quarters of the time is gone."""
    MISSED = auto()
    """By post: the stand-in takes over."""


class Pinged(Model):
    """The last ping of a wait. It stays in the channel for as long as the wait does."""

    alert: Alert
    revision: int


class Wait(Model):
    """One stretch of waiting for one player, however many things they owe in it."""

    until: float
    alerts: dict[Alert, float]
    """The alerts still to come, in order, each with its time."""
    pinged: Pinged | None = None

    def avoid_quiet_hours(self, preferences: Preferences) -> None:
        """Move pings out of quiet hours: to their end, or their start if a reminder would be too late."""
        if Alert.NEW in self.alerts:
            self.alerts[Alert.NEW] = preferences.after_quiet_hours(self.alerts[Alert.NEW])
        if Alert.REMINDER in self.alerts and (
            quiet := preferences.quiet_period_at(self.alerts[Alert.REMINDER])
        ):
            self.alerts[Alert.REMINDER] = quiet.end if quiet.end < self.until - HOUR else quiet.start

    def announce_again(self, now: float, preferences: Preferences) -> None:
        """By post, tell the player that their time is running again."""
        if Alert.MISSED in self.alerts:
            self.alerts = {Alert.NEW: now} | self.alerts
            self.avoid_quiet_hours(preferences)

    def postpone(self, seconds: float) -> None:
        self.until += seconds
        self.alerts = {alert: at + seconds for alert, at in self.alerts.items()}


class Stopped(Model):
    """The clock's `asked` and `waits` while they don't run, with each time counted from when they stopped."""

    asked: dict[str, float] = {}
    waits: dict[int, Wait] = {}


class Clock(Model, dict=True):
    hours: int = 24
    """What each wait allows, by post."""
    active: float = 0
    """When a person last did anything."""
    asked: dict[str, float] = {}
    """When each open duty's own time runs out, by its key, oldest first."""
    waits: dict[int, Wait] = {}
    """By seat. A wait starts afresh whenever its player moves."""
    writing_until: dict[int, float] = {}
    """By seat, in a live game: until when its player is taken to be busy with a form or a private task."""
    stopped: Stopped = field(default_factory=Stopped)
    """During a pause."""
    other_pace: Stopped = field(default_factory=Stopped)
    """As they were when the pace last changed, in case it changes back."""

    def __post_init__(self) -> None:
        self._just_moved: int | None = None

    def note_move(self, seat: int, now: float) -> None:
        """End a player's wait. If the same change starts another, they know of it and need no ping."""
        self.active = now
        self.end_wait(seat)
        self._just_moved = seat

    def end_wait(self, seat: int) -> None:
        self.waits.pop(seat, None)
        self.stopped.waits.pop(seat, None)
        self.other_pace.waits.pop(seat, None)

    def allow_writing(self, seat: int, now: float) -> None:
        """Leave a player in peace for a while. If they are awaited, their wait is planned again."""
        self.writing_until[seat] = now + WRITING_SECONDS
        self.waits.pop(seat, None)

    def has_just_moved(self, seat: int) -> bool:
        return seat == self._just_moved

    def reset(self) -> None:
        self.asked = {}
        self.waits = {}
        self.stopped = Stopped()

    def stop(self, now: float) -> None:
        """Put away everyone's remaining time, and take down their pings."""
        stopped = Stopped(asked={key: at - now for key, at in self.asked.items()}, waits=self.waits)
        for wait in stopped.waits.values():
            wait.postpone(-now)
            wait.pinged = None
        self.reset()
        self.stopped = stopped

    def start_again(self, now: float) -> None:
        self.asked = {key: now + left for key, left in self.stopped.asked.items()}
        self.waits = self.stopped.waits
        for wait in self.waits.values():
            wait.postpone(now)
        self.stopped = Stopped()

    def swap_paces(self, owed: list[Duty]) -> None:
        """Put the stopped times aside, and take up the other pace's for whoever still owes the same."""
        earlier = self.other_pace
        seats = {duty.seat for duty in owed if duty.key in earlier.asked}
        earlier.waits = {seat: wait for seat, wait in earlier.waits.items() if seat in seats}
        self.other_pace = self.stopped
        self.stopped = earlier

    def postpone(self, seconds: float) -> None:
        self.active += seconds
        self.asked = {key: at + seconds for key, at in self.asked.items()}
        self.writing_until = {seat: at + seconds for seat, at in self.writing_until.items()}
        for wait in self.waits.values():
            wait.postpone(seconds)

    def lapses(self, duty: Duty) -> float | None:
        """When a duty will be given its default answer, if it has one. A form that is open puts that off."""
        if not duty.default_answer or duty.key not in self.asked:
            return None
        if duty.ask in URGENT:
            return self.asked[duty.key]
        return max(self.asked[duty.key], self.writing_until.get(duty.seat, 0))

    def next_due(self, owed: list[Duty]) -> float | None:
        alerts = (at for wait in self.waits.values() for at in wait.alerts.values())
        return min((*alerts, *filter(None, map(self.lapses, owed))), default=None)
