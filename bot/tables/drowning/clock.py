"""How long each player has been awaited, and what falls due when."""

from collections.abc import Iterable
from enum import IntEnum

from bot.rules.drowning.play import Ask, Duty
from bot.rules.words import Model

NUDGE_SECONDS = 60
STAND_IN_SECONDS = 90
SILENCE_SECONDS = 90
RESCUE_SECONDS = 30
LOBBY_SECONDS = 3600


class Patience(IntEnum):
    WAITING = 0
    NUDGED = 1
    OVERDUE = 2


class Wait(Model):
    since: float
    patience: Patience = Patience.WAITING

    @property
    def until(self) -> float:
        return self.since + STAND_IN_SECONDS

    @property
    def due(self) -> float | None:
        return (self.since + NUDGE_SECONDS, self.until, None)[self.patience]


class Clock(Model):
    active: float = 0
    """When a person last did anything."""
    asked: dict[str, float] = {}
    """When each open duty arose, by its key, oldest first."""
    waits: dict[int, Wait] = {}
    """By seat. A wait starts afresh whenever its player moves."""

    def follow(self, owed: list[Duty], now: float) -> None:
        keys = dict.fromkeys(duty.key for duty in owed)
        kept = {key: at for key, at in self.asked.items() if key in keys}
        self.asked = kept | {key: now for key in keys if key not in kept}
        awaited = {duty.seat for duty in owed if not duty.optional}
        self.waits = {seat: self.waits.get(seat) or Wait(since=now) for seat in sorted(awaited)}

    def touch(self, seat: int, now: float) -> None:
        self.active = now
        self.waits.pop(seat, None)

    def reset(self, now: float) -> None:
        self.active, self.asked, self.waits = now, {}, {}

    def lapses(self, duty: Duty) -> float | None:
        """When silence becomes the answer."""
        seconds = RESCUE_SECONDS if duty.ask is Ask.RESCUE else SILENCE_SECONDS
        return self.asked[duty.key] + seconds if duty.silence and duty.key in self.asked else None

    def next_due(self, owed: Iterable[Duty]) -> float | None:
        moments = [*(wait.due for wait in self.waits.values()), *map(self.lapses, owed)]
        return min((moment for moment in moments if moment is not None), default=None)
