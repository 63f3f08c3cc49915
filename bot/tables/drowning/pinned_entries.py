"""Which journal entries a table keeps loaded: the stage's, the posts being answered, and the last results."""

from collections.abc import Mapping

from bot.rules.drowning.challenge import picks
from bot.rules.drowning.state import Game
from bot.rules.model import Model
from bot.tables.drowning import results
from bot.tables.drowning.events import PostedForTest
from bot.tables.drowning.table_state import TableState


def update(table: TableState, new: Mapping[int, Model]) -> None:
    """Pin those of a change's events that screens will need, and let go of any that they no longer do."""
    first_on_stage = table.entries + len(new) - max(table.entries_on_stage, table.stage.unseen) + 1
    entries = {**table.pinned, **new}
    ending = results.newest_in(entries)
    table.pin(
        {
            number: event
            for number, event in entries.items()
            if number >= first_on_stage
            or (ending and number == ending.number)
            or _is_being_answered(table.game, event)
        }
    )


def _is_being_answered(game: Game, event: Model) -> bool:
    """Whether an event is a post for an attempt that is still under way."""
    if not isinstance(event, PostedForTest) or event.occasion.challenge != game.challenges:
        return False
    return any(attempt.seat == event.occasion.subject.seat for attempt in picks.unfinished_attempts(game))
