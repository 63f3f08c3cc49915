"""Replacing people's words in tables, journals and records, for both striking and forgetting."""

import json
from collections.abc import AsyncIterator, Collection, Iterable
from typing import Any

from bot.rules.model import Model
from bot.rules.words import Words, all_words
from bot.store import journal
from bot.tables.core.codec import Codec
from bot.tables.core.record_eraser import Replacement
from bot.tables.core.service import Tables
from bot.tables.core.table import T, TableChange
from bot.tables.privacy.damaged_text import DamagedText


def read(codec: Codec, sql_table: str, stored: str) -> Model:
    """Read an SQL table's JSON as its model, or as `DamagedText` if that fails."""
    try:
        return codec.read_record(sql_table, stored)
    except ValueError:
        return DamagedText.search(stored)


def quoted_in(rows: Iterable[str]) -> list[Words]:
    """People's words in stored JSON, each once, for reading only. It is far quicker than making models."""
    found: dict[tuple[str, int], Words] = {}

    def note(fields: dict[str, Any]) -> None:
        if isinstance(by := fields.get("by"), int) and (text := str(fields.get("text")), by) not in found:
            found[text, by] = Words(text=text, by=by)

    decoder = json.JSONDecoder(object_hook=note)
    for stored in dict.fromkeys(rows):
        try:
            decoder.decode(stored)
        except ValueError:
            for words in all_words(DamagedText.search(stored)):
                note(words.field_values())
    return list(found.values())


def in_model(node: object, replacement: Replacement) -> bool:
    """Replace the words under a model in place, and return whether there were any to replace."""
    replaced = False
    for words in all_words(node):
        if words.by and (new := replacement(words)):
            words.text, words.by = new.text, new.by
            replaced = True
    return replaced


def in_stored(codec: Codec, sql_table: str, stored: str, replacement: Replacement) -> str:
    """An SQL table's JSON with its words replaced."""
    record = read(codec, sql_table, stored)
    return record.to_json() if in_model(record, replacement) else stored


def in_table(change: TableChange[T], replacement: Replacement) -> None:
    """Replace words in a table's state, and drop the snapshot that undo would bring them back from."""
    in_model([change.table, change.events], replacement)
    change.table.rewrites += 1
    change.table.forbid_undo()


async def in_journal(
    tables: Tables, channel: int, clues: Collection[str], replacement: Replacement
) -> AsyncIterator[tuple[int, Model]]:
    """The number and the new event of each entry that changes, among those that contain a clue."""
    async for row in journal.containing(tables.db, channel, clues):
        event = read(tables.codec, "journal", row.event)
        if in_model(event, replacement):
            yield row.seq, event
