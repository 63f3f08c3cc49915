"""Exact distributions, each step of which is paid for from a fixed allowance before it is taken."""

import threading
from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from math import comb
from typing import Any, NamedTuple

from bot.dice.errors import MOST_DICE, DiceError
from bot.dice.plan import Number, Term

Weights = dict[Any, int]

# A unit is about one turn of a simple loop: 0.2 µs on a small ARM core.
_ALLOWANCE = 3_000_000
FRACTION_COST = 30
_ICEPOOL = threading.Lock()  # Its caches are shared by the whole process.


class Spread(NamedTuple):
    """Outcomes and their weights, out of a whole. They fall short of it where explosions were cut off."""

    weights: Weights
    whole: int


def _size(whole: int) -> float:
    """How much dearer arithmetic is on numbers as long as this one."""
    bits = whole.bit_length()
    return 1 + bits / 600 + (bits / 600) ** 2 / 2


class Calculator:
    def __init__(self, reading: str, cutoff: Fraction) -> None:
        self._reading, self._cutoff, self._left = reading, cutoff, float(_ALLOWANCE)

    def too_big(self) -> DiceError:
        return DiceError(f"`{self._reading}` is too big to work out exactly. Try fewer dice or fewer sides.")

    def spend(self, steps: float, whole: int = 1) -> None:
        self._left -= steps * _size(whole) + 20
        if self._left < 0:
            raise self.too_big()

    def map(self, function: Callable[[Any], Any], spread: Spread) -> Spread:
        self.spend(len(spread.weights) * (FRACTION_COST if _fractional(spread) else 3))
        weights: Weights = defaultdict(int)
        for outcome, weight in spread.weights.items():
            weights[function(outcome)] += weight
        return Spread(weights, spread.whole)

    def combine(self, function: Callable[[Any, Any], Any], cost: int, left: Spread, right: Spread) -> Spread:
        whole = left.whole * right.whole
        cost = FRACTION_COST if _fractional(left) or _fractional(right) else cost
        self.spend(len(left.weights) * len(right.weights) * cost + len(left.weights) * 3, whole)
        weights: Weights = defaultdict(int)
        pairs = right.weights.items()
        for one, weight in left.weights.items():
            for other, times in pairs:
                weights[function(one, other)] += weight * times
        return Spread(weights, whole)

    def value(self, term: Term | Number) -> Spread:
        """However many dice explode, just `count` do not, and given that number all are independent."""
        if not isinstance(term, Term):
            return Spread({term: 1}, 1)
        calm, live = self._die(term)
        whole = sum(calm.values()) + sum(live.values())
        most = self._explosions(term.count, Fraction(sum(live.values()), whole))
        calm_sum = None if term.cuts else self._sum(calm, term.count)
        weights: Weights = defaultdict(int)
        for extra in range(most + 1):
            if calm_sum is None:
                part = self._pool(term, calm, live, extra)
            else:
                part = self.combine(int.__add__, 1, self._sum(live, extra), calm_sum) if extra else calm_sum
            ways = comb(term.count + extra - 1, extra) * whole ** (most - extra)
            self.spend(len(part.weights) * 2, ways * part.whole)
            for outcome, weight in part.weights.items():
                weights[outcome] += weight * ways
        return Spread(weights, whole ** (term.count + most))

    def _die(self, term: Term) -> tuple[Weights, Weights]:
        """One die after its re-rolls and caps: the faces that don't explode, and those that do."""
        self.spend(term.sides * 5)
        calm: Weights = defaultdict(int)
        live: Weights = defaultdict(int)
        for face in term.faces:
            weight = int(face not in (term.reroll or ()))
            if term.reroll and not term.reroll_again:
                weight = weight * term.sides + len(term.reroll)
            worth = term.clamp(face)
            if term.hits is not None and not term.cuts:
                worth = int(worth in term.hits)
            if weight:
                (live if face in (term.explode or ()) else calm)[worth] += weight
        return calm, live

    def _explosions(self, count: int, chance: Fraction) -> int:
        """How many explosions must be followed for what is left to be under the cutoff."""
        step = (1 - chance) ** count
        left, extra = 1 - step, 0
        while left >= self._cutoff:
            extra += 1
            if count + extra > MOST_DICE:
                raise self.too_big()
            self.spend(FRACTION_COST * 4, step.denominator)
            step *= chance * (count + extra - 1) / extra
            left -= step
        return extra

    def _sum(self, die: Weights, count: int) -> Spread:
        """The sum of like dice, by J. C. P. Miller's recurrence for the power of a polynomial.

        Adding them one at a time, as icepool does, would put `100d20` past the allowance.
        """
        whole, lowest = sum(die.values()) ** count, min(die)
        if count == 1:
            return Spread(die, whole)
        rises = sorted((face - lowest, weight) for face, weight in die.items() if face != lowest)
        span = (max(die) - lowest) * count
        self.spend(span * (len(rises) + 5) * (1.5 + whole.bit_length() / 600))
        ways = [die[lowest] ** count]
        for total in range(1, span + 1):
            ways.append(
                sum(
                    (rise * (count + 1) - total) * weight * ways[total - rise]
                    for rise, weight in rises
                    if rise <= total
                )
                // (total * die[lowest])
            )
        return Spread({lowest * count + rise: weight for rise, weight in enumerate(ways) if weight}, whole)

    def _pool(self, term: Term, calm: Weights, live: Weights, extra: int) -> Spread:
        """The dice that are kept, of `count` that did not explode and `extra` that did."""
        size, faces = term.count + extra, len(calm.keys() | live.keys())
        places = term.kept(size)
        whole = sum(calm.values()) ** term.count * sum(live.values()) ** extra
        # Fitted to icepool's timings. It works inwards from the nearer end of the sorted dice.
        depth = min(places.stop, size - places.start)
        mixed = min(depth, extra, term.count) + 1 if calm.keys() & live.keys() else 1
        steps = 6 * (faces * depth * mixed) ** 2 + faces * size * (size + 25 * depth) * mixed
        self.spend(steps + 400 * faces + 4000, whole)

        import icepool  # type: ignore[import-untyped]

        with _ICEPOOL:
            try:
                dice = [icepool.Die(calm)] * term.count + ([icepool.Die(live)] * extra if extra else [])
                hits = term.hits
                adder = icepool.evaluator.SumEvaluator(
                    None if hits is None else lambda face: int(face in hits)
                )
                kept: Any = adder.evaluate(icepool.Pool(dice)[places.start : places.stop])
            finally:  # Left alone, these grow for as long as the bot runs.
                icepool.Pool.clear_cache()
                icepool.math.comb_row_cache.clear()
        scale = Fraction(whole, kept.denominator())
        return Spread({outcome: int(weight * scale) for outcome, weight in kept.items() if weight}, whole)


def _fractional(spread: Spread) -> bool:
    return Fraction in map(type, spread.weights)
