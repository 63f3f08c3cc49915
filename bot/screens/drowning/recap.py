"""Five lines on what a player has missed."""

from bot.rules.drowning import events
from bot.rules.drowning.terms import Outcome
from bot.rules.words import Model
from bot.screens.present import Post, tell
from bot.screens.text import lines, plain
from bot.tables.drowning.events import Said, StoodIn, Undone
from bot.text import clip

LINES = 5


def _weight(event: Model, seat: int) -> int:
    """How much an event matters to this seat. Nothing, for what is not worth a line."""
    match event:
        case events.Attempted(attempt=attempt):
            return 2 + 4 * (attempt.seat == seat) + 3 * (attempt.outcome is Outcome.DIED)
        case events.Cast():
            return 3 + 3 * any(each.who.seat == seat for each in event.touched)
        case events.Shared():
            return 3 + 2 * any(share.who.seat == seat for share in event.shares)
        case events.Ended() | events.LastRoom() | Undone():
            return 7
        case events.RoomOpened() | events.Bickered() | events.Left() | events.Joined() | Said():
            return 4
        case events.TreasureLost() | events.Engraved() | StoodIn():
            return 2
    return 0


def _line(event: Model) -> str:
    if isinstance(event, events.RoomOpened):
        return f"🚪 Room {event.number}: {plain(event.postit.title)}"
    told = tell(event)
    text = next((told.box if isinstance(told, Post) else told.boxes[0]).texts)
    first, *rest = text.split("\n")
    return (
        f"{first} {clip(rest[0].removeprefix('> '), 120)}" if isinstance(event, Said) else first.lstrip("# ")
    )


def recap(missed: list[Model], seat: int) -> str:
    ranked = sorted((weight, at) for at, event in enumerate(missed) if (weight := _weight(event, seat)))
    told = [f"- {_line(missed[at])}" for at in sorted(at for _, at in ranked[-LINES:])]
    return lines("**Since your last move**", *told) if told else ""
