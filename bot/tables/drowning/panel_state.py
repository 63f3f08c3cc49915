"""What a table remembers for its players' private panels."""

from bot.rules.drowning.state import Seat
from bot.rules.model import Model
from bot.rules.words import Words


class Visit(Model):
    """A player's latest move in their panel, which answered it with a recap as far as this entry."""

    at: float
    entry: int


class Recaps(Model):
    """How much of the story each seat has read."""

    read_up_to: dict[int, int] = {}
    """By seat: the last journal entry that its player needs no recap of."""
    visits: dict[int, Visit] = {}
    """By seat, by post."""
    returning: set[int] = set()
    """The seats that the stand-in has played, and whose players get a recap even in a live game."""

    def mark_read(self, seat: Seat, entry: int) -> None:
        self.read_up_to[seat.id] = max(entry, self.read_up_to.get(seat.id, 0))
        self.returning.discard(seat.id)

    def renumber_entries(self, offset: int) -> None:
        self.read_up_to = {seat: entry + offset for seat, entry in self.read_up_to.items()}
        for visit in self.visits.values():
            visit.entry += offset


class CastLine(Model):
    """The line given to a `/cast` that still has to be aimed."""

    casts: int
    power: str
    line: Words


class OpenPanels(Model):
    working_ahead: list[int] = []
    """The seats that opened their panel themselves, and not just for a secret that the stage asked for."""
    cast_lines: dict[int, CastLine] = {}
    """By user."""
    forms_on_stage: dict[int, float] = {}
    """By seat: until when a form that was opened from the stage is taken to be still open."""

    def forget_old_forms(self, now: float) -> None:
        self.forms_on_stage = {seat: until for seat, until in self.forms_on_stage.items() if until > now}

    def cast_line(self, seat: Seat, power: str) -> str:
        kept = self.cast_lines.get(seat.user or 0)
        return kept.line.text if kept and kept.casts == seat.casts and kept.power == power else ""
