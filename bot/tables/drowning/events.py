"""What happens at a table that is no part of the rules."""

from typing import Literal

from bot.rules.words import Model


class Awaited(Model):
    user: int
    name: str
    until: float


class Nudged(Model):
    kind: Literal["nudged"] = "nudged"
    players: list[Awaited]


class StoodIn(Model):
    kind: Literal["stood-in"] = "stood-in"
    player: str


class Paused(Model):
    kind: Literal["paused"] = "paused"
    by: str | None
    """None when it paused because everyone was away."""


class Resumed(Model):
    kind: Literal["resumed"] = "resumed"
    by: str


Event = Nudged | StoodIn | Paused | Resumed
