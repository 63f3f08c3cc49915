"""A game of Drowning and Falling, with its clock."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from pydantic import Field

from bot.rules.drowning import engine
from bot.rules.drowning.play import Answer, Ask, Duty, Play
from bot.rules.drowning.state import Game, Phase, Seat
from bot.rules.drowning.terms import Pace
from bot.rules.words import Model
from bot.tables.base import Closed, Table
from bot.tables.drowning.clock import LOBBY_SECONDS, Clock, Patience
from bot.tables.drowning.events import Awaited, Nudged

_ORDER = {ask: rank for rank, ask in enumerate(Ask)}


class DrowningTable(Table):
    kind: Literal["drowning"] = "drowning"
    game: Game
    clock: Clock = Field(default_factory=Clock)
    paused: Literal["host", "idle"] | None = None
    barred: list[int] = []
    opened_in: tuple[int, int] = (0, 0)
    """The newest challenge, and the revision that opened it."""
    lacks: list[str] = []
    """The permissions that reactions need and the bot doesn't have here."""

    @property
    def reactions(self) -> bool:
        room = self.game.open
        return room is not None and room.pace is Pace.LIVE and not self.lacks

    def vacant(self, now: float) -> bool:
        return self.closed or self.game.phase is Phase.OVER

    def public(self) -> object:
        game = self.game
        return [game.challenge, [(seat.character, seat.spares) for seat in game.seats], game.hauls]

    def owed(self, seat: Seat | None = None) -> list[Duty]:
        """Open duties in the order of asking. Like ones go oldest first, so none jumps under a finger."""
        age = {key: at for at, key in enumerate(self.clock.asked)}
        duties = (duty for duty in engine.duties(self.game) if seat is None or duty.seat == seat.id)
        return sorted(duties, key=lambda duty: (duty.optional, _ORDER[duty.ask], age.get(duty.key, 0)))

    def apply(self, move: Callable[[Play], object]) -> list[Model]:
        return list(engine.apply(self.game, self.dice, move).events)

    def settle(self, now: float) -> list[Model]:
        if self.opened_in[0] != self.game.challenges:
            self.opened_in = self.game.challenges, self.revision
        if self.closed or self.paused or self.game.phase is Phase.OVER:
            self.clock.waits, self.deadline = {}, None
        elif self.game.phase is Phase.LOBBY:
            self.deadline = self.clock.active + LOBBY_SECONDS
        else:
            owed = list(engine.duties(self.game))
            self.clock.follow(owed, now)
            self.deadline = self.clock.next_due(owed)
        return []

    def tick(self, now: float) -> list[Model]:
        if self.deadline is None or self.deadline > now:
            return []
        if self.game.phase is Phase.LOBBY:
            self.closed = True
            return [Closed(why="expired")]
        events = self._lapse(now)
        self.clock.follow(list(engine.duties(self.game)), now)
        return events + self._lose_patience(now)

    def _lapse(self, now: float) -> list[Model]:
        events: list[Model] = []
        while duty := next((d for d in self.owed() if (at := self.clock.lapses(d)) and at <= now), None):
            silence = Answer(duty.silence or "")
            events += self.apply(
                partial(engine.answer, seat=self.game.seat(duty.seat), key=duty.key, answer=silence)
            )
        return events

    def _lose_patience(self, now: float) -> list[Model]:
        nudged = []
        for seat_id, wait in self.clock.waits.items():
            while wait.due is not None and wait.due <= now:
                wait.patience = Patience(wait.patience + 1)
                seat = self.game.seat(seat_id)
                if wait.patience is Patience.NUDGED and seat.user:
                    nudged.append(Awaited(user=seat.user, name=seat.name, until=wait.until))
        return [Nudged(players=nudged)] if nudged else []
