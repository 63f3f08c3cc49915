"""Small pieces of Discord's Markdown."""

from collections.abc import Iterable
from fractions import Fraction

from bot import prose
from bot.dice.probability.summary import percentage
from bot.rules.words import Words
from bot.text import end_right_to_left, escape


def plain(text: Words | str) -> str:
    """Anyone's text, made to show exactly as it was written and to ping nobody."""
    return end_right_to_left(escape(text if isinstance(text, str) else text.text))


def said(line: Words) -> str:
    """A line that goes with a move. It is `plain`, except that its spoilers are hidden."""
    return prose.with_spoilers(line.text)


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
    return percentage(chance, places=0)


def when(moment: float) -> str:
    return f"<t:{moment:.0f}:R>"
