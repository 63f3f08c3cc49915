"""Small pieces of Discord's Markdown."""

import re
from collections.abc import Iterable
from fractions import Fraction

from bot.rules.words import Words

# Markup anywhere; headings, quotes and lists at the start of a line; and the colon that makes a link.
_MARKUP = re.compile(r"[\\*_~`|\[\]<]|^[#>+-]|(?<=\d)\.(?= )|:(?=//)")
_MENTION = re.compile(r"@(?=everyone|here|[!&]?\d)")


def plain(text: Words | str) -> str:
    """Anyone's text, made to show exactly as it was written and to ping nobody."""
    raw = text if isinstance(text, str) else text.text
    return _MENTION.sub("@\u200b", _MARKUP.sub(r"\\\g<0>", raw))


def unplain(shown: str) -> str:
    return re.sub(r"\\(.)", r"\1", shown).replace("@\u200b", "@")


def bold(text: Words | str) -> str:
    return f"**{plain(text)}**"


def small(text: str) -> str:
    return f"-# {text}" if text else ""


def dotted(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def lines(*parts: str | None) -> str:
    return "\n".join(part for part in parts if part)


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def some(items: Iterable[Words | str], most: int = 8) -> str:
    """A list that stays short however many there are."""
    names = [plain(item) for item in items]
    return listed(names if len(names) <= most else [*names[: most - 1], f"{len(names) - most + 1} more"])


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def signed(number: int) -> str:
    return str(number).replace("-", "−")


def percent(chance: Fraction) -> str:
    """Rounded, but never to a certainty that isn't one."""
    shown = round(chance * 100)
    if shown in (0, 100) and chance not in (0, 1):
        return "<1%" if shown == 0 else ">99%"
    return f"{shown}%"


def when(moment: float) -> str:
    return f"<t:{moment:.0f}:R>"


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the two ways in which Discord counts."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, limit: int) -> str:
    if len(text) * 2 <= limit or length(text) <= limit:
        return text
    return (
        text.encode("utf-16-le", "replace")[: 2 * limit - 2].decode("utf-16-le", "ignore").rstrip("\\") + "…"
    )
