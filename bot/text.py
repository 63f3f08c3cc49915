"""Cleaning, escaping and measuring text. It imports nothing heavy, so that the dice can use it."""

import re
import unicodedata

# Controls, and the marks that hide text or turn the rest of a line round. Joiners stay: emoji need them.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)
_FILLERS = " \u200c\u200d\u115f\u1160\u2800\u3164\uffa0\ufe0f"
_MOST_MARKS = 3


# Markup anywhere; headings, quotes and lists at the start of a line; and the colon that makes a link.
_MARKUP = re.compile(r"[\\*_~`|\[\]<]|^[#>+-]|(?<=\d)\.(?= )|:(?=//)")
_MENTION = re.compile(r"@(?=everyone|here|[!&]?\d)")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_LEFT_TO_RIGHT_MARK = "\u200e"


def tidy(text: str) -> str:
    """Reduce typed or pasted text to one plain line, which is empty if nothing in it would show."""
    kept = []
    marks = 0
    for char in unicodedata.normalize("NFC", _INVISIBLE.sub("", text)):
        marks = marks + 1 if unicodedata.category(char) in ("Mn", "Me") else 0
        if marks <= _MOST_MARKS:  # A tall stack of accents would spill over the lines around it.
            kept.append(char)
    line = " ".join("".join(kept).split())
    return line if line.strip(_FILLERS) else ""


def escape(line: str) -> str:
    return _MENTION.sub("@\u200b", _MARKUP.sub(lambda found: "\\" + found[0], line))


def end_right_to_left(shown: str) -> str:
    """Keep a name in Arabic or Hebrew from pulling the numbers that follow it round to its left."""
    if shown.isascii() or not _RIGHT_TO_LEFT.search(shown):
        return shown
    return shown + _LEFT_TO_RIGHT_MARK


def length(text: str) -> int:
    """A text's length in UTF-16 units, the stricter of the two ways in which Discord counts."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, limit: int) -> str:
    if len(text) * 2 <= limit or length(text) <= limit:
        return text
    return (
        text.encode("utf-16-le", "replace")[: 2 * limit - 2].decode("utf-16-le", "ignore").rstrip("\\") + "…"
    )


def unescape(shown: str) -> str:
    """Undo `escape`, for text such as a roll in a post, which is stored ready to be shown."""
    unmarked = shown.replace("@\u200b", "@").replace(_LEFT_TO_RIGHT_MARK, "")
    return re.sub(r"\\([\\*_~`|\[\]<#>+.:-])", r"\1", unmarked)
