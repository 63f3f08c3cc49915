"""Random choices for suggestions, seeded so that the same game and question always give the same one."""

import random
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

from bot.rules.drowning.state import Game

T = TypeVar("T")


def _seed(game: Game, about: str) -> str:
    return f"{game.salt}/{about}"


def seeded_random(game: Game, about: str) -> random.Random:
    """A generator that gives the same numbers whenever this game asks about the same thing."""
    return random.Random(_seed(game, about))


def shuffled(game: Game, about: str, items: tuple[str, ...]) -> tuple[str, ...]:
    return _shuffled(_seed(game, about), items)


@lru_cache(maxsize=64)
def _shuffled(seed: str, items: tuple[str, ...]) -> tuple[str, ...]:
    """Cached, since one screen asks several times and seeding a generator is slow."""
    order = list(items)
    random.Random(seed).shuffle(order)
    return tuple(order)


def draw(game: Game, bag: str, items: Sequence[T]) -> T:
    """Take the next item from a shuffled bag. None repeats until all are drawn."""
    drawn = game.bags.get(bag, 0)
    game.bags[bag] = drawn + 1
    return seeded_random(game, bag).sample(items, len(items))[drawn % len(items)]


def take_turn(game: Game, bag: str, most: int) -> bool:
    """Count one more use of something, and return whether it is still within this dungeon's allowance."""
    tally = f"{bag}!"
    game.bags[tally] = game.bags.get(tally, 0) + 1
    return game.bags[tally] <= most


def refill(game: Game) -> None:
    """Let `take_turn` start afresh, for a new dungeon."""
    game.bags = {bag: drawn for bag, drawn in game.bags.items() if not bag.endswith("!")}
