"""Taking back the last move, from the game and from its story."""

from collections.abc import Callable

from bot.rules.model import Model
from bot.rules.refusal import Refusal
from bot.store import journal, snapshots
from bot.tables.core.events import Deleted, Notice, PlayerPost, Undone, Withdrawn
from bot.tables.core.service import Tables
from bot.tables.core.table import Person, T, TableChange, new_token
from bot.tables.shared.seating import require_host

_Staying = Notice | PlayerPost | Deleted
"""What comes with a move, and stays in the journal when the move is undone."""


async def undo(
    tables: Tables, change: TableChange[T], person: Person, name_move: Callable[[T, T, list[Model]], str]
) -> None:
    """`name_move` is given the table before the move, the table now, and the move's events."""
    table = change.table
    require_host(table, person, "undo a move")
    snapshot = await snapshots.previous(tables.db, table.channel)
    if snapshot is None or table.last_move is None:
        raise Refusal(table.NOTHING_TO_UNDO)
    earlier = table.from_json(snapshot)
    told = await _events_of_last_move(tables, earlier, table)
    undone = {number: event for number, event in told.items() if not isinstance(event, _Staying)}
    deed = name_move(earlier, table, list(undone.values()))
    change.events.append(Undone(player=table.name_for(person), mover=table.last_move.mover, deed=deed))
    for number in undone:
        change.rewrite_entry(number, Withdrawn())
    for number, event in told.items():
        if isinstance(event, PlayerPost):
            change.rewrite_entry(number, event.replaced(undone=True))
    table.token = new_token()  # This retires every button that was drawn for the position being left.
    table.preferences = earlier.preferences | table.preferences
    reseated = earlier.users - table.users
    table.holidays |= {user: until for user, until in earlier.holidays.items() if user in reseated}
    table.barred = earlier.barred
    table.forbid_undo()
    names = {user: table.name_of(user).text for user in table.users}
    table.go_back(change, earlier, list(undone.values()))
    for user in table.users & names.keys():
        if table.name_of(user).text != names[user]:
            table.rename(change, user, names[user])


async def _events_of_last_move(tables: Tables, earlier: T, table: T) -> dict[int, Model]:
    """The move's events, by entry number."""
    rows = await journal.between(tables.db, table.channel, earlier.entries + 1, table.entries)
    return {
        row.seq: tables.codec.read_event(row.event) for row in rows if row.revision == earlier.revision + 1
    }
