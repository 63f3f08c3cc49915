"""A dive's whole position."""

from enum import Enum, auto

from bot.rules.drowning.content.vocabulary import Outcome, Peril
from bot.rules.drowning.events import Attempted, Cast, Changed, Found
from bot.rules.drowning.state import Attempt, Game, PostIt, Seat
from bot.rules.model import Model

DiveEvent = Attempted | Cast | Changed | Found
"""The events that a dive shows. The others are about a party."""


class Position(Enum):
    """What a dive is waiting for."""

    DOORS = auto()
    TEST = auto()
    LEVEL_UP = auto()
    OVER = auto()


class Dive(Model):
    game: Game
    """It has two seats: the diver's, and the dungeon's, whose hand is the next two doors."""
    day_plan: Game
    """What the rooms are drawn from. No choice touches it, so it gives everyone the same ones."""
    outcomes: list[Outcome] = []
    """How each room ended."""
    climbed_out: bool = False
    dropped: int = 0
    """How many treasures were lost by dying."""
    moves: int = 0
    """How many moves have been made. A button names this number, so that a double tap counts once."""
    entered_at: int = 0
    """What `moves` was as the newest room opened."""
    last_events: list[DiveEvent] = []
    """What the last move caused."""
    played_a_test: bool = False
    """The last move played a test."""
    played_safe: bool = False
    """The last move left a test failed, because one more re-roll could have been fatal."""

    @property
    def diver(self) -> Seat:
        return self.game.seats[0]

    @property
    def dungeon(self) -> Seat:
        return self.game.seats[1]

    @property
    def doors(self) -> dict[Peril, PostIt]:
        return {postit.hazard.peril: postit for postit in self.dungeon.hand}

    @property
    def attempt(self) -> Attempt:
        """The diver's attempt at the open room, or at the one just left."""
        assert self.game.challenge is not None
        return self.game.challenge.attempts[0]

    @property
    def haul(self) -> int:
        """How many treasures the diver holds. The dead hold none."""
        return len(self.diver.character.treasure) if self.diver.character else 0

    @property
    def position(self) -> Position:
        if self.climbed_out or self.diver.character is None:
            return Position.OVER
        if self.game.open_challenge:
            return Position.TEST
        return Position.LEVEL_UP if self.diver.hero.changes else Position.DOORS
