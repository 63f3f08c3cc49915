"""What a table of Drowning and Falling stores, and how a move is applied to it."""

import secrets
from collections.abc import Callable
from typing import Literal, NamedTuple, TypeVar

from msgspec import field

from bot.rules.drowning import engine
from bot.rules.drowning.play import Answer, Ask, Duty, Play
from bot.rules.drowning.state import Game, Phase, PostIt, Seat
from bot.rules.model import Model
from bot.rules.refusal import Refusal
from bot.rules.words import Words
from bot.tables.core.events import Notice
from bot.tables.core.table import Table
from bot.tables.drowning.clock import Clock
from bot.tables.drowning.events import StoodIn
from bot.tables.drowning.lobby_pings import LobbyPings
from bot.tables.drowning.panel_state import OpenPanels, Recaps

_ORDER = {ask: rank for rank, ask in enumerate(Ask)}


def new_salt() -> str:
    return secrets.token_hex(4)


class Reactions(Model):
    shown: bool = False
    """Whether the bot puts the traits' emoji under the stage, and reacting with one picks that trait."""
    missing_permissions: list[str] = []
    """Those that reactions need and the bot doesn't have here."""


class StageState(Model):
    """Counts of the newest journal entries. `stage_progress` keeps them."""

    unseen: int = 0
    """Those that the last press caused, or that are still to be shown after a Continue."""
    held: int = 0
    """Those of the unseen that can't be shown before a Continue."""


class Outline(NamedTuple):
    """How a table stood before a change, as far as finishing the change depends on that."""

    phase: Phase
    rooms: int
    is_live: bool
    uses_stage: bool
    awaited_keys: set[str]
    away_users: set[int | None]


