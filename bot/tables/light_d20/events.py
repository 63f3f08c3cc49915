"""What happens at a Light d20 table that is no part of the rules."""

from typing import Literal

from bot.rules.light_d20.events import Event as RulesEvent
from bot.rules.model import Model
from bot.rules.words import Words


class Opened(Model, kind="d20-opened"):
    referee: Words


class Seating(Model, kind="d20-seating"):
    player: Words
    change: Literal["left", "removed", "referee"]


AnyEvent = RulesEvent | Opened | Seating
