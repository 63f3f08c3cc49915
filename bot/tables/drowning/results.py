"""Keeps a dungeon's results, in the journal and the hall, in step with late epitaphs, votes and applause."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.rules.drowning import events
from bot.rules.drowning.state import Ballot
from bot.rules.model import Model
from bot.store.database import Database
from bot.tables.core.table import TableChange
from bot.tables.drowning import best_line, hall
from bot.tables.drowning.table_state import T, TableState


class Ending(NamedTuple):
    """A dungeon's results, and their number in the journal."""

    number: int
    results: events.Ended


def newest_in(entries: Mapping[int, Model]) -> Ending | None:
    endings = [Ending(number, event) for number, event in entries.items() if isinstance(event, events.Ended)]
    return endings[-1] if endings else None


def of(table: TableState) -> events.Ended | None:
    """The results of the last dungeon to end."""
    ending = newest_in(table.pinned)
    return ending.results if ending else None


async def record(change: TableChange[T], db: Database) -> None:
    """Store what a change adds to the last results, and any new results that it has."""
    table = change.table
    ending = newest_in(table.pinned)
    if ending and (amended := _amended(ending.results, change.events, table.game.ballot)):
        _replace(change, ending.number, amended)
    for event in change.events:
        if isinstance(event, events.Ended):
            event.best_line = await best_line.most_applauded(db, table, change.numbered_events())
            change.statements += hall.results(table, event)
    change.statements += hall.deaths_and_heroes(table, change.events)


def set_best_line(change: TableChange[T], quote: events.Quote | None) -> None:
    if ending := newest_in(change.table.pinned):
        _replace(change, ending.number, ending.results.replaced(best_line=quote))


def _replace(change: TableChange[T], number: int, results: events.Ended) -> None:
    change.rewrite_entry(number, results)
    change.statements += hall.results(change.table, results)
    change.table.forbid_undo()


def _amended(results: events.Ended, told: list[Model], ballot: Ballot | None) -> events.Ended | None:
    """The results with what these events and the ballot add, or None if that is nothing."""
    ballots = [ballot, *(event.ballot for event in told if isinstance(event, events.Snacks))]
    own_ballot = next((each for each in ballots if each and each.dungeon == results.dungeon), results.ballot)
    late = [event for event in told if isinstance(event, events.Engraved | events.Named)]
    if own_ballot == results.ballot and not late:
        return None
    new = results.replaced(ballot=own_ballot).deep_copy()
    for event in late:
        if isinstance(event, events.Engraved):
            _engrave(new, event)
        else:
            _rename(new, event)
    return new if new != results else None


def _engrave(results: events.Ended, event: events.Engraved) -> None:
    for grave in results.graves:
        if grave.id == event.grave:
            grave.epitaph = event.epitaph.deep_copy()


def _rename(results: events.Ended, event: events.Named) -> None:
    for survivor in results.survivors:
        if survivor.who == event.who and event.old in survivor.treasure:
            survivor.treasure[survivor.treasure.index(event.old)] = event.new.deep_copy()
