"""Says what is awaited from whom. It is public, so it names no post-it."""

from bot.rules.drowning.play import Ask, Duty
from bot.rules.drowning.state import Game, Phase
from bot.rules.drowning.terms import Role
from bot.screens.drowning import parts
from bot.screens.layout import Button
from bot.screens.text import listed, plain
from bot.tables.drowning.clock import Patience
from bot.tables.drowning.table import DrowningTable

_DEEDS = {
    Ask.START: "start the game",
    Ask.CHARACTER: "make a character",
    Ask.HAND: "look over their post-its",
    Ask.REROLL: "decide on a re-roll",
    Ask.RESCUE: "decide on a Do-Over",
    Ask.GUARD: "give a zombie its orders",
    Ask.SPLIT: "answer the split",
    Ask.CLAIM: "claim the treasure or bow out",
    Ask.PARLEY: "share, raise or bow out",
    Ask.ALLOT: "allot the treasure",
    Ask.RAISE: "raise a trait",
    Ask.LEVEL_UP: "go up a level",
    Ask.LEVEL_DOWN: "give up a trait",
    Ask.DIRECTION: "choose a direction",
    Ask.POSTIT: "choose the next room",
    Ask.EPITAPH: "write an epitaph",
    Ask.NAME: "name a treasure",
    Ask.SNACKS: "vote on snacks",
}
_PICKS = {Role.OWN: "a helpful trait", Role.SECOND: "a second trait", Role.HARM: "a harmful trait"}


def pick_name(game: Game, duty: Duty) -> str:
    return f"{_PICKS[duty.role]} for {plain(game.seat(duty.about).hero.name)}"


def deed(game: Game, duty: Duty) -> str:
    return f"pick {pick_name(game, duty)}" if duty.ask is Ask.PICK else _DEEDS[duty.ask]


def first_each(duties: list[Duty]) -> list[Duty]:
    """The first of each seat's duties."""
    first: dict[int, Duty] = {}
    for duty in duties:
        first.setdefault(duty.seat, duty)
    return list(first.values())


def waits_for(game: Game, duties: list[Duty]) -> str:
    return listed(f"{plain(game.seat(duty.seat).name)} to {deed(game, duty)}" for duty in first_each(duties))


def sentence(table: DrowningTable) -> str:
    if table.paused == "host":
        return "The table waits for the host or a moderator to resume it."
    if table.game.phase is Phase.OVER:
        return "The game is over, and any of its players can press Play again."
    return f"Waiting for {waits_for(table.game, [duty for duty in table.owed() if not duty.optional])}."


def stand_ins(table: DrowningTable, but: int | None = None) -> list[Button]:
    overdue = (
        table.game.seat(at) for at, wait in table.clock.waits.items() if wait.patience is Patience.OVERDUE
    )
    return [parts.stand_in_button(seat.user, seat.name) for seat in overdue if seat.user and seat.id != but]
