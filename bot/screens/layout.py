"""What a message or a form holds, as plain values that can be compared before anything is sent."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum, auto
from functools import lru_cache
from hashlib import blake2b
from typing import assert_never

from msgspec import Struct

from bot.screens.routes import Route
from bot.store.applause import LinePlace

MOST_TEXT = 4000
MOST_OPTIONS = 25
MOST_COMPONENTS = 40


class Colour(IntEnum):
    WATER = 0x4AA8E8
    DROP = 0xF2B632
    GOLD = 0xC99A2E
    MAGIC = 0x9B6BDF
    GOOD = 0x4FB477
    BAD = 0xC8453F
    PLAIN = 0x80848E


class Style(StrEnum):
    PRIMARY = auto()
    SECONDARY = auto()
    SUCCESS = auto()
    DANGER = auto()


class Button(Struct, frozen=True):
    label: str
    route: Route
    emoji: str | None = None
    style: Style = Style.SECONDARY
    disabled: bool = False


class Row(Struct, frozen=True):
    buttons: tuple[Button, ...]


def rows(buttons: Iterable[Button | None], per_row: int = 5) -> list[Row]:
    shown = tuple(button for button in buttons if button)
    return [Row(shown[start : start + per_row]) for start in range(0, len(shown), per_row)]


class Option(Struct, frozen=True):
    label: str
    value: str
    description: str | None = None
    emoji: str | None = None
    chosen: bool = False


class Menu(Struct, frozen=True):
    route: Route
    prompt: str
    options: tuple[Option, ...]

    def __bool__(self) -> bool:
        """A menu with no options counts as empty, so `box` leaves it out. Discord would refuse it."""
        return bool(self.options)


class PersonMenu(Struct, frozen=True):
    """Discord's own menu of the people in a channel. The chosen value is a user's id."""

    route: Route
    prompt: str


@dataclass(frozen=True, slots=True)
class Picture:
    """A picture that is yet to be drawn."""

    name: str
    alt: str
    painter: Callable[..., bytes]
    subject: tuple[Hashable, ...]


@lru_cache(maxsize=64)
def paint(picture: Picture) -> bytes:
    return picture.painter(*picture.subject)


@dataclass(frozen=True, slots=True)
class File:
    """A file to download."""

    name: str
    data: bytes = field(repr=False)


class Beside(Struct, frozen=True):
    """A text with a small picture or a button at its side, which takes no row of its own."""

    text: str
    accessory: Picture | Button


class Divider(Struct, frozen=True):
    pass


Block = str | Row | Menu | PersonMenu | Picture | File | Beside | Divider


class Box(Struct, frozen=True):
    blocks: tuple[Block, ...]
    colour: int

    @property
    def texts(self) -> Iterator[str]:
        for block in self.blocks:
            if isinstance(block, str):
                yield block
            elif isinstance(block, Beside):
                yield block.text


def box(colour: int, *blocks: Block | None) -> Box:
    """Make a box of the blocks that aren't empty. Neighbouring texts are joined, to save components."""
    joined: list[Block] = []
    for block in filter(None, blocks):
        if isinstance(block, str) and joined and isinstance(joined[-1], str):
            joined[-1] += f"\n{block}"
        else:
            joined.append(block)
    return Box(tuple(joined), colour)


def _components_in(block: Block) -> int:
    match block:
        case Row():
            return 1 + len(block.buttons)
        case Menu() | PersonMenu():
            return 2
        case Beside():
            return 3
        case str() | Picture() | File() | Divider():
            return 1
        case _:
            assert_never(block)


@dataclass(frozen=True, slots=True)
class Screen:
    boxes: tuple[Box, ...]
    footer: tuple[Row, ...] = ()
    pings: tuple[int, ...] = ()
    reactions: tuple[str, ...] | None = None
    """The bot's own reactions under a live message. None leaves them as they are."""
    content: str = ""
    """Plain text, in place of boxes. A phone's notification shows this, and nothing that is in a box."""
    newest_line: LinePlace | None = field(default=None, compare=False)
    """On a stage: the written line that a reaction applauds."""
    tag: int | None = field(default=None, compare=False)
    """A number that nobody sees, by which the message can be found again in its channel's history."""

    @property
    def components(self) -> int:
        """How many components Discord counts, toward `MOST_COMPONENTS`."""
        blocks = [*(block for each in self.boxes for block in each.blocks), *self.footer]
        return len(self.boxes) + sum(map(_components_in, blocks))

    @property
    def pictures(self) -> tuple[Picture, ...]:
        blocks = (b.accessory if isinstance(b, Beside) else b for each in self.boxes for b in each.blocks)
        return tuple(block for block in blocks if isinstance(block, Picture))

    @property
    def files(self) -> tuple[File, ...]:
        return tuple(block for each in self.boxes for block in each.blocks if isinstance(block, File))


NO_MESSAGE = Screen(())


def screen(colour: int, *blocks: Block | None) -> Screen:
    return Screen((box(colour, *blocks),))


def with_note_above(shown: Screen, colour: int, text: str, *buttons: Button) -> Screen:
    """Put a note above a screen: in its own box if there is room, or else in the first, with no buttons."""
    roomy = replace(shown, boxes=(box(colour, text, *rows(buttons)), *shown.boxes))
    if roomy.components <= MOST_COMPONENTS:
        return roomy
    first, *rest = shown.boxes
    return replace(shown, boxes=(box(first.colour, f"{text}\n", *first.blocks), *rest))


def notification(text: str, pings: tuple[int, ...], *buttons: Button) -> Screen:
    """A message that pings. It is plain text, so that it can be read on a lock screen."""
    return Screen((), tuple(rows(buttons)), pings, content=text)


@dataclass(frozen=True, slots=True)
class TextField:
    name: str
    label: str
    limit: int
    value: str = ""
    hint: str | None = None
    long: bool = False


@dataclass(frozen=True, slots=True)
class MenuField:
    name: str
    label: str
    options: tuple[Option, ...]
    several: bool = False
    """Whether any number of options may be chosen, even none, and not exactly one."""


@dataclass(frozen=True, slots=True)
class Form:
    route: Route
    title: str
    fields: tuple[TextField | MenuField, ...]
    intro: str = ""
    """Text above the fields."""

    @property
    def id(self) -> str:
        """Its route's id, and a digest of its contents.

        A phone shows whatever it first saw under a form's id, so other contents need another id.
        """
        digest = blake2b(repr((self.title, self.fields, self.intro)).encode(), digest_size=4).hexdigest()
        return f"{self.route.id}#{digest}"

    @staticmethod
    def route_id_in(id: str) -> str:
        return id.partition("#")[0]
