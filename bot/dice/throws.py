"""Throws one group of dice. They stay lists of ints: an object for each die would halve the speed."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

from bot.dice.errors import MOST_DICE, MOST_REROLLS, TOO_MANY_DICE, DiceError
from bot.dice.plan import Number, Term

Source = Callable[[int], int]
"""Given a number of sides, gives a face from 1 to that number. A Fate die has three, and 1 is its minus."""

_WORD = 2**32


@cache
def _byte_faces(sides: int) -> tuple[bytes, bytes]:
    """The face that each byte stands for, and the bytes that stand for none."""
    return bytes(byte % sides + 1 for byte in range(256)), bytes(range(256 - 256 % sides, 256))


def fair(faces: range, count: int) -> list[int]:
    """Dice from the operating system's randomness, fetched together.

    Values past the last whole set of faces would favour the low ones, so they are thrown away.
    """
    sides, lowest = len(faces), faces.start
    if lowest == 1 and sides <= 100:
        table, spare = _byte_faces(sides)
        dice = list(secrets.token_bytes(2 * count).translate(table, spare)[:count])
    else:
        words, whole = memoryview(secrets.token_bytes(4 * count)).cast("I"), _WORD - _WORD % sides
        dice = [word % sides + lowest for word in words if word < whole]
    return dice if len(dice) == count else dice + fair(faces, count - len(dice))


def _scripted(source: Source, faces: range, count: int) -> list[int]:
    return [faces[source(len(faces)) - 1] for _ in range(count)]


@dataclass(slots=True)
class Throw:
    term: Term
    faces: list[int]
    """As they fell, before any floor or cap. The dice from explosions come last."""
    kept: list[int]
    """What the dice that count are worth. After a keep or a drop they are in order, lowest first."""
    dropped: set[int] | None = None
    replaced: dict[int, list[int]] | None = None
    """The faces that were re-rolled, by the place of the die."""


class Cup:
    """Throws the dice of one request, and holds them to its limits."""

    __slots__ = ("_dice", "_draw", "_rerolls", "throws")

    def __init__(self, planned: int, source: Source | None) -> None:
        self._dice, self._rerolls = planned, 0
        self._draw: Callable[[range, int], list[int]] = partial(_scripted, source) if source else fair
        self.throws: list[Throw] = []

    def value(self, term: Term | Number) -> Number:
        if not isinstance(term, Term):
            return term
        faces = self._draw(term.faces, term.count)
        throw = Throw(term, faces, faces)
        self.throws.append(throw)
        if not term.operators:
            return sum(faces)
        if term.reroll:
            self._reroll(throw, term.reroll, 0)
        if term.explode:
            self._explode(throw, term.explode)
        if term.least is not None or term.most is not None:
            throw.kept = list(map(term.clamp, faces))
        if term.cuts:
            order, places = sorted(range(len(faces)), key=faces.__getitem__), term.kept(len(faces))
            throw.dropped = {*order[: places.start], *order[places.stop :]}
            throw.kept = sorted(throw.kept)[places.start : places.stop]
        return sum(throw.kept if term.hits is None else map(term.hits.__contains__, throw.kept))

    def _reroll(self, throw: Throw, bad: range, start: int) -> None:
        term, faces = throw.term, throw.faces
        replaced = throw.replaced = throw.replaced or {}
        places = [place for place in range(start, len(faces)) if faces[place] in bad]
        while places:
            self._rerolls += len(places)
            if self._rerolls > MOST_REROLLS:
                raise DiceError(f"That went over the limit of {MOST_REROLLS:,} re-rolls.")
            for place, face in zip(places, self._draw(term.faces, len(places)), strict=True):
                replaced.setdefault(place, []).append(faces[place])
                faces[place] = face
            places = [place for place in places if faces[place] in bad] if term.reroll_again else []

    def _explode(self, throw: Throw, live: range) -> None:
        term, faces, seen = throw.term, throw.faces, 0
        while more := sum(map(live.__contains__, faces[seen:])):
            self._dice += more
            if self._dice > MOST_DICE:
                raise DiceError(TOO_MANY_DICE)
            seen = len(faces)
            faces += self._draw(term.faces, more)
            if term.reroll:
                self._reroll(throw, term.reroll, seen)


@dataclass(slots=True)
class Rolled:
    """One line, rolled once."""

    total: int
    throws: list[Throw]
    target: int = 0
    passed: bool | None = None