class TableState(Table):
    """The part of `DrowningTable` that its features, such as `timekeeping` and `results`, work on."""

    game: Game
    founder: int | None = None
    """The user who opened the table, for as long as they sit at it."""
    pitch: Words | None = None
    """It is shown in the lobby, and dropped when the game starts."""
    night: int | None = None
    """The game night that it was opened for."""
    paused: Literal["host", "idle"] | None = None
    """By the host, or because everyone is away."""
    dungeon_began: int = 0
    """The journal's last entry before this dungeon."""
    rooms_to_keep: list[PostIt] = []
    """Copies for the library of rooms that are still in a hand, and so still secret."""
    clock: Clock = field(default_factory=Clock)
    lobby_pings: LobbyPings = field(default_factory=LobbyPings)
    recaps: Recaps = field(default_factory=Recaps)
    panels: OpenPanels = field(default_factory=OpenPanels)
    reactions: Reactions = field(default_factory=Reactions)
    stage: StageState = field(default_factory=StageState)

    def __post_init__(self) -> None:
        super().__post_init__()
        self.worked_out: list[Duty] | None = None
        self.before_change: Outline | None = None
        """None if the change puts the table in its channel."""
        self.pressed_on: Literal["stage", "panel"] | None = None
        """Where the press was made that the open change answers. Without one, nobody need be watching."""

    def begin_change(self) -> None:
        game = self.game
        self.before_change = Outline(
            game.phase,
            len(game.map),
            game.is_live,
            self.uses_stage,
            {duty.key for duty in self.awaited},
            {seat.user for seat in game.humans if seat.away},
        )

    def seat_of_named(self, user: int) -> Seat:
        """The seat of someone whom a command names."""
        seat = self.game.seat_of(user)
        if seat is None:
            raise Refusal("They have no seat at this table.")
        return seat

    # Duties.

    def owed(self, seat: Seat | None = None) -> list[Duty]:
        """The open duties in the order of asking. Those of one kind go oldest first."""
        return [duty for duty in self._duties_of(seat) if not duty.standing]

    def objections(self, seat: Seat | None = None) -> list[Duty]:
        """The chances to contest a split that stands. Nobody owes them, and so none is timed or asked."""
        return [duty for duty in self._duties_of(seat) if duty.standing]

    def _duties_of(self, seat: Seat | None) -> list[Duty]:
        return [duty for duty in self._duties if seat is None or duty.seat == seat.id]

    @property
    def awaited(self) -> list[Duty]:
        """The duties that hold the game up. In a live game, those that are on the stage."""
        return [duty for duty in self._duties if duty.awaited]

    @property
    def _duties(self) -> list[Duty]:
        if self.worked_out is None:
            self.worked_out = self._in_order(engine.duties(self.game))
        return self.worked_out

    def forget_duties(self) -> None:
        """Call this after changing the game other than by a move."""
        self.worked_out = None

    def _in_order(self, duties: list[Duty]) -> list[Duty]:
        age = {key: at for at, key in enumerate(self.clock.asked or self.clock.stopped.asked)}
        return sorted(
            duties,
            key=lambda duty: (duty.optional, duty.ahead, _ORDER[duty.ask], age.get(duty.key, len(age))),
        )

    # Moves.

    def _play(self, move: Callable[[Play], object]) -> Play:
        played = engine.apply(self.game, self.dice, move)
        self.worked_out = self._in_order(played.owed)
        return played

    def answer(self, play: Play, seat: Seat, key: str, answer: Answer) -> None:
        """The move that answers a duty."""
        engine.answer(play, seat, key=key, answer=answer, owed=self.worked_out)

    def apply(self, move: Callable[[Play], object], by: Words | None = None) -> list[Model]:
        """Make a move. It can be undone if a person made it and it revealed nothing."""
        played = self._play(move)
        self.note_move(None if played.revealed else by)
        return list(played.events)

    def apply_privately(self, move: Callable[[Play], object]) -> list[Model]:
        """Make a change that nobody else sees. Undo passes over it, unless it set something public off."""
        played = self._play(move)
        if played.revealed or played.events:
            self.forbid_undo()
        return list(played.events)

    def run_on(self) -> list[Model]:
        """Let the game catch up with a change that was no move, such as a seat going to the stand-in."""
        return self.apply(lambda play: None)

    # The stand-in and pauses.

    def send_away(self, absent: list[Seat]) -> list[Model]:
        """Hand seats to the stand-in, or pause if that would leave nobody."""
        for seat in absent:
            seat.away = True
            self.recaps.returning.add(seat.id)
        if self.game.phase is not Phase.PLAYING or self.paused or self.closed:
            return []
        if all(human.away for human in self.game.humans):
            self.paused = "idle"
            self.clock.reset()
            text = "⏸️ Everyone is away, so the table is paused until a player is back."
            return [Notice(text=text, with_turn_button=True)]
        stood_in = [StoodIn(player=seat.name, until=self.holidays.get(seat.user or 0)) for seat in absent]
        return [*stood_in, *self.run_on()]

    def resume(self, by: Words, now: float) -> list[Model]:
        """End a pause. Everyone has the time that they had left, or a fresh chance if they were all away."""
        if self.paused == "idle" or all(seat.away for seat in self.game.humans):
            for seat in self.game.humans:
                if seat.user not in self.holidays:
                    seat.away = False
        self.paused = None
        self.clock.active = now
        self._start_clock_again(now, without_telling=by.by)
        notice = Notice(text="▶️ **{}** has resumed the table.", names=[by], with_turn_button=True)
        return [notice, *self.run_on()]

    def switch_clock_to_new_pace(self, now: float) -> None:
        """Each pace keeps its own time, so changing the pace and changing it back gives nobody more."""
        if not self.paused:
            self.clock.stop(now)
        self.clock.swap_paces(self.owed())
        if not self.paused:
            self._start_clock_again(now)

    def _start_clock_again(self, now: float, without_telling: int | None = None) -> None:
        self.clock.start_again(now)
        for seat in self.game.humans:
            if (wait := self.clock.waits.get(seat.id)) and seat.user != without_telling:
                wait.announce_again(now, self.preferences_of(seat.user))


T = TypeVar("T", bound=TableState)
