"""A game night's tables: how many there are, how each is doing, and who wins across them."""

import math
from collections.abc import Sequence

from bot.rules.drowning.content.vocabulary import Length
from bot.rules.drowning.dungeon import game_length, standings
from bot.rules.drowning.state import Game, Grave, Standing
from bot.rules.model import Model

FEWEST_TO_SPLIT = 7
_LARGEST_TABLE = 5
USUAL_TABLE = 4
_LEAST_SHARE_OF_PLAY = 1 / 3
"""Of the most rooms that anyone played. Someone who played fewer had little chance to die."""


class Score(Model):
    """How one table's dungeon stands."""

    rooms: int = 0
    standings: list[Standing] = []
    rooms_played: dict[int, float] = {}
    """By seat. It is less than `rooms` for someone who came late."""
    graves: list[Grave] = []


class Results(Model):
    ranking: list[Standing]
    """Those who could have been champion, best first."""
    best_death: Grave | None

    @property
    def champion(self) -> Standing | None:
        return self.ranking[0] if self.ranking else None

    @property
    def brings_snacks(self) -> Standing | None:
        """The last of the people in the ranking, if at least two are in it."""
        people = [each for each in self.ranking if not each.bot]
        return people[-1] if len(people) > 1 else None


def table_sizes(people: int) -> list[int]:
    """One table for up to six. For more, the fewest tables of three to five, as equal as they can be."""
    tables = math.ceil(people / _LARGEST_TABLE) if people >= FEWEST_TO_SPLIT else 1
    each, extra = divmod(people, tables)
    return [each + 1] * extra + [each] * (tables - extra)


def shared_minutes(length: Length) -> int:
    """How long each of several tables is to play, whatever its size."""
    return game_length.minutes(game_length.cards_for(length, USUAL_TABLE, USUAL_TABLE), USUAL_TABLE)


def score(game: Game) -> Score:
    rooms = len(game.map)
    missed = {seat.id: max(0, seat.since - 1) / max(1, game.challenges) for seat in game.seats}
    return Score(
        rooms=rooms,
        standings=standings.at_table(game),
        rooms_played={seat: rooms * (1 - share) for seat, share in missed.items()},
        graves=[grave for grave in game.graveyard if grave.dungeon == game.dungeon],
    )


def _merit(grave: Grave) -> tuple[bool, bool, int, bool]:
    """A person's character beats a bot seat's. Then come a written epitaph, the level, and a culprit."""
    return bool(grave.who.player.by), bool(grave.epitaph.by), grave.level, grave.blame is not None


def results(scores: Sequence[Score]) -> Results:
    played = [(each, table.rooms_played.get(each.seat, 0)) for table in scores for each in table.standings]
    least = max((rooms for _, rooms in played), default=0) * _LEAST_SHARE_OF_PLAY
    return Results(
        ranking=standings.contenders([each for each, rooms in played if rooms and rooms >= least]),
        best_death=max((grave for table in scores for grave in table.graves), key=_merit, default=None),
    )
