"""The root of the tree, and the questions that every rule asks of it."""

from enum import StrEnum, auto
from typing import TypeVar

from msgspec import field

from bot.rules.drowning.content.playing_cards import Card
from bot.rules.drowning.content.vocabulary import Length, Pace, Tier
from bot.rules.drowning.state.ballot import Ballot
from bot.rules.drowning.state.challenge import Attempt, Challenge, Step
from bot.rules.drowning.state.character import Blast, Character, Grave, Treasure
from bot.rules.drowning.state.dungeon import Heading, PostIt, Square
from bot.rules.drowning.state.effects import Lasting
from bot.rules.drowning.state.haul import Haul
from bot.rules.drowning.state.memory import Memory
from bot.rules.drowning.state.narrated_line import Narrated
from bot.rules.drowning.state.seat import Seat
from bot.rules.model import Model

E = TypeVar("E", bound=Lasting)


class Phase(StrEnum):
    LOBBY = auto()
    PLAYING = auto()
    OVER = auto()


class Game(Model):
    salt: str
    """Varies the suggestions. It has nothing to do with the dice."""
    pace: Pace = Pace.LIVE
    cards: int = 24
    length: Length | None = None
    """If set, it decides each deal in place of `cards`, by the number of seats."""
    setting: str = "dungeon"
    hostile: bool = True
    """Whether magic may be turned on other players."""
    phase: Phase = Phase.LOBBY
    dungeon: int = 1
    seats: list[Seat] = []
    host: int | None = None
    lead: int | None = None
    deck: list[Card] = []
    """The cards not dealt, in no order that matters: dealing is by the dice."""
    finale_keeper: int | None = None
    """The seat that plays the last room, because it was dealt the hardest."""
    heading: Heading | None = None
    challenge: Challenge | None = None
    """The open one, or between two challenges the one just closed."""
    challenges: int = 0
    """How many have been opened, which is also the id of the newest."""
    map: list[Square] = []
    written_rooms: list[PostIt] = []
    """The rooms played in this dungeon that players wrote, and may yet want to keep."""
    abandoned: list[Treasure] = []
    hauls: list[Haul] = []
    blasts: list[Blast] = []
    """The Rockets that are waiting on a Do-Over, oldest first."""
    graveyard: list[Grave] = []
    ballot: Ballot | None = None
    """The vote on the last dungeon's snacks. It stays open into the next dungeon."""
    buried: int = 0
    """Every death of the campaign; the graveyard keeps only a few from earlier dungeons."""
    bags: dict[str, int] = {}
    """How many items have been drawn from each shuffled list: see `seeded_choices.draw`."""
    memory: Memory = field(default_factory=Memory)
    prologue: list[Narrated] = []
    """In a campaign: a few lines on the last dungeon."""
    serial: int = 0
    """The last id given out."""

    def new_id(self) -> int:
        self.serial += 1
        return self.serial

    def seat(self, seat_id: int | None) -> Seat:
        for seat in self.seats:
            if seat.id == seat_id:
                return seat
        raise KeyError(seat_id)

    def has_seat(self, seat_id: int | None) -> bool:
        return any(seat.id == seat_id for seat in self.seats)

    def seat_of(self, user: int) -> Seat | None:
        for seat in self.seats:
            if seat.user == user and not seat.leaving:
                return seat
        return None

    def clockwise(self, seat_id: int | None) -> list[Seat]:
        """The other seats, starting with the one on this seat's left."""
        at = [seat.id for seat in self.seats].index(seat_id or 0)
        return self.seats[at + 1 :] + self.seats[:at]

    @property
    def humans(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.user is not None and not seat.leaving]

    @property
    def living(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.character and not seat.leaving]

    @property
    def party(self) -> list[Seat]:
        """The seats whose characters are alive and in the dungeon."""
        return [seat for seat in self.living if seat.hero.entered]

    @property
    def open_challenge(self) -> Challenge | None:
        return self.challenge if self.challenge and not self.challenge.closed else None

    @property
    def rolling_attempts(self) -> list[Attempt]:
        """The attempts at the open challenge that have begun and not ended."""
        challenge = self.open_challenge
        return [attempt for attempt in challenge.attempts if attempt.rolling] if challenge else []

    @property
    def has_rolled(self) -> bool:
        """Whether any test of the open challenge has been rolled."""
        attempts = self.open_challenge.attempts if self.open_challenge else []
        return any(test.step is not Step.PICKING for attempt in attempts for test in attempt.tests)

    def open_attempt(self, seat: Seat) -> Attempt | None:
        return self.open_challenge.attempt(seat.id) if self.open_challenge else None

    def has_unfinished_attempt(self, seat: Seat) -> bool:
        attempt = self.open_attempt(seat)
        return attempt is not None and attempt.outcome is None

    @property
    def current_pace(self) -> Pace:
        """The pace in force: a change waits for the open challenge to close."""
        challenge = self.open_challenge
        return challenge.pace if challenge else self.pace

    @property
    def is_live(self) -> bool:
        """Whether the pace in force is live. If not, the game is played by post."""
        return self.current_pace is Pace.LIVE

    @property
    def spotlight(self) -> Attempt | None:
        """In a live challenge, the attempt whose turn it is. Only its dice are rolled."""
        challenge = self.open_challenge
        if challenge and challenge.pace is Pace.LIVE:
            for attempt in challenge.attempts:
                if attempt.outcome is None:
                    return attempt
        return None

    @property
    def seats_from_lead(self) -> list[Seat]:
        return [self.seat(self.lead), *self.clockwise(self.lead)]

    @property
    def room(self) -> int | None:
        """The number of the open room. None between rooms and in a bicker."""
        return len(self.map) if self.open_challenge and self.open_challenge.postit else None

    @property
    def next_room(self) -> int:
        return len(self.map) + 1

    def is_under_fire(self, seat: Seat) -> bool:
        return any(blast.victim.seat == seat.id for blast in self.blasts)

    @property
    def postits_left(self) -> int:
        return sum(len(seat.hand) for seat in self.seats)

    @property
    def is_finale(self) -> bool:
        """Whether the newest room is the last, and hard enough to deserve a fanfare."""
        return bool(self.map) and not self.postits_left and self.map[-1].tier > Tier.EASY

    def effects(self, character: Character, kind: type[E]) -> list[E]:
        """The lasting magic of one kind that works on a character right now, oldest first."""
        return [
            each for each in character.effects if isinstance(each, kind) and each.room in (None, self.room)
        ]
