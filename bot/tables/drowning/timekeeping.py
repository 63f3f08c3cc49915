"""Sets a table's deadline from what is owed, and acts on whatever has fallen due."""

from functools import partial

from bot.rules.drowning import engine
from bot.rules.drowning.party.seats import FEWEST
from bot.rules.drowning.play import Answer, Duty
from bot.rules.drowning.state import Phase, Seat
from bot.rules.model import Model
from bot.tables.core.events import Closed
from bot.tables.core.preferences import Preferences
from bot.tables.drowning.clock import Alert, Pinged
from bot.tables.drowning.paces import NUDGE_SECONDS, pace_of
from bot.tables.drowning.table_state import TableState

_ROUNDING_SECONDS = 0.002
"""An alert this close to its time is due, since the alarm allows for rounding too."""
_PINGS = (Alert.SLOW, Alert.NEW, Alert.REMINDER)


def expiry(table: TableState) -> float:
    """Until when a lobby waits for Start, a finished game for Play again, and a live game for a press."""
    pace = pace_of(table.game)
    return table.clock.active + (pace.lobby_seconds if table.game.phase is Phase.LOBBY else pace.idle_seconds)


def _preferences(table: TableState, seat: int) -> Preferences:
    return table.preferences_of(table.game.seat(seat).user)


def update_deadline(table: TableState, now: float) -> None:
    phase = table.game.phase
    if phase is not Phase.LOBBY or table.game.is_live:
        table.lobby_pings.shown = None
    if table.closed or table.parked:
        table.deadline = None
    elif phase is Phase.OVER:
        table.clock.waits = {}
        # Only for a final card that waits on Continue. A holiday's end would reopen a finished game's thread.
        table.deadline = table.clock.active + NUDGE_SECONDS if table.stage.held else None
    elif phase is Phase.LOBBY:
        table.deadline = min(filter(None, [expiry(table), _ping_host(table, now), *table.holidays.values()]))
    elif table.paused:
        table.deadline = min(table.holidays.values(), default=None)
    else:
        _time_duties(table, now)
        _ring_alerts(table, now)
        table.deadline = _next_due(table)


def _ping_host(table: TableState, now: float) -> float | None:
    """Keep the host of a lobby by post informed. Return when there may be more to tell."""
    if table.game.is_live or table.game.host is None:
        return None
    return table.lobby_pings.update(
        table.game.host,
        table.preferences_of(table.host_user),
        table.revision,
        has_enough=len(table.game.humans) >= FEWEST,
        expiry=expiry(table),
        now=now + _ROUNDING_SECONDS,
    )


def _next_due(table: TableState) -> float | None:
    return min(filter(None, [table.clock.next_due(table.owed()), *table.holidays.values()]), default=None)


def _time_duties(table: TableState, now: float) -> None:
    """Start timing new duties and newly awaited players, and stop timing those that are done."""
    clock = table.clock
    pace = pace_of(table.game)
    owed = [duty for duty in table.owed() if not duty.ahead]
    keys = {duty.key for duty in owed}
    clock.asked = {key: at for key, at in clock.asked.items() if key in keys}
    for duty in owed:
        if duty.key not in clock.asked:
            clock.asked[duty.key] = pace.time_limit(clock, duty, _preferences(table, duty.seat), now)
    asked = {duty.seat for duty in owed if duty.awaited or duty.default_answer}
    clock.writing_until = {seat: until for seat, until in clock.writing_until.items() if seat in asked}
    clock.waits = {
        seat: clock.waits.get(seat) or pace.new_wait(clock, seat, _preferences(table, seat), now)
        for seat in sorted({duty.seat for duty in table.awaited})
    }


def _ring_alerts(table: TableState, now: float) -> None:
    """Cross off the alerts that are due. Each ping takes the place of its wait's last one."""
    for wait in table.clock.waits.values():
        for alert, at in list(wait.alerts.items()):
            if at <= now + _ROUNDING_SECONDS and alert is not Alert.MISSED:
                del wait.alerts[alert]
                if alert in _PINGS:
                    wait.pinged = Pinged(alert=alert, revision=table.revision)


def postpone(table: TableState, seconds: float) -> None:
    """Put the clock off after an outage, and keep its pings out of quiet hours."""
    table.clock.postpone(seconds)
    for seat, wait in table.clock.waits.items():
        wait.avoid_quiet_hours(_preferences(table, seat))
    if table.deadline and table.clock.waits:
        table.deadline = _next_due(table)


def tick(table: TableState, now: float) -> list[Model]:
    """Expire a lobby, end holidays, give lapsed duties their default answers, and call the stand-in."""
    if table.deadline is None or table.deadline > now:
        return []
    if table.game.phase is Phase.LOBBY and expiry(table) <= now:
        table.closed = True
        return [Closed(why="expired")]
    if table.game.phase is Phase.OVER:
        table.stage.unseen = 0
    events = table.end_finished_holidays(now)
    if table.paused:
        return events
    while duty := _first_lapsed(table, now):
        answer = Answer(duty.default_answer or "")
        events += table.apply(
            partial(engine.answer, seat=table.game.seat(duty.seat), key=duty.key, answer=answer)
        )
    if missing := _take_missing(table, now):
        events += table.send_away(missing)
    return events


def _first_lapsed(table: TableState, now: float) -> Duty | None:
    return next((duty for duty in table.owed() if (at := table.clock.lapses(duty)) and at <= now), None)


def _take_missing(table: TableState, now: float) -> list[Seat]:
    """End the waits by post that are over. Return their players who have had the whole time for a duty."""
    clock = table.clock
    ended = [seat for seat, wait in clock.waits.items() if Alert.MISSED in wait.alerts and wait.until <= now]
    for seat in ended:
        del clock.waits[seat]
    expired = {key for key, at in clock.asked.items() if at <= now}
    late = {duty.seat for duty in table.awaited if duty.key in expired}
    return [seat for seat in table.game.seats if seat.id in ended and seat.id in late]
