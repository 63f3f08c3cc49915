"""What the host of a lobby by post is told: that it has enough players, and that it is about to expire."""

from typing import Literal

from bot.rules.model import Model
from bot.tables.core.preferences import Preferences
from bot.tables.drowning.clock import DAY

WARNING_SECONDS = 2 * DAY

News = Literal["enough", "expiring"]


class LobbyPing(Model):
    news: News
    host: int
    """A seat, so that no user id is left behind when its player is forgotten."""
    revision: int


class LobbyPings(Model):
    shown: LobbyPing | None = None
    """It stays in the channel for as long as it is true."""
    told_of_enough: bool = False
    """Whether the host has been told since the lobby last had too few."""
    next_news_at: float = 0
    """So that someone who keeps leaving and joining pings the host only once a day."""

    def update(
        self,
        host: int,
        preferences: Preferences,
        revision: int,
        *,
        has_enough: bool,
        expiry: float,
        now: float,
    ) -> float | None:
        """Put up or take down the ping. Return when to look again, if anything is still to be told."""
        warn_at = expiry - WARNING_SECONDS
        news: News | None = "expiring" if now >= warn_at else "enough" if has_enough else None
        if self.shown and (self.shown.news, self.shown.host) != (news, host):
            self.shown = None
        if not has_enough:
            self.told_of_enough = False
        next_look = warn_at if now < warn_at else None
        if news is None or self.shown or (news == "enough" and self.told_of_enough):
            return next_look
        due = preferences.after_quiet_hours(max(now, self.next_news_at) if news == "enough" else now)
        if due > now:
            return due
        self.shown = LobbyPing(news=news, host=host, revision=revision)
        self.told_of_enough = has_enough
        if news == "enough":
            self.next_news_at = now + DAY
        return next_look
