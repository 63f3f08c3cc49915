"""Text that players write, and the bot's suggestions for it."""

import re
from collections.abc import Iterable
from typing import Any

from bot.rules.model import Model
from bot.rules.refusal import Refusal
from bot.text import tidy

_LONGEST_NAME = 37
"""Discord's 32 characters, and a number that tells namesakes apart."""
_AUTHOR = re.compile(rb'"by":(\d+)')

STRUCK = "(struck out)"
FORGOTTEN = "(forgotten)"
DELETED = "(deleted)"


class Words(Model):
    """Public text. It carries its author so that it can be found again and struck out."""

    text: str
    by: int | None = None
    """The user who wrote it, or None for the bot."""

    @property
    def is_erased(self) -> bool:
        """Whether any of it has been struck out, or it has been deleted, or its author forgotten."""
        return STRUCK in self.text or self.text == FORGOTTEN or (self.text == DELETED and self.by is None)


class Quotation(Model):
    """A copy of a player's line that is kept apart from where they wrote it."""

    line: Words
    rolls: list[Words] = []
    """What the dice in a post came to."""
    post: str | None = None
    """The key of the post that it was taken from, so that it goes when the post is deleted."""


def written(text: str, by: int | None, limit: int, what: str) -> Words | None:
    """A player's text, or None if they left it blank."""
    line = tidy(text)
    if len(line) > limit:
        raise Refusal(f"{what} can be {limit} characters long, and that is {len(line)}.")
    return Words(text=line, by=by) if line else None


def name_as_words(user: int, name: str) -> Words:
    """A person's name. It counts as their text, so it can be struck out or forgotten like the rest."""
    return Words(text=tidy(name)[:_LONGEST_NAME] or "Someone", by=user)


def all_words(node: object) -> list[Words]:
    """Every piece of text anywhere under a model, in the order of its fields."""
    found: list[Words] = []
    _collect_words([node], found)
    return found


def authors_in(dumped: bytes) -> set[int]:
    """The authors of `all_words`, read from a model's JSON. That is quick enough to do at every move."""
    return set(map(int, set(_AUTHOR.findall(dumped))))


def _collect_words(nodes: Iterable[Any], found: list[Words]) -> None:
    for node in nodes:
        if not node or isinstance(node, str | int):
            continue
        if isinstance(node, Words):
            found.append(node)
        elif isinstance(node, Model):
            _collect_words(node.field_values().values(), found)
        elif isinstance(node, list | tuple):
            _collect_words(node, found)
        elif isinstance(node, dict):
            _collect_words(node.values(), found)
