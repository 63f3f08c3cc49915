"""Tables and events as the text that is stored."""

import logging
from collections.abc import Callable
from typing import Annotated, Any

from pydantic import Field, TypeAdapter
from pydantic_core import from_json

from bot.rules.drowning import events as drowning_rules
from bot.rules.light_d20 import events as light_rules
from bot.rules.words import Model
from bot.tables.base import Closed, Struck, Table, Unreadable
from bot.tables.drowning import events as drowning_table
from bot.tables.drowning.hall import Honour
from bot.tables.drowning.table import DrowningTable
from bot.tables.light_d20 import events as light_table
from bot.tables.light_d20.table import LightTable

log = logging.getLogger(__name__)

UPGRADES: list[Callable[[dict[str, Any]], None]] = []
"""Each turns a snapshot of one format into the next, in place. A new field with a default needs none."""

_TABLE: TypeAdapter[Table] = TypeAdapter(Annotated[DrowningTable | LightTable, Field(discriminator="kind")])
_EVENT: TypeAdapter[Model] = TypeAdapter(
    Annotated[
        Closed
        | Struck
        | drowning_rules.Event
        | drowning_table.Event
        | Honour
        | light_rules.Event
        | light_table.Event,
        Field(discriminator="kind"),
    ]
)


def current_format() -> int:
    return len(UPGRADES) + 1


def read_table(snapshot: str, written_in: int) -> Table:
    if written_in == current_format():
        return _TABLE.validate_json(snapshot)
    if written_in > current_format():
        raise ValueError(f"format {written_in} is newer than this version of the bot")
    data = from_json(snapshot)
    for upgrade in UPGRADES[written_in - 1 :]:
        upgrade(data)
    return _TABLE.validate_python(data)


def read_event(text: str) -> Model:
    try:
        return _EVENT.validate_json(text)
    except ValueError:
        log.error("A journal entry can't be read")
        return Unreadable()
