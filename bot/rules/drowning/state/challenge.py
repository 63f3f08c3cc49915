"""A challenge, each character's attempt at it, and the tests of an attempt."""

from enum import StrEnum, auto
from typing import Literal

from bot.rules.drowning.content.vocabulary import TESTS, Outcome, Pace, Role, Tier, Trait
from bot.rules.drowning.state.character import Treasure, Who
from bot.rules.drowning.state.dungeon import PostIt
from bot.rules.drowning.state.narrated_line import Narrated
from bot.rules.model import Model
from bot.rules.words import Words


class Pick(Model, omit_defaults=True):
    trait: Trait
    player: Words
    seat: int
    stand_in: bool = False
    line: Words | None = None
    """What the picker wrote, or a bot seat's remark."""
    speaker: Words | None = None
    """The picker's character, if there is a line for it to say."""
    value: int = 0
    """The trait's value. Magic can change it until the test is rolled."""
    harshest: bool = False
    """It was the worst of the harmful traits on offer, and some other was milder."""
    contrary: Literal["kind", "cruel"] | None = None
    """Set if a person did the opposite of what their role suggests."""
    posted: bool = False
    """The picker told it in a post of their own, which is already in the story."""
    provisional: bool = False
    """It was left before the owner had made all their picks. Until then it is secret and may give way."""


class Reroll(Model):
    source: Words
    old: int
    new: int
    damage: bool
    by_treasure: bool = False
    line: Words | None = None
    posted: bool = False
    """Its player told it in a post of their own."""


class TraitChange(Model):
    trait: Trait
    before: int
    after: int


class Step(StrEnum):
    """How far a test has got. While it is HURTING, its damage is rolled but not yet taken."""

    PICKING = auto()
    ROLLED = auto()
    HURTING = auto()
    DONE = auto()


class Test(Model, omit_defaults=True):
    picks: dict[Role, Pick] = {}
    generation: int = 0
    """Goes up when one of its picks is changed, so that buttons for the old question stop working."""
    step: Step = Step.PICKING
    watched: bool = False
    """Live: a person has picked for it on the stage, or pressed Roll. Its dice wait for that."""
    penalty: int = 0
    target: int = 0
    dice: list[int] = []
    fate: bool | None = None
    """Whether it passes, if magic has decided that."""
    damage_dice: list[int] = []
    rerolls: list[Reroll] = []
    kept: bool = False
    """The owner will re-roll nothing more at this step."""
    keeps_rerolling: bool = False
    """The owner has asked for every re-roll that helps."""
    unaided: list[int] = []
    """The seats that chose not to spend a Do-Over on it."""
    damage: int = 0
    guarded: int = 0
    """How much of the damage guards took."""
    raised: TraitChange | None = None
    """Live: the trait that it raised, if that was chosen before the attempt was over."""
    narration: Narrated | None = None
    """The narrator's line, once the test is done. None if a player wrote, or a closing line follows."""

    @property
    def firm_picks(self) -> dict[Role, Pick]:
        """The picks that count and may be shown."""
        return {role: pick for role, pick in self.picks.items() if not pick.provisional}

    @property
    def has_writing(self) -> bool:
        """Whether a person wrote a line or a post for one of its picks or re-rolls."""
        moves: list[Pick | Reroll] = [*self.picks.values(), *self.rerolls]
        return any(move.posted or (move.line and move.line.by) for move in moves)

    @property
    def passed(self) -> bool:
        return sum(self.dice) <= self.target if self.fate is None else self.fate


class Attempt(Model, omit_defaults=True):
    """One character's try at the open challenge."""

    seat: int
    hazard: str
    who: Who | None = None
    """None until the character is ready and begins."""
    tier: Tier
    drunk: bool = False
    outright: bool = False
    """Drink settled it, with no tests."""
    tests: list[Test] = []
    resisted: bool = False
    """An elf's or a dwarfling's re-roll is spent."""
    generation: int = 0
    """Goes up when a picker is changed, so that buttons for the old question stop working."""
    outcome: Outcome | None = None

    @property
    def index(self) -> int:
        """Which test is in progress, counting from 0."""
        return [test.step for test in self.tests].count(Step.DONE)

    @property
    def test(self) -> Test:
        return self.tests[self.index]

    @property
    def verdict(self) -> Outcome | None:
        """How it stands on the tests rolled so far, if that is certain."""
        results = [test.passed for test in self.tests if test.step is not Step.PICKING]
        if results.count(True) >= self.tier:
            return Outcome.WON
        return Outcome.LOST if results.count(False) > TESTS - self.tier else None

    @property
    def rolling(self) -> bool:
        """Whether it has begun and not ended."""
        return self.who is not None and self.outcome is None


class Topic(StrEnum):
    """Something that the narrator speaks of at most once in a challenge."""

    MONSTER = auto()
    REROLL = auto()
    ROOM_PASS = auto()
    ROOM_FAILURE = auto()
    CLOSING = auto()


class Challenge(Model):
    """A room, or one round of a bicker, which has no post-it."""

    id: int
    pace: Pace
    attempts: list[Attempt]
    postit: PostIt | None = None
    creator: int | None = None
    hoard: list[Treasure] = []
    tornadoes: int = 0
    """How much magic has taken off the monster penalty."""
    pressure: int = 0
    """Deep in a daily dive: a penalty on top of the cards', which no warrior ignores."""
    narrated: list[Topic] = []
    closed: bool = False

    def attempt(self, seat: int) -> Attempt | None:
        for attempt in self.attempts:
            if attempt.seat == seat:
                return attempt
        return None
