"""Seating a game night's guests.

The plan is saved first, and each later step can be repeated, so a crash at any point seats nobody twice.
"""

import random
from contextlib import suppress
from typing import NamedTuple

from bot.rules.drowning.dungeon import game_length, night_results
from bot.rules.drowning.party import seats
from bot.rules.refusal import Refusal
from bot.tables.core.service import Tables
from bot.tables.core.table import Person, TableChange
from bot.tables.drowning import actions, hosting
from bot.tables.drowning.table import DrowningTable
from bot.tables.nights import scoring, signing_up
from bot.tables.nights.night import CallKind, Guest, Night, NightChange, NightPhase, NightTable
from bot.tables.shared import admission, player_settings


class _Opening(NamedTuple):
    """A table with a free seat."""

    people: int
    number: int
    table: DrowningTable | None
    """None if it has yet to be opened."""


def has_choice_of_tables(night: Night) -> bool:
    """Whether those who are here could sit at one table or at two."""
    return night.has_threads and night_results.FEWEST_TO_SPLIT <= len(night.present) <= seats.MOST


def _plan_table(night: Night, guests: list[Guest], channel: int | None = None) -> None:
    number = max((each.number for each in night.tables), default=0) + 1
    night.tables.append(NightTable(number=number, channel=channel))
    for guest in guests:
        guest.table = number


def plan_tables(night: Night, at_one_table: bool) -> None:
    """Share out those who are here at random. Without threads, the first to have signed up get the seats."""
    present = night.present
    sizes = night_results.table_sizes(len(present))
    if len(sizes) == 1 or not night.has_threads or (at_one_table and has_choice_of_tables(night)):
        _plan_table(night, present[: seats.MOST], night.channel)
        return
    random.Random(night.id).shuffle(present)
    for size in sizes:
        _plan_table(night, present[:size])
        del present[:size]


def next_to_open(night: Night) -> NightTable | None:
    if night.phase is not NightPhase.PLAYING:
        return None
    return next((planned for planned in night.tables if not planned.is_open), None)


async def _sit_down(tables: Tables, change: TableChange[DrowningTable], guest: Guest) -> None:
    person = Person(guest.user, guest.name.text)
    preferences = await player_settings.preferences_of(tables, guest.user)
    # They have just said that they are here, so no holiday applies.
    preferences = preferences.replaced(away_until=None)
    if change.table.users:
        admission.admit(change, person, preferences)
    else:
        actions.gather(change, person, preferences)


def _cards_to_deal(night: Night, planned: NightTable, now: float) -> int | None:
    """The host's number or, among several tables, enough to finish with the rest. Else the length decides."""
    if night.options.cards or len(night.tables) == 1:
        return night.options.cards
    minutes_left = night_results.shared_minutes(night.options.length) - (now - night.phase_began) / 60
    return game_length.cards_lasting(minutes_left, len(night.guests_at(planned)))


async def _open(tables: Tables, night: Night, planned: NightTable, channel: int) -> None:
    """Open a table, seat its guests and start its game, all in one commit."""
    options = night.options
    cards = _cards_to_deal(night, planned, tables.now())
    table = actions.new_table(
        channel, night.guild, cards=cards, setting=options.setting, hostile=options.hostile
    )
    table.id = night.table_id(planned)
    table.night = night.id
    table.game.length = None if cards else options.length
    table.reactions.shown = options.reactions
    table.known_names.struck = night.known_names.struck
    guests = sorted(night.guests_at(planned), key=lambda guest: guest.user not in (night.host, night.starter))
    if not guests:
        raise Refusal("Nobody is left to sit there.")
    host = Person(guests[0].user, guests[0].name.text)
    async with tables.open(table, host) as change:
        for guest in guests:
            await _sit_down(tables, change, guest)
        hosting.start(change, host)
        table.forbid_undo()


async def open_next_table(tables: Tables, change: NightChange) -> None:
    """Open the next planned table in its channel, unless a run that crashed did.

    If the night's own channel turns out to be taken, the table is left to wait for a thread.
    """
    night = change.night
    planned = next_to_open(night)
    if planned is None or planned.channel is None:
        return
    try:
        if not await scoring.find_table(tables, night, planned):
            await _open(tables, night, planned, planned.channel)
    except Refusal:
        if planned.channel == night.channel and night.has_threads:
            planned.channel = None
        else:
            await _give_up_table(tables, change, planned)
    else:
        planned.is_open = True
        _call_once_all_are_open(night)


def ask_for_thread(night: Night) -> None:
    if planned := next_to_open(night):
        planned.thread_was_asked_for = True


def place_next_table(night: Night, thread: int | None) -> None:
    """Give the next planned table its thread or, if Discord has refused one, the night's own channel."""
    night.has_threads = thread is not None
    if planned := next_to_open(night):
        planned.channel = thread or night.channel


def _call_once_all_are_open(night: Night) -> None:
    """Call the guests to their tables. A new message would bury a stage in the night's own channel."""
    if next_to_open(night) or (night.call and night.call.kind is CallKind.SEATED):
        return
    if any(planned.channel != night.channel for planned in night.tables):
        night.call_guests(CallKind.SEATED)
    elif night.call:
        night.call.kind = CallKind.SEATED


async def _give_up_table(tables: Tables, change: NightChange, planned: NightTable) -> None:
    """Drop a planned table for which there is no channel. Its guests take any seats that are free."""
    night = change.night
    night.has_threads = False
    night.tables.remove(planned)
    for guest in night.guests_at(planned):
        guest.table = None
        with suppress(Refusal):
            await _seat_latecomer(tables, change, guest)
    if night.tables:
        _call_once_all_are_open(night)
    else:
        change.enter(NightPhase.DUE, CallKind.NO_PLACE)


async def arrive(tables: Tables, change: NightChange, person: Person) -> None:
    """Mark someone as here, and seat them if play has begun."""
    guest = signing_up.arrive(change, person)
    if change.night.phase is NightPhase.PLAYING:
        await _seat_latecomer(tables, change, guest)


async def _seat_latecomer(tables: Tables, change: NightChange, guest: Guest) -> None:
    """Seat a guest at the smallest table that can take them. If all are full, plan another."""
    night = change.night
    if guest.table:
        return
    with_room: list[_Opening] = []
    for planned in night.tables:
        table = await scoring.find_table(tables, night, planned)
        if table and guest.user in table.users:  # They sat down just before a crash, or by `/table join`.
            guest.table = planned.number
            return
        people = len(table.users if table else night.guests_at(planned))
        if not planned.is_finished and (len(table.game.seats) if table else people) < seats.MOST:
            with_room.append(_Opening(people, planned.number, table))
    for opening in sorted(with_room):
        if opening.table is None or await _try_to_sit(tables, opening.table, guest):
            guest.table = opening.number
            return
    if with_room:
        raise Refusal("The tables are in their last rooms, so it is too late to join one.")
    if not night.has_threads:
        raise Refusal("There is no free seat, and I can't make a thread for another table.")
    _plan_table(night, [guest])


async def _try_to_sit(tables: Tables, table: DrowningTable, guest: Guest) -> bool:
    try:
        async with tables.change(table.channel, DrowningTable, table.token) as change:
            await _sit_down(tables, change, guest)
    except Refusal:
        return False
    return True
