"""A room that is kept while it is in a hand goes into the library only once it is no longer a secret."""

from typing import TypeVar

from bot.rules.drowning.state import PostIt
from bot.store import kept_rooms
from bot.store.database import Statement
from bot.tables.core.table import TableChange
from bot.tables.drowning.table_state import TableState

T = TypeVar("T", bound=TableState)


def is_secret(table: TableState, room: PostIt) -> bool:
    return not table.closed and any(each.id == room.id for seat in table.game.seats for each in seat.hand)


def storing(guild: int, room: PostIt) -> Statement:
    assert room.kept_as and room.author and room.author.by
    return kept_rooms.keep(room.kept_as, guild, room.author.by, room.to_json())


def publish(change: TableChange[T]) -> None:
    table = change.table
    if known := [room for room in table.rooms_to_keep if not is_secret(table, room)]:
        change.statements += [storing(table.guild, room) for room in known]
        table.rooms_to_keep = [room for room in table.rooms_to_keep if is_secret(table, room)]
        table.forbid_undo()
