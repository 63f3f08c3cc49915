"""Reads tables, events and records from the JSON that is stored."""

import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import reduce
from operator import or_
from typing import Any, get_args

from msgspec.json import Decoder

from bot.rules.model import Model, reader_of
from bot.tables.core.events import SharedEvent, Unreadable
from bot.tables.core.table import Table
from bot.tables.core.vacancy import Vacancy

log = logging.getLogger(__name__)


def _one_of(models: Sequence[type[Model]]) -> Decoder[Any]:
    """A reader for any one of these models, which it tells apart by their `kind`."""
    return reader_of(reduce(or_, models))


class Codec:
    def __init__(
        self,
        tables: Sequence[type[Table]],
        events: Sequence[type[Model]],
        records: Mapping[str, Sequence[type[Model]]],
    ) -> None:
        self._table: Decoder[Table] = _one_of([Vacancy, *tables])
        self._event: Decoder[Model] = _one_of([*get_args(SharedEvent), *events])
        self.story_sources = [table.STORY_SOURCE for table in tables if table.STORY_SOURCE]
        self.readers: dict[str, Sequence[Decoder[Any]]] = {
            "tables": [self._table],
            "set_aside": [self._table],
            "journal": [self._event],
            **{sql_table: [reader_of(model) for model in models] for sql_table, models in records.items()},
        }
        """For each SQL table that holds people's words: a reader for each model that a row can be."""

    def read_record(self, sql_table: str, stored: str) -> Model:
        """Read a row as the first of its SQL table's models that fits. Raise `ValueError` if none does."""
        for reader in self.readers[sql_table]:
            with suppress(ValueError):
                record: Model = reader.decode(stored)
                return record
        raise ValueError(f"A row of {sql_table} fits no model")

    def read_table(self, snapshot: str) -> Table:
        """Raise `ValueError` if it is damaged."""
        return self._table.decode(snapshot)

    def read_event(self, text: str) -> Model:
        try:
            return self._event.decode(text)
        except ValueError:
            log.error("A journal entry can't be read")
            return Unreadable()
