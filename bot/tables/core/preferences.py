"""When and how a player wants to be pinged."""

import re
from datetime import datetime, time, timedelta, tzinfo
from typing import NamedTuple

from bot.rules.model import Model
from bot.rules.refusal import Refusal
from bot.tables.core.time_zones import read_zone, tzinfo_of
from bot.text import tidy

MOST_QUIET_HOURS = 16

_TIME = r"(\d{1,2})(?:[:.h]?([0-5]\d)|h)? ?(?:([ap])\.?m\.?)?"
_RANGE = re.compile(rf"(?:from )?{_TIME} ?(?:[−–—-]|to|until|till) ?{_TIME}")


class QuietHours(NamedTuple):
    start: time
    end: time


class QuietPeriod(NamedTuple):
    """One night's quiet hours, as timestamps."""

    start: float
    end: float


class Preferences(Model, omit_defaults=True):
    zone: str | None = None
    quiet: QuietHours | None = None
    mute: bool = False
    direct: bool = False
    direct_refused: bool = False
    """Direct messages were switched off because Discord refused one."""
    away_until: float | None = None
    """The end of their last `/away`, for any table at which they take a seat before then."""

    @property
    def tzinfo(self) -> tzinfo:
        return tzinfo_of(self.zone or "UTC")

    def changed(
        self, zone: str | None, quiet: str | None, mute: bool | None, direct: bool | None
    ) -> "Preferences":
        """A copy with each setting that is not None. `zone` and `quiet` are read from typed text."""
        new = Preferences(
            zone=read_zone(zone) if zone else self.zone,
            quiet=read_quiet(quiet) if quiet else self.quiet,
            mute=self.mute if mute is None else mute,
            direct=self.direct if direct is None else direct,
            direct_refused=self.direct_refused and direct is None,
            away_until=self.away_until,
        )
        if new.quiet and not new.zone:
            raise Refusal("Quiet hours need your time zone too. Give both.")
        return new

    def after_refused_direct_message(self) -> "Preferences":
        return self.replaced(direct=False, direct_refused=True)

    def holiday_at(self, moment: float) -> float | None:
        """The end of the holiday that this moment is in, if it is in one."""
        return self.away_until if self.away_until and self.away_until > moment else None

    def quiet_period_at(self, moment: float) -> QuietPeriod | None:
        """The stretch of quiet hours that this moment is in, if it is in one."""
        if self.quiet is None:
            return None
        today = datetime.fromtimestamp(moment, self.tzinfo).date()
        for first_day in (today - timedelta(days=1), today):
            overnight = self.quiet.end <= self.quiet.start
            last_day = first_day + timedelta(days=1) if overnight else first_day
            start = datetime.combine(first_day, self.quiet.start, self.tzinfo).timestamp()
            end = datetime.combine(last_day, self.quiet.end, self.tzinfo).timestamp()
            if start < moment < end:
                return QuietPeriod(start, end)
        return None

    def after_quiet_hours(self, moment: float) -> float:
        """This moment, or the end of the quiet hours that it is in."""
        period = self.quiet_period_at(moment)
        return period.end if period else moment


def _clock_time(hour: str, minute: str | None, half: str | None) -> time:
    """Make a time of day. `half` is the a of am or the p of pm, or None for the 24-hour clock."""
    if int(hour) > (12 if half else 24):
        raise Refusal(f"There is no hour {hour}{f'{half}m' if half else ''}.")
    hours = int(hour) % (12 if half else 24)
    if half == "p":
        hours += 12
    return time(hours, int(minute or 0))


def _minutes(hours: QuietHours) -> int:
    start, end = hours
    return ((end.hour - start.hour) * 60 + end.minute - start.minute) % (24 * 60)


def _possible_times(hour: str, minute: str | None, half: str | None, other_half: str | None) -> list[time]:
    """The times that one end of a range could mean. Beside an am or a pm, a bare hour could be either."""
    if other_half and not half and 1 <= int(hour) <= 12 and not hour.startswith("0"):
        return [_clock_time(hour, minute, each) for each in "ap"]
    return [_clock_time(hour, minute, half)]


def read_quiet(typed: str) -> QuietHours | None:
    """Read quiet hours from typed text. A range such as `9-11pm` is taken in its shortest sense."""
    text = tidy(typed).casefold().replace("midnight", "12am").replace("noon", "12pm")
    if text in ("off", "none", "no", "never"):
        return None
    found = _RANGE.fullmatch(text)
    if found is None:
        raise Refusal("Give quiet hours like `22-7` or `10:30pm to 7am`, or `off`.")
    starts = _possible_times(found[1], found[2], found[3], other_half=found[6])
    ends = _possible_times(found[4], found[5], found[6], other_half=found[3])
    ranges = [QuietHours(start, end) for start in starts for end in ends]
    hours = min([each for each in ranges if _minutes(each)] or ranges, key=_minutes)
    if not 0 < _minutes(hours) <= MOST_QUIET_HOURS * 60:
        raise Refusal(
            f"That reads as {hours.start:%H:%M} to {hours.end:%H:%M}, and the limit is {MOST_QUIET_HOURS} "
            "hours. Add am and pm, or use the 24-hour clock."
        )
    return hours
