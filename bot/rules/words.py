"""Text that players write, and the bot's suggestions for it."""

import re
import unicodedata
from collections.abc import Iterator

from pydantic import BaseModel, ConfigDict

from bot.rules.refusal import Refusal

# Controls, and the marks that hide text or turn the rest of a line round. Joiners stay: emoji need them.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)
_FILLERS = " \u200c\u200d\u115f\u1160\u2800\u3164\uffa0\ufe0f"
_MOST_MARKS = 3
_LONGEST_NAME = 32


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True)  # No hand in any log.


class Words(Model):
    """Public text. It carries its author so that it can be found again and struck out."""

    text: str
    by: int | None = None
    """The user who wrote it, or None for the bot."""


def tidy(text: str) -> str:
    """Reduce typed or pasted text to one plain line, which is empty if nothing in it would show."""
    kept, marks = [], 0
    for char in unicodedata.normalize("NFC", _INVISIBLE.sub("", text)):
        marks = marks + 1 if unicodedata.category(char) in ("Mn", "Me") else 0
        if marks <= _MOST_MARKS:  # A tall stack of accents would spill over the lines around it.
            kept.append(char)
    line = " ".join("".join(kept).split())
    return line if line.strip(_FILLERS) else ""


def written(text: str, by: int | None, limit: int, what: str) -> Words | None:
    """A player's text, or None if they left it blank."""
    line = tidy(text)
    if len(line) > limit:
        raise Refusal(f"{what} can be {limit} characters long, and that is {len(line)}.")
    return Words(text=line, by=by) if line else None


def called(user: int, name: str) -> Words:
    """A person's name. It counts as their text, so it can be struck out or forgotten like the rest."""
    return Words(text=tidy(name)[:_LONGEST_NAME] or "Someone", by=user)


def all_words(node: object) -> Iterator[Words]:
    """Every piece of text anywhere under a model."""
    if isinstance(node, Words):
        yield node
    elif isinstance(node, BaseModel):
        yield from all_words(vars(node))
    elif isinstance(node, dict | list | tuple):
        for child in node.values() if isinstance(node, dict) else node:
            yield from all_words(child)
