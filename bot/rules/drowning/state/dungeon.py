"""The dungeon: post-its, the choice of the next one, and the map."""

from typing import NamedTuple

from bot.rules.drowning.content import playing_cards
from bot.rules.drowning.content.custom_hazards import OwnHazard
from bot.rules.drowning.content.loader import Hazard, content
from bot.rules.drowning.content.playing_cards import Card
from bot.rules.drowning.content.vocabulary import Direction, Peril, Slot, Tier
from bot.rules.model import Model
from bot.rules.words import Words


class Part(Model, omit_defaults=True):
    """One card on a post-it."""

    card: Card
    what: str
    """A hazard, or in the monster's slot a beast."""
    own: OwnHazard | None = None
    """A main hazard that a player made. It sets the rules, and `what` only flavours the bot's words."""


class PostIt(Model, omit_defaults=True):
    id: int
    parts: dict[Slot, Part]
    title: Words
    scene: Words
    scene_id: str | None = None
    """Which of the bot's scenes that is. None for a player's own description."""
    stuff: Words | None = None
    """What its author says there is to drown in or land on, for the narrator to mention."""
    monster: Words | None = None
    entrance: str = ""
    """The bot's sentence about the monster, while the description is the bot's too."""
    author: Words | None = None
    """Who kept it, if it comes from the server's library."""
    kept_as: str | None = None
    """Its key in the library."""
    signatures: list[Words] = []
    """The names of those who wrote on it, and then gave up their seat."""

    @property
    def own_hazard(self) -> OwnHazard | None:
        return self.parts[Slot.MAIN].own

    @property
    def hazard(self) -> Hazard:
        """The main hazard, whether it is the book's or a player's. Its name may be a player's text."""
        if self.own_hazard:
            return self.own_hazard.as_hazard()
        return content().hazards[self.parts[Slot.MAIN].what]

    @property
    def writable_parts(self) -> dict[str, Words]:
        """The texts on it that a player can write, by what they are called."""
        parts = {
            "name": self.title,
            "description": self.scene,
            "details": self.stuff,
            "monster": self.monster,
            "hazard": self.own_hazard.name if self.own_hazard else None,
        }
        return {part: words for part, words in parts.items() if words}

    @property
    def writers(self) -> set[int]:
        """The users whose words are on it."""
        return {words.by for words in self.writable_parts.values() if words.by}

    @property
    def credit(self) -> Words | None:
        """Its only writer, if it comes from the library or they have given up their seat."""
        names = (name for name in (self.author, *self.signatures) if name and self.writers == {name.by})
        return next(names, None)

    def sign(self, name: Words) -> None:
        """Keep a player's name with it, if any of its words are theirs."""
        if name.by in self.writers:
            self.signatures = [*(each for each in self.signatures if each.by != name.by), name.deep_copy()]

    @property
    def tier(self) -> Tier:
        return playing_cards.tier(self.parts[Slot.MAIN].card)

    @property
    def penalties(self) -> list[Tier]:
        return [playing_cards.tier(part.card) for slot, part in self.parts.items() if slot is not Slot.MAIN]

    @property
    def description(self) -> str:
        return f"{self.scene.text} {self.entrance}".strip()

    @property
    def stack(self) -> tuple[Card, ...]:
        """Its cards, the main one first."""
        return tuple(self.parts[slot].card for slot in Slot if slot in self.parts)


class Heading(Model):
    """The next room, as far as it has been chosen."""

    id: int
    direction: Direction | None = None
    creator: int | None = None
    postit: int | None = None
    early_postits: dict[int, int] = {}
    """By seat: the post-it to play if the party turns out to come their way."""


class Facing(NamedTuple):
    """One step on the map. North is towards smaller y."""

    dx: int
    dy: int


class Square(Model):
    """A room on the map."""

    title: Words
    peril: Peril
    tier: Tier
    monster: bool
    x: int
    y: int
    floor: int
    facing: Facing
    """The way that the party was going as it came in."""
    graves: int = 0
