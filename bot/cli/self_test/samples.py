"""What the self-test sends: a stage from a game that is kept nowhere, and every emoji that the bot has."""

import unicodedata
from collections.abc import Iterator
from functools import partial
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple

from msgspec.structs import replace

from bot.games import PRESENTERS
from bot.rules.drowning import engine
from bot.rules.drowning.dungeon import library
from bot.rules.drowning.play import Ask
from bot.rules.drowning.policy import suggestions
from bot.screens.drowning import illustrations
from bot.screens.layout import Block, Box, Colour, Menu, Picture, Row, Screen, box
from bot.screens.shared.self_test import HEADING
from bot.tables.core.preferences import Preferences
from bot.tables.core.table import Person, TableChange
from bot.tables.drowning import actions, hosting
from bot.tables.drowning.table import DrowningTable

_PACKAGES = ("bot.screens", "cogs", "data")
_AS_EMOJI = "\ufe0f"
_JOINER = "\u200d"
_KEYCAP = "\u20e3"


class Stages(NamedTuple):
    first: Screen
    same_picture: Screen
    new_picture: Screen
    no_picture: Screen


def _table_at_a_pick(user: int) -> DrowningTable:
    person = Person(user, "Self-test")
    table = actions.new_table(channel=0, guild=0)
    change = TableChange(table, 0)
    actions.gather(change, person, Preferences())
    hosting.start(change, person)
    library.deal(table.game, [])
    while (duty := table.awaited[0]).ask is not Ask.PICK:
        answer = suggestions.suggest(table.game, duty)
        actions.move(change, person, partial(engine.answer, key=duty.key, answer=answer))
    return table


def _disabled(row: Row) -> Row:
    return Row(tuple(replace(button, disabled=True) for button in row.buttons))


def _harmless(shown: Box) -> Box:
    """Disable a box's buttons and drop its menus, so that no press reaches the channel's real table."""
    blocks: list[Block] = [
        _disabled(block) if isinstance(block, Row) else block
        for block in shown.blocks
        if not isinstance(block, Menu)
    ]
    return replace(shown, blocks=tuple(blocks))


def stages(user: int) -> Stages:
    """One stage in the four versions that the test shows, from a game in which `user` plays alone."""
    table = _table_at_a_pick(user)
    stage = PRESENTERS.live_message(table)

    def under(caption: str, picture: Picture | None) -> Screen:
        boxes = (box(Colour.WATER, HEADING, caption, picture), *map(_harmless, stage.boxes))
        return Screen(boxes, tuple(map(_disabled, stage.footer)))

    map_so_far = illustrations.dungeon_map(table.game.map)
    return Stages(
        first=under("A stage, with a picture.", map_so_far),
        same_picture=under("Edited, with the same picture.", map_so_far),
        new_picture=under(
            "Edited, with a new picture.", illustrations.dungeon_map(table.game.map, finished=True)
        ),
        no_picture=under("Edited, with no picture.", None),
    )


def picture() -> Picture:
    return illustrations.dungeon_map(_table_at_a_pick(user=1).game.map)


def _texts(folder: Traversable) -> Iterator[str]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _texts(entry)
        elif entry.name.endswith((".py", ".toml")):
            yield entry.read_text("utf-8")


def _is_emoji(symbol: str) -> bool:
    """Whether a symbol is an emoji: a wide symbol, or one with the emoji variation selector."""
    first = symbol[0]
    return _AS_EMOJI in symbol or (
        unicodedata.category(first) == "So" and unicodedata.east_asian_width(first) == "W"
    )


def _emoji_in(line: str) -> Iterator[str]:
    symbols: list[str] = []
    for char in line:
        if symbols and (char in (_AS_EMOJI, _JOINER, _KEYCAP) or symbols[-1].endswith(_JOINER)):
            symbols[-1] += char
        else:
            symbols.append(char)
    return filter(_is_emoji, symbols)


def every_emoji() -> list[str]:
    """Every emoji in the screens' code and the content, found by reading those files."""
    lines = (line for package in _PACKAGES for text in _texts(files(package)) for line in text.splitlines())
    return sorted({emoji for line in lines if not line.isascii() for emoji in _emoji_in(line)})
