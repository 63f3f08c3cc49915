"""What a player does at a table."""

from functools import partial

from bot.rules.drowning.content.vocabulary import Pace, Trait
from bot.rules.drowning.events import Gathered
from bot.rules.drowning.play import Answer, Ask, Duty, Move
from bot.rules.drowning.policy import suggestions
from bot.rules.drowning.state import Game, Seat
from bot.rules.refusal import NotAllowed, Refusal, Stale
from bot.store.journal import Progress
from bot.tables.core.events import Notice
from bot.tables.core.invitations import Invitation
from bot.tables.core.preferences import Preferences
from bot.tables.core.table import Person, TableChange
from bot.tables.drowning import stage_progress
from bot.tables.drowning.paces import pace_of
from bot.tables.drowning.table import DrowningTable
from bot.tables.drowning.table_state import new_salt
from bot.tables.shared import admission, seating

SUGGESTED = "suggested"
"""A choice that stands for the suggestion, on a button for players whose suggestions differ."""

_PRIVATE_TASKS = (Ask.CHARACTER, Ask.HAND, Ask.POSTIT)
_OPEN_FORM_SECONDS = 15 * 60
_NOT_YOURS = "That is not yours to answer."


def new_table(
    channel: int,
    guild: int,
    *,
    pace: Pace = Pace.LIVE,
    cards: int | None = None,
    setting: str = "dungeon",
    hostile: bool = True,
) -> DrowningTable:
    game = Game(salt=new_salt(), pace=pace, setting=setting, hostile=hostile)
    game.cards = cards or pace_of(game).cards
    game.length = None if cards else pace_of(game).length
    return DrowningTable(channel=channel, guild=guild, game=game)


def gather(change: TableChange[DrowningTable], host: Person, preferences: Preferences) -> None:
    change.table.founder = host.user
    change.events.append(Gathered(setting=change.table.game.setting, dungeon=1))
    join(change, host, preferences)
    change.table.forbid_undo()


def seat_of(table: DrowningTable, person: Person) -> Seat:
    seat = table.game.seat_of(person.user)
    if seat is None:
        raise NotAllowed("You have no seat at this table.")
    return seat


def note_look(change: TableChange[DrowningTable], person: Person) -> None:
    """Note that someone has done something that is no move. Their holiday and their deadline stand."""
    if change.table.paused == "host":
        raise Refusal("The table is paused. The host or a moderator can resume it.")
    change.events += change.table.note_activity(person, change.now)


def mark_present(change: TableChange[DrowningTable], person: Person) -> None:
    """Note that someone is playing. That ends their holiday, their wait, and a pause that absence caused."""
    table = change.table
    note_look(change, person)
    change.events += table.end_holiday(person.user, change.now)
    if seat := table.game.seat_of(person.user):
        table.clock.note_move(seat.id, change.now)
    if table.paused:
        change.events += table.resume(table.name_for(person), change.now)


def join(change: TableChange[DrowningTable], person: Person, preferences: Preferences) -> Invitation | None:
    """Take a seat, or ask for one. Return the request if there is one."""
    request = admission.join_or_ask(change, person, preferences)
    if request is None:
        change.table.clock.note_move(seat_of(change.table, person).id, change.now)
    return request


def _mark_read_if_live(change: TableChange[DrowningTable], seat: Seat) -> None:
    table = change.table
    if table.game.is_live and not seat.away:
        table.recaps.mark_read(seat, table.entries + len(change.events))


def move(change: TableChange[DrowningTable], person: Person, move: Move) -> None:
    """Make a move in the game, other than answering a duty."""
    seat = seat_of(change.table, person)
    mark_present(change, person)
    change.events += change.table.apply(lambda play: move(play, seat), seat.name)
    change.table.clock.writing_until.pop(seat.id, None)
    change.table.panels.forms_on_stage.pop(seat.id, None)
    _mark_read_if_live(change, seat)


def change_privately(change: TableChange[DrowningTable], person: Person, move: Move) -> None:
    """Change a hand, standing orders or a character in the making. That is no move."""
    seat = seat_of(change.table, person)
    note_look(change, person)
    change.events += change.table.apply_privately(lambda play: move(play, seat))
    _mark_read_if_live(change, seat)


def is_marked_absent(table: DrowningTable, person: Person) -> bool:
    """Whether the stand-in has their seat for a missed turn, so that any press takes it back."""
    return table.is_away(person.user) and person.user not in table.holidays and table.paused != "host"


def _next_pick(table: DrowningTable, person: Person) -> Duty | None:
    return next((duty for duty in table.owed(seat_of(table, person)) if duty.ask is Ask.PICK), None)


def _answer(change: TableChange[DrowningTable], person: Person, key: str, answer: Answer) -> None:
    move(change, person, partial(change.table.answer, key=key, answer=answer))


