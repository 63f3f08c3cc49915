"""What people do at a table, with the checks on who may."""

import secrets
from functools import partial

from bot.rules.drowning import engine, seats
from bot.rules.drowning.events import Gathered
from bot.rules.drowning.play import Answer, Ask, Move
from bot.rules.drowning.state import Game, Phase, Seat
from bot.rules.drowning.terms import Trait
from bot.rules.refusal import Refusal, Stale
from bot.tables.base import Change, Closed, Person
from bot.tables.drowning.events import Paused, Resumed, StoodIn
from bot.tables.drowning.table import DrowningTable

Sitting = Change[DrowningTable]


def new_table(
    channel: int, guild: int, *, cards: int, setting: str, lacks: list[str], hostile: bool = True
) -> DrowningTable:
    game = Game(salt=secrets.token_hex(4), cards=cards, setting=setting, hostile=hostile)
    return DrowningTable(channel=channel, guild=guild, game=game, lacks=lacks)


def gather(change: Sitting, host: Person) -> None:
    change.events.append(Gathered(setting=change.table.game.setting, dungeon=1))
    join(change, host)


def seat_of(table: DrowningTable, person: Person) -> Seat:
    seat = table.game.seat_of(person.user)
    if seat is None:
        raise Stale("You have no seat at this table.")
    return seat


def is_host(table: DrowningTable, person: Person) -> bool:
    seat = table.game.seat_of(person.user)
    return person.moderator or (seat is not None and seat.id == table.game.host)


def require_host(table: DrowningTable, person: Person, deed: str) -> None:
    if not is_host(table, person):
        raise Stale(f"Only the host or a moderator can {deed}.")


def _unpaused(change: Sitting, person: Person) -> None:
    if change.table.paused == "host":
        raise Refusal("The table is paused. The host or a moderator can resume it.")
    if change.table.paused:
        _resume(change, person)


def _resume(change: Sitting, person: Person) -> None:
    seat = change.table.game.seat_of(person.user)
    change.table.paused = None
    change.table.clock.reset(change.now)
    change.events.append(Resumed(by=seat.name if seat else person.name))


def join(change: Sitting, person: Person) -> None:
    if person.user in change.table.barred and not person.moderator:
        raise Refusal("You were removed from this table.")
    _unpaused(change, person)
    change.table.clock.active = change.now
    change.events += change.table.apply(partial(seats.join, user=person.user, name=person.name))


def move(change: Sitting, person: Person, move: Move) -> None:
    """Make a move in the game. Like any press, it takes the seat back from the stand-in."""
    table = change.table
    seat = seat_of(table, person)
    _unpaused(change, person)
    seat.away = False
    table.clock.touch(seat.id, change.now)
    change.events += table.apply(lambda play: move(play, seat))


def absent(table: DrowningTable, person: Person) -> bool:
    """Whether just looking in would change something, by way of `come_back`."""
    seat = table.game.seat_of(person.user)
    return seat is not None and table.paused != "host" and (seat.away or table.paused is not None)


def come_back(change: Sitting, person: Person) -> None:
    move(change, person, lambda *_: None)


def tap(change: Sitting, person: Person, trait: Trait, shown: int) -> None:
    """Make the one pick that the room card names for this player, unless it still shows an earlier room."""
    owed = change.table.owed(seat_of(change.table, person))
    duty = next((duty for duty in owed if duty.ask is Ask.PICK), None)
    if duty is None or not change.table.reactions or shown < change.table.opened_in[1]:
        raise Stale("You have no trait to pick.")
    move(change, person, partial(engine.answer, key=duty.key, answer=Answer(trait)))


def start(change: Sitting, person: Person) -> None:
    require_host(change.table, person, "start the game")
    _unpaused(change, person)
    change.table.clock.reset(change.now)
    change.events += change.table.apply(seats.start)


def allow_hostile(change: Sitting, person: Person, allowed: bool) -> None:
    require_host(change.table, person, "switch hostile magic on or off")
    change.events += change.table.apply(partial(seats.allow_hostile, allowed=allowed))


def stand_in(change: Sitting, person: Person, user: int) -> None:
    table = change.table
    seat = table.game.seat_of(user)
    wait = table.clock.waits.get(seat.id) if seat else None
    if seat is None or wait is None:
        raise Stale("Nobody is waiting for them now.")
    if change.now < wait.until:
        raise Refusal(f"Give them a moment. The stand-in can take over <t:{wait.until:.0f}:R>.")
    if all(human.away or human is seat for human in table.game.humans):
        table.paused = "idle"
        change.events.append(Paused(by=None))
        return
    seat.away = True
    change.events += [StoodIn(player=seat.name), *table.apply(lambda _: None)]


def pause(change: Sitting, person: Person) -> None:
    """Pause the table, or resume it if it is paused."""
    table = change.table
    require_host(table, person, "pause or resume the table")
    if table.paused == "host":
        _resume(change, person)
    elif table.game.phase is not Phase.PLAYING:
        raise Refusal("There is no game in progress to pause.")
    else:
        table.paused = "host"
        change.events.append(Paused(by=person.name))


def resume(change: Sitting, person: Person) -> None:
    if change.table.paused != "host":
        raise Stale("The table is not paused.")
    pause(change, person)


def _unseat(change: Sitting, seat: Seat, kicked: bool) -> None:
    table = change.table
    if len(table.game.humans) == 1:
        change.close(Closed(why="empty"))
        return
    change.events += table.apply(partial(seats.leave, seat=seat, kicked=kicked))


def leave(change: Sitting, person: Person) -> None:
    _unseat(change, seat_of(change.table, person), kicked=False)


def kick(change: Sitting, person: Person, user: int) -> None:
    require_host(change.table, person, "remove a player")
    seat = change.table.game.seat_of(user)
    if seat is None:
        raise Refusal("They have no seat at this table.")
    if user == person.user:
        raise Refusal("To give up your own seat, use `/table leave`.")
    change.table.barred.append(user)
    _unseat(change, seat, kicked=True)


def end(change: Sitting, person: Person) -> None:
    require_host(change.table, person, "end the table")
    change.close(Closed(why="ended", by=person.name))
