"""The games that are played at a table. Each is one object, and `GAMES` is the only place that lists it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, get_args

from bot.rules.drowning.state import PostIt
from bot.rules.light_d20.state import FoeTemplate
from bot.rules.model import Model
from bot.rules.words import Words
from bot.screens.drowning.commands import hall_of_fame
from bot.screens.drowning.daily import board, ending
from bot.screens.drowning.presenter import DrowningPresenter
from bot.screens.light_d20.presenter import LightPresenter
from bot.screens.presenter import AnswerKind, Presenter, Presenters
from bot.screens.shared.story import reader
from bot.tables.core.codec import Codec
from bot.tables.core.table import Table
from bot.tables.daily.boards import DayBoard
from bot.tables.daily.results import Result
from bot.tables.drowning import events as drowning_events
from bot.tables.drowning.hall import Hall, Honour
from bot.tables.drowning.table import DrowningTable
from bot.tables.light_d20 import events as light_events
from bot.tables.light_d20.table import LightTable
from bot.tables.nights.night import Night
from cogs import drowning
from cogs.drowning.game_commands import DrowningCommands
from cogs.framework.cog import Cog
from cogs.framework.game_commands import GameCommands
from cogs.framework.services import Services
from cogs.light_d20 import LightCog
from cogs.light_d20.game_commands import LightCommands


@dataclass(frozen=True, slots=True)
class GameDefinition:
    table: type[Table]
    events: tuple[type[Model], ...]
    """What it can write in a journal, besides the events that all games share."""
    presenter: Presenter[Any, Any]
    commands: Callable[[Services], GameCommands]
    """Its part in the commands that work at any table."""
    cogs: tuple[type[Cog], ...]
    """Its own commands and buttons."""
    records: dict[str, type[Model]]
    """The model in each SQL table that keeps players' words outside a game. Erasure reads rows by it."""
    answers: tuple[AnswerKind, ...] = ()
    """Its public answers that quote players outside a table's story."""


GAMES = (
    GameDefinition(
        table=DrowningTable,
        events=get_args(drowning_events.AnyEvent),
        presenter=DrowningPresenter(),
        commands=DrowningCommands,
        cogs=drowning.COGS,
        records={
            "hall": Honour,
            "kept_rooms": PostIt,
            "dives": Words,
            "dive_results": Result,
            "nights": Night,
        },
        answers=(
            AnswerKind("hall", Hall, hall_of_fame.hall),
            AnswerKind("dive", Result, ending.shared),
            AnswerKind("dive-board", DayBoard, board.posted),
        ),
    ),
    GameDefinition(
        table=LightTable,
        events=get_args(light_events.AnyEvent),
        presenter=LightPresenter(),
        commands=LightCommands,
        cogs=(LightCog,),
        records={"saved_foes": FoeTemplate},
    ),
)

PRESENTERS = Presenters(
    {
        kind: game.presenter
        for game in GAMES
        for kind in (game.table, game.table.STORY_SOURCE, *game.events)
        if kind
    }
)
_SHARED_STORIES = [
    AnswerKind(source.KIND, source, lambda shown: reader.shared(PRESENTERS.story(shown)))
    for game in GAMES
    if (source := game.table.STORY_SOURCE)
]
ANSWERS = [*_SHARED_STORIES, *(kind for game in GAMES for kind in game.answers)]
RECORDS = {
    "answers": [kind.model for kind in ANSWERS],
    **{sql_table: [model] for game in GAMES for sql_table, model in game.records.items()},
}
CODEC = Codec([game.table for game in GAMES], [event for game in GAMES for event in game.events], RECORDS)
