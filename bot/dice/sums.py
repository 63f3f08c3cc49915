"""Reads arithmetic on dice, numbers and saved rolls into a program."""

import re
from collections.abc import Callable
from fractions import Fraction

from bot.dice import mends
from bot.dice.errors import MOST_DEPTH
from bot.dice.plan import BINARY, UNARY, UNSETTLED, Label, Piece, Program, Term
from bot.dice.scanner import LETTER, Scanner
from bot.dice.terms import EDGE, SIDES, give_edge, read_term

NAME = rf"{LETTER}\w*"
VALUE = re.compile(
    rf" ?(?:(?P<dice>(?P<count>[0-9]*) ?d ?(?P<sides>{SIDES}))|(?P<number>[0-9]*\.?[0-9]+)"
    rf"|(?P<open>(?P<function>floor|ceil)? ?\()|(?P<sign>[-+][-+ ]*)|(?P<bare>{EDGE})|(?P<name>{NAME}))"
)
_NOT_A_NAME = ("d", "floor", "ceil")
_AFTER = re.compile(rf" ?(?:\[(?P<label>[^\[\]]*)\]|{EDGE})")
_JOIN = re.compile(rf" ?([-+*/]|x(?= ?(?:[-0-9(.]|d ?{SIDES}|floor|ceil)))")
_CLOSE = re.compile(r" ?\)")
_SIGNS = {"+": "+", "-": "−", "*": "×", "x": "×", "/": "/"}


def is_name(word: str) -> bool:
    found = VALUE.match(word)
    return found is not None and found["name"] == word and word not in _NOT_A_NAME


class Sum:
    def __init__(self, scan: Scanner, write_out: Callable[[re.Match[str]], None]) -> None:
        """Read one sum. `write_out` is to replace a saved roll's name, or to raise."""
        self._scan, self._write_out = scan, write_out
        self.program: Program = []
        self.pieces: list[Piece] = []
        self.terms: list[Term] = []
        self.edges: list[re.Match[str]] = []
        self._sum(0)

    def _sum(self, depth: int) -> None:
        adding = ""
        self._value(depth)
        while self._scan.at < self._scan.end and (found := self._scan.take(_JOIN)):
            sign = _SIGNS[found[1]]
            self.pieces.append(f" {sign} ")
            if sign in "+−":
                self._apply(adding)
                adding = sign
                self._value(depth)
            else:
                self._value(depth)
                if sign == "/" and self.program[-1] == 0:
                    raise self._scan.error("That divides by zero.", found.end())
                self._apply(sign)
        self._apply(adding)

    def _apply(self, step: str) -> None:
        """Add a step, doing it now if it has no dice, so that `1d6/(1-1)` is refused before it is rolled."""
        if not step:
            return
        program = self.program
        if isinstance(program[-1], UNSETTLED) or (step in BINARY and isinstance(program[-2], UNSETTLED)):
            program.append(step)
        elif step in BINARY:
            program[-2:] = [BINARY[step](*program[-2:])]
        else:
            program[-1] = UNARY[step](program[-1])

    def _value(self, depth: int) -> None:
        scan = self._scan
        found = scan.peek(VALUE)
        if found is None or found["name"] in _NOT_A_NAME:
            raise mends.for_a_value(scan)
        kind = found.lastgroup
        if kind == "name":
            self._write_out(found)
            return self._value(depth)
        scan.at = found.end()
        if kind == "dice":
            self._dice(read_term(scan, found))
        elif kind == "number":
            whole, places = scan.number(found, kind), found[kind].partition(".")[2]
            self.program.append(Fraction(whole, 10 ** len(places)) if places else whole)
            self.pieces.append(found[kind])
        elif kind == "open":
            self._bracket(found, depth + 1)
        elif kind == "sign":
            negative = found[kind].count("-") % 2
            self.pieces.append("−" * negative)
            self._value(depth)
            self._apply("negate" * negative)
        else:  # `adv+5` leaves its d20 unsaid.
            self._dice(Term(1, 20, range(1, 21), "20"))
            self.edges.append(found)
        while scan.at < scan.end and (after := scan.take(_AFTER)):
            if after["edge"]:
                self.edges.append(after)
            elif label := scan.text[after.start("label") : after.end("label")].strip():
                self.pieces.append(Label(label))
        return None

    def _dice(self, term: Term) -> None:
        self.program.append(term)
        self.pieces.append(term)
        self.terms.append(term)

    def _bracket(self, found: re.Match[str], depth: int) -> None:
        scan, function = self._scan, found["function"] or ""
        if depth > MOST_DEPTH:
            raise scan.error(f"Brackets can go {MOST_DEPTH} levels deep at most.", found.end() - 1)
        self.pieces.append(f"{function}(")
        terms, edges = len(self.terms), len(self.edges)
        self._sum(depth)
        if self.edges[edges:]:  # An `adv` inside brackets is for a d20 inside them.
            give_edge(scan, self.terms[terms:], self.edges[edges:])
            del self.edges[edges:]
        if not scan.take(_CLOSE):
            if ")" in scan.folded[scan.at :]:
                raise mends.after_a_roll(scan)
            raise scan.error("This bracket is never closed. Add a `)`.", found.end() - 1)
        self.pieces.append(")")
        self._apply(function)
