"""A story's parts as text: for Discord, or for a Markdown file."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from bot import prose
from bot.screens.layout import Picture
from bot.screens.markdown import bold, dotted, lines, plain, small
from bot.screens.shared.story.model import Aside, Heading, Paragraph, Part, Scene, Speech, Test


def _speech(speech: Speech) -> str:
    name = dotted(speech.speaker and bold(speech.speaker), plain(speech.credit))
    return lines(name, prose.quoted(speech.text))


def for_discord(parts: Iterable[Part]) -> Iterator[str | Picture]:
    """The pieces of a story, in order. A page can end between any two."""
    for part in parts:
        match part:
            case Paragraph():
                yield small(part.text) if part.is_small else part.text
            case Heading():
                yield f"### {part.text}"
            case Speech():
                yield _speech(part)
            case Picture():
                yield part
            case Test():
                yield from for_discord(filter(None, [*part.speeches, part.roll, part.narration]))
            case Aside():
                yield small(f"{plain(part.title)}:")
                yield from for_discord(part.speeches)
            case Scene():
                yield f"### {plain(part.character)}{f' ({plain(part.player)})' if part.player else ''}"
                yield from for_discord(part.parts)
            case _:
                assert_never(part)


def _as_common_markdown(piece: str) -> str:
    """Discord has small print, and breaks lines where they are typed. Other readers do neither."""
    if piece.startswith("-# "):
        return f"*{piece.removeprefix('-# ')}*"
    return piece.replace("\n", "  \n")


def for_file(parts: Iterable[Part]) -> str:
    """Markdown that any reader shows. It has no pictures, which would have to be files of their own."""
    written = [part for part in parts if not isinstance(part, Picture)]
    if written and isinstance(written[-1], Heading):  # Only a picture was under it.
        written.pop()
    return "\n\n".join(_as_common_markdown(each) for each in for_discord(written) if isinstance(each, str))
