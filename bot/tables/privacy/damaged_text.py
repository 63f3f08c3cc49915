"""Finding people's words in stored JSON that can no longer be read as its model."""

import json
import re
from typing import Any, Self

from bot.rules.words import Words
from bot.tables.core.events import Unreadable

_DECODER = json.JSONDecoder(strict=False)
_ESCAPE = re.compile(r'(\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})|\\')


class DamagedText(Unreadable):
    """Stands in for the model, so that its words are walked, changed and dumped like any others."""

    stored: str
    words: dict[tuple[int, int], Words]
    """By where each starts and ends in `stored`."""

    @classmethod
    def search(cls, stored: str) -> Self:
        return cls(stored=stored, words=_words_by_span(stored))

    def to_json(self) -> str:
        """The stored text, in which only the words that have been changed are replaced."""
        text = self.stored
        for (start, end), old in reversed(_words_by_span(text).items()):
            if (new := self.words[start, end]) != old:
                text = text[:start] + new.to_json() + text[end:]
        return text


def _words_by_span(stored: str) -> dict[tuple[int, int], Words]:
    """Decode from each opening brace, and keep the objects that are whole and name an author."""
    decodable = _ESCAPE.sub(lambda escape: escape[1] or "?", stored)  # A stray backslash hides nothing.
    found = {}
    for brace in re.finditer(r"\{", stored):
        try:
            fields, end = _DECODER.raw_decode(decodable, brace.start())
        except ValueError:
            continue
        if isinstance(fields.get("by"), int):
            found[brace.start(), end] = _as_words(fields)
    return found


def _as_words(fields: dict[str, Any]) -> Words:
    known = {name: value for name, value in fields.items() if name in Words.__struct_fields__}
    try:
        return Words.from_json(json.dumps(known))
    except ValueError:
        return Words(text="(unreadable)", by=fields["by"])
