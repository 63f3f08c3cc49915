"""Finding the players' own names in a game or its results, as against what they have named or written."""

from collections.abc import Iterator

from bot.rules.drowning.state import Candidate, Seat
from bot.rules.model import Model
from bot.rules.words import Words, all_words

_NAME_FIELDS = frozenset({"player", "players", "awards", "champions", "author"})


def under(node: object) -> Iterator[Words]:
    if isinstance(node, list | tuple):
        for each in node:
            yield from under(each)
    elif isinstance(node, dict):
        yield from under(list(node.values()))
    elif isinstance(node, Model):
        for field, value in node.field_values().items():
            if field in _NAME_FIELDS or (field == "name" and isinstance(node, Seat | Candidate)):
                yield from all_words(value)
            else:
                yield from under(value)


def replace(node: object, user: int, name: str) -> None:
    for words in under(node):
        if words.by == user:
            words.text = name
