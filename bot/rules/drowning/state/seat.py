"""A place at the table, and all that its player holds."""

from typing import Literal

from msgspec import field

from bot.rules.drowning.content.vocabulary import Temperament
from bot.rules.drowning.state.character import Character, Draft, Who
from bot.rules.drowning.state.dungeon import PostIt
from bot.rules.model import Model
from bot.rules.words import Words


class Orders(Model):
    """What a player wants done without being asked."""

    rerolls: Literal["spend", "ask"] = "spend"
    """Whether to spend the re-rolls that come back every room. Live, only those that just trim damage."""
    do_overs: Literal["ask", "myself", "anyone", "never"] = "ask"
    splits: Literal["ask", "fair", "accept"] = "ask"


class Seat(Model, omit_defaults=True):
    id: int
    name: Words
    user: int | None = None
    temperament: Temperament | None = None
    """A bot seat's temperament. None for a person's seat."""
    since: int = 0
    """The first challenge that it has any part in."""
    away: bool = False
    leaving: bool = False
    orders: Orders = field(default_factory=Orders)
    character: Character | None = None
    spares: list[Character] = []
    draft: Draft | None = None
    passed_over_spares: bool = False
    """Its player has chosen to replace their dead character with a new one."""
    drafts: int = 0
    """How many characters it has rolled."""
    casts: int = 0
    """How many powers it has cast."""
    hand: list[PostIt] = []
    fresh_hand: bool = False
    """The hand has just been dealt, and the server's kept rooms have yet to be written into it."""
    reviewed: bool = False
    """Its player has said that the hand is ready."""
    answers_ahead_in: int | None = None
    """By post: the challenge in which its player last chose to answer ahead."""

    @property
    def hero(self) -> Character:
        """The character, where the rules have made sure that there is one."""
        assert self.character is not None
        return self.character

    @property
    def speaker(self) -> Words:
        """The name that the story knows it by: its character's or, between characters, its player's."""
        return self.character.name if self.character else self.name

    @property
    def who(self) -> Who:
        return Who(seat=self.id, player=self.name, name=self.hero.name)