def react(change: TableChange[DrowningTable], person: Person, trait: Trait, shown: Progress) -> None:
    """Make the pick that is on the stage, unless the message still shows a scene that has ended."""
    table = change.table
    if is_marked_absent(table, person):
        mark_present(change, person)
        change.events.append(Notice(text="🎭 **{}** is back.", names=[table.name_of(person.user)]))
        return
    duty = _next_pick(table, person)
    is_current = shown.cursor == table.entries - table.entries_on_stage or shown.revision == table.revision
    if duty is None or not (table.uses_stage and duty.awaited and is_current):
        raise Stale("You have no trait to pick.")
    table.pressed_on = "stage"
    _answer(change, person, duty.key, Answer(trait))


def switch_reactions(change: TableChange[DrowningTable], person: Person) -> None:
    table = change.table
    seating.require_seat(table, person)
    note_look(change, person)
    table.reactions.shown = not table.reactions.shown


def _is_awaited_in_private(table: DrowningTable, person: Person) -> bool:
    seat = table.game.seat_of(person.user)
    if seat is None or not table.uses_stage:
        return False
    return any(duty.awaited and duty.ask in _PRIVATE_TASKS for duty in table.owed(seat))


def must_note_panel(table: DrowningTable, person: Person, working_ahead: bool | None, pressed: bool) -> bool:
    """Whether `open_panel` would change anything."""
    seat = table.game.seat_of(person.user)
    if seat is None or not table.uses_stage:
        return is_marked_absent(table, person)
    return (
        is_marked_absent(table, person)
        or seat.id in table.panels.forms_on_stage
        or working_ahead not in (None, seat.id in table.panels.working_ahead)
        or (pressed and _is_awaited_in_private(table, person))
    )


def open_panel(
    change: TableChange[DrowningTable],
    person: Person,
    working_ahead: bool | None = None,
    pressed: bool = False,
) -> None:
    """Note that a player is in their panel.

    Looking changes nobody's time. Someone who has `pressed` a button while they are awaited for a private
    task is at work on it, and gets time to write.
    """
    table = change.table
    if is_marked_absent(table, person):
        mark_present(change, person)
    seat = table.game.seat_of(person.user)
    if seat is None or not table.uses_stage:
        return
    table.panels.forms_on_stage.pop(seat.id, None)
    if pressed and _is_awaited_in_private(table, person):
        table.clock.allow_writing(seat.id, change.now)
    if working_ahead is not None:
        others = [each for each in table.panels.working_ahead if each != seat.id]
        table.panels.working_ahead = [*others, seat.id] if working_ahead else others


def open_form(change: TableChange[DrowningTable], person: Person, from_stage: bool) -> None:
    """Give a player time to write, if they are awaited, and keep the message that their form belongs to."""
    table = change.table
    open_panel(change, person)
    if seat := table.game.seat_of(person.user):
        table.clock.allow_writing(seat.id, change.now)
        if from_stage:
            table.panels.forms_on_stage[seat.id] = change.now + _OPEN_FORM_SECONDS


def go_on(change: TableChange[DrowningTable], person: Person, entry: int) -> None:
    """Press Continue, which any player may."""
    seat_of(change.table, person)
    note_look(change, person)
    stage_progress.go_on(change, entry)


def require_awaited(table: DrowningTable, person: Person) -> None:
    if not any(duty.awaited for duty in table.owed(seat_of(table, person))):
        raise NotAllowed(_NOT_YOURS)


def _duties_named(table: DrowningTable, person: Person, key: str) -> list[Duty]:
    """A player's duty with this key, or all of theirs in the group with it."""
    seat = seat_of(table, person)
    named = [duty for duty in (*table.owed(), *table.objections()) if key in (duty.key, duty.group)]
    if not named:
        raise Stale("That has already been settled.")
    own = [duty for duty in named if duty.seat == seat.id]
    if not own:
        raise NotAllowed(_NOT_YOURS)
    return own


def duty_of(table: DrowningTable, person: Person, key: str) -> Duty:
    return _duties_named(table, person, key)[0]


def answer(change: TableChange[DrowningTable], person: Person, key: str, given: Answer) -> None:
    table = change.table
    for duty in _duties_named(table, person, key):
        meant = suggestions.suggest(table.game, duty) if given.choice == SUGGESTED else given
        _answer(change, person, duty.key, meant)


def accept_all(change: TableChange[DrowningTable], person: Person, key: str) -> None:
    """Take the suggestion for every pick that this player owes in the open challenge, and in no later one."""
    table = change.table
    challenge = table.game.challenges
    duty_of(table, person, key)
    while table.game.challenges == challenge and (duty := _next_pick(table, person)):
        _answer(change, person, duty.key, suggestions.suggest(table.game, duty))


def stand_in(change: TableChange[DrowningTable], person: Person, user: int) -> None:
    """Hand a slow player's seat to the stand-in. If that player pressed, mark them present instead."""
    table = change.table
    if not table.is_run_by(person):
        seating.require_seat(table, person)
    if user == person.user:
        mark_present(change, person)
        return
    note_look(change, person)
    seat = table.game.seat_of(user)
    wait = table.clock.waits.get(seat.id) if seat else None
    if seat is None or wait is None:
        raise Stale("Nobody is waiting for them now.")
    if change.now < wait.until:
        raise Refusal(f"Give them a moment. The stand-in can take over <t:{wait.until:.0f}:R>.")
    change.events += table.send_away([seat])
