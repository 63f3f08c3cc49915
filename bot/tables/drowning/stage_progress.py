"""Which journal entries the stage shows, which of them the last press caused, and which wait for Continue.

The game never waits for the stage. When a press causes more than a phone can show, the stage shows it a
screen at a time, and then the question that has been open all along.
"""

from collections.abc import Sequence

from bot.rules.drowning import events
from bot.rules.drowning.state import Phase
from bot.rules.model import Model
from bot.tables.core.events import PlayerPost, Restored, Undone, Unshelved
from bot.tables.core.table import TableChange
from bot.tables.drowning.events import Added
from bot.tables.drowning.table_state import T, TableState

_MOST_SCENES = 4
_MOST_ENTRIES = 12
_MOST_WRITTEN = 1200
"""With the bot's own text, this many characters of players' lines nearly fill a message."""

_Moment = events.Attempted | events.Engraved | events.Entered | events.Cast | events.Landed
"""What the table must get to see before the channel moves on."""
_Illustrated = events.RoomOpened | events.BickerOpened | events.Engraved | events.Ended
"""These are tall, and leave the stage at once: a picture would be uploaded again with every edit."""
_EndsMessage = _Illustrated | events.Gathered | PlayerPost | Added | Undone | Restored | Unshelved


def newest(table: TableState, count: int) -> list[Model]:
    """The newest entries, which must be pinned."""
    return [event for number, event in table.pinned.items() if number > table.entries - count]


def update(change: TableChange[T]) -> None:
    table = change.table
    stage = table.stage
    entries = [*newest(table, max(table.entries_on_stage, stage.unseen)), *change.events]
    before = table.before_change
    if change.events or not before or before.awaited_keys != {duty.key for duty in table.awaited}:
        is_watched = table.pressed_on == "stage" or (table.pressed_on and table.game.phase is Phase.PLAYING)
        stage.unseen = len(change.events) if is_watched and before and before.uses_stage else 0
    if table.paused or table.closed or not table.game.is_live or stage.unseen > len(entries):
        stage.unseen = 0
    stage.held = _count_held(entries[len(entries) - stage.unseen :])
    if not table.uses_stage:
        stage.unseen = table.entries_on_stage = 0
        return
    unfinished = entries[len(entries) - table.entries_on_stage - len(change.events) :]
    shown = unfinished[: len(unfinished) - stage.held]
    table.entries_on_stage = len(unfinished) - _count_finished(shown, len(unfinished) - stage.unseen)
    _mark_live(change.events, min(stage.unseen, table.entries_on_stage))


def _mark_live(new: Sequence[Model], shown: int) -> None:
    """Mark the scenes among the last few of a change's events, which the stage will show in full."""
    for event in new[max(0, len(new) - shown) :]:
        if isinstance(event, events.Attempted):
            event.live = True


def _count_held(unseen: Sequence[Model]) -> int:
    """Count the entries from the first tall one that would push an unseen moment off the screen."""
    follows_moment = False
    for at, event in enumerate(unseen):
        if follows_moment and isinstance(event, _Illustrated):
            return len(unseen) - at
        follows_moment = follows_moment or isinstance(event, _Moment)
    return 0


def _written_length(scene: events.Attempted) -> int:
    picks = (pick for test in scene.attempt.tests for pick in test.picks.values())
    return sum(len(pick.line.text) for pick in picks if pick.line)


def _count_finished(shown: Sequence[Model], seen: int) -> int:
    """Count the oldest entries that leave the stage. Scenes share its message until that is full."""
    ended = max((at + 1 for at, event in enumerate(shown) if isinstance(event, _EndsMessage)), default=0)
    scenes = {
        at: event for at, event in enumerate(shown) if at >= ended and isinstance(event, events.Attempted)
    }
    is_crowded = len(shown) - ended > _MOST_ENTRIES
    if (
        not is_crowded
        and len(scenes) <= _MOST_SCENES
        and sum(map(_written_length, scenes.values())) <= _MOST_WRITTEN
    ):
        return ended
    # The newest scene stays if it can, since a level or an epitaph may yet be added to it.
    last_scene = max(scenes, default=0)
    return max(ended, min(seen, last_scene if len(shown) - last_scene <= _MOST_ENTRIES else len(shown)))


def go_on(change: TableChange[T], entry: int) -> None:
    """Note that the table has seen as far as this entry. The time to answer starts again."""
    table = change.table
    if 0 <= table.entries - entry < table.stage.unseen:
        table.stage.unseen = table.entries - entry
        table.clock.reset()
