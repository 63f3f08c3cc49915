"""`/table undo`: saying what the move that is taken back was."""

from bot.rules.drowning import events
from bot.rules.drowning.state import Phase
from bot.rules.model import Model
from bot.screens.drowning.public import waiting_for
from bot.tables.drowning.table import DrowningTable


def deed(before: DrowningTable, after: DrowningTable, told: list[Model]) -> str:
    """Name the move by who came or went, by its first event, or else by the duty that it answered."""
    if before.users != after.users:
        return "remove a player" if before.users - after.users else "join the table"
    match told:
        case [events.Cast(), *_]:
            return "cast magic"
        case [events.Bickered() | events.Offered(), *_]:
            return "contest the split"
        case [events.LastRoom(), *_]:
            return "make this the last room"
    seat = before.game.seat_of(after.last_move.mover.by or 0) if after.last_move else None
    still_owed = {(duty.seat, duty.key) for duty in after.owed()}
    for duty in before.owed(seat) if seat else ():
        if (duty.seat, duty.key) not in still_owed:
            return waiting_for.deeds([duty.ask])
    return "change the table's options" if after.game.phase is Phase.LOBBY else "change an earlier choice"
