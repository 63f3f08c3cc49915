"""A roll as text, for Discord or for a terminal."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from bot.dice.plan import Label, Line, Piece, Plan
from bot.dice.throws import Rolled, Throw
from bot.text import clip, escape, length

MESSAGE = 2000
_ROOMY = 1800  # Leaves a caller space to say who rolled.
_EVERY_DIE = 10**6
_SHOWN = (_EVERY_DIE, 60, 20, 5)
_FATE = {-1: "−", 0: "0", 1: "+"}.__getitem__
_SMALL = [str(face) for face in range(101)].__getitem__  # Several times faster than `str`.


class Marks(NamedTuple):
    bold: str
    code: str
    small: str
    struck: Callable[[str], str]
    hit: Callable[[str], str]
    quote: Callable[[str], str]


DISCORD = Marks("**", "`", "-# ", "~~{}~~".format, "**{}**".format, escape)
TERMINAL = Marks("", "", "", "({})".format, "{}*".format, str)


def _dice(throw: Throw, marks: Marks, most: int) -> str:
    term, faces = throw.term, throw.faces[:most]
    name: Callable[[int], str] = _FATE if term.name == "F" else _SMALL if term.sides <= 100 else str
    shown = list(map(name, faces))
    if term.operators:
        dropped = throw.dropped or ()
        if term.explode or term.hits or term.least is not None or term.most is not None:
            for place, face in enumerate(faces):
                worth = term.clamp(face)
                if term.explode and face in term.explode:
                    shown[place] += "!"
                if worth != face:
                    shown[place] += f"→{worth}"
                if term.hits and worth in term.hits and place not in dropped:
                    shown[place] = marks.hit(shown[place])
        for place in dropped:
            if place < most:
                shown[place] = marks.struck(shown[place])
        for place, old in throw.replaced.items() if throw.replaced else ():
            if place < most:
                tries = " ".join(map(name, old[:most])) + " …" * (len(old) > most)
                shown[place] = f"{marks.struck(tries)}↻{shown[place]}"
    if len(throw.faces) > most:
        shown.append(f"… {len(throw.faces) - most} more")
    return f"[{', '.join(shown)}]"


def _working(pieces: list[Piece], throws: Iterator[Throw], marks: Marks, most: int) -> str:
    text = ""
    for piece in pieces:
        if isinstance(piece, str):
            text += piece
        elif isinstance(piece, Label):
            text += f" {marks.quote(piece.text)}"
        else:
            text += _dice(next(throws), marks, most)
    return text


def _natural(throws: list[Throw]) -> str:
    """Only a d20 that stands alone is a natural anything: a 20 among 8d20 is not."""
    text = ""
    for throw in throws:
        if throw.term.sides == 20 and len(throw.kept) == 1:
            place = 0
            while throw.dropped and place in throw.dropped:
                place += 1
            face = throw.faces[place]
            if face in (1, 20):
                text += " · ✨ natural 20" if face == 20 else " · 💀 natural 1"
    return text


def _total(rolled: Rolled) -> str:
    return str(rolled.total) if rolled.total >= 0 else f"−{-rolled.total}"


def _verdict(rolled: Rolled) -> str:
    margin = abs(rolled.total - rolled.target)
    if not margin:
        return " · ✅ pass, exactly" if rolled.passed else " · ❌ fail, on a tie"
    return f" · ✅ pass by {margin}" if rolled.passed else f" · ❌ fail by {margin}"


def outcome(line: Line, rolled: Rolled, marks: Marks, most: int = _EVERY_DIE) -> str:
    throws = iter(rolled.throws)
    text = f"{_working(line.pieces, throws, marks, most)} = {marks.bold}{_total(rolled)}{marks.bold}"
    if line.test:
        target = _working(line.target_pieces, throws, marks, most)
        worked = f" = {rolled.target}".replace("-", "−") * (len(line.target_pieces) > 1)
        text += f" vs {target}{worked}{_verdict(rolled)}"
    return text + _natural(rolled.throws)


def totals(rolls: list[list[Rolled]], marks: Marks) -> str:
    signs = {None: "", True: "✅", False: "❌"}
    shown = ", ".join(_total(rolled) + signs[rolled.passed] for repeats in rolls for rolled in repeats)
    return f"{marks.bold}{shown}{marks.bold}"


def notes(plan: Plan, marks: Marks) -> list[str]:
    return [marks.small + note.replace("`", marks.code) for note in plan.notes]


def full(plan: Plan, rolls: list[list[Rolled]], marks: Marks, most: int = _EVERY_DIE) -> str:
    parts = [marks.quote(plan.comment)] if plan.comment else []
    for line, repeats in zip(plan.lines, rolls, strict=True):
        head = f"{marks.code}{line.reading}{marks.code}"
        if line.name:
            head = f"{marks.quote(line.name)}: {head}"
        if line.times == 1:
            parts.append(f"{head} → {outcome(line, repeats[0], marks, most)}")
        else:
            parts.append(f"{head}, {line.times} times")
            parts += [outcome(line, rolled, marks, most) for rolled in repeats]
    return "\n".join(parts + notes(plan, marks) if plan.notes else parts)


def reply(plan: Plan, rolls: list[list[Rolled]], marks: Marks) -> str:
    """As much as fits one message: every die, or the first of them, or at the least every total."""
    for most in _SHOWN:
        text = full(plan, rolls, marks, most)
        if len(text) * 2 <= _ROOMY or length(text) <= _ROOMY:
            return text
    text = totals(rolls, marks)
    room = (MESSAGE - length(text) - 4) // 2
    comment = clip(marks.quote(plan.comment), room)
    return f"{comment}\n{marks.code}{clip(plan.reading, room)}{marks.code}\n{text}".lstrip()
