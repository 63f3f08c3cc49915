"""Keeping players' names apart, and knowing which names have changed or been struck out."""

import unicodedata
from collections.abc import Iterable
from hashlib import blake2b
from itertools import combinations, count

from bot.rules import phrase_search
from bot.rules.model import Model
from bot.rules.words import Words

_MOST_STRUCK = 100
_LONGEST_STRUCK = 64
"""No name could hold a longer phrase."""


def _digest(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=6).hexdigest()


def _phrase_digest(phrase: str) -> str:
    return _digest(" ".join(phrase_search.words_in(phrase)) or phrase)


class KnownNames(Model):
    """What a table remembers about names. It holds digests, so that no erased text stays here."""

    last_seen: dict[int, str] = {}
    """By seated user: their display name in Discord."""
    struck: list[str] = []

    def note(self, user: int, display_name: str) -> None:
        self.last_seen[user] = _digest(display_name)

    def is_current(self, user: int, display_name: str) -> bool:
        return self.last_seen.get(user) == _digest(display_name)

    def ban(self, phrase: str) -> None:
        if len(phrase) <= _LONGEST_STRUCK:
            self.struck = [*self.struck, _phrase_digest(phrase)][-_MOST_STRUCK:]

    def is_banned(self, name: str) -> bool:
        """Whether a name holds a phrase that was struck out: some of its whole words, or of its symbols."""
        if not self.struck:
            return False
        words = phrase_search.words_in(name)
        parts = [" ".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2)]
        pieces = (name[start:end] for start, end in combinations(range(len(name) + 1), 2))
        parts += [piece for piece in pieces if not any(map(str.isalnum, piece))]
        return any(_digest(part) in self.struck for part in parts)


def _as_read(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def distinct(name: str, taken: Iterable[str]) -> str:
    """The name or, if it reads like one that is taken, the name with the first free number after it."""
    in_use = set(map(_as_read, taken))
    if _as_read(name) not in in_use:
        return name
    return next(each for number in count(2) if _as_read(each := f"{name} ({number})") not in in_use)


def tell_apart(names: Iterable[Words]) -> None:
    """Give each user in a list one name, the first that they have there, and no two of them the same."""
    chosen: dict[int, str] = {}
    for name in names:
        if name.by and not name.is_erased:
            if name.by not in chosen:
                chosen[name.by] = distinct(name.text, chosen.values())
            name.text = chosen[name.by]
