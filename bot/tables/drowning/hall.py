"""What a table adds to its server's hall, and reading the hall back."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from bot.rules.drowning import ending, events
from bot.rules.drowning.state import Game, Grave, Phase
from bot.rules.words import Model, Words
from bot.store import hall
from bot.store.database import Database, Statement

SHOWN = 5


class Honour(Model):
    kind: Literal["honour"] = "honour"
    player: Words
    hero: events.Survivor | None = None
    grave: Grave | None = None


class Hall(NamedTuple):
    heroes: list[events.Survivor]
    deaths: list[Grave]
    debts: list[tuple[Words, int]]


def _honours(game: Game, told: list[Model]) -> Iterator[tuple[str, str, int, Honour]]:
    ended = any(isinstance(event, events.Ended) for event in told)
    engraved = {event.grave for event in told if isinstance(event, events.Engraved)}
    for grave in game.graveyard:
        if grave.id in engraved or (ended and grave.dungeon == game.dungeon):
            # The best deaths are from the greatest height, and a player's own epitaph is worth two levels.
            score = grave.level + 2 * bool(grave.epitaph.by)
            yield "death", f"{grave.id}", score, Honour(player=grave.who.player, grave=grave)
    if ended:
        for seat, hero in zip(game.party, ending.results(game).survivors, strict=True):
            yield (
                "hero",
                f"{seat.hero.id}",
                100 * hero.level + len(hero.treasure),
                Honour(player=seat.name, hero=hero),
            )
    if game.phase is Phase.OVER and len(ending.players(game)) > 1:
        owing = ending.snacks(game)
        for seat in game.humans:
            yield "snacks", f"{game.dungeon}.{seat.id}", seat in owing, Honour(player=seat.name)


def records(table: str, guild: int, game: Game, told: list[Model]) -> list[Statement]:
    return [
        hall.put(f"{table}/{kind}/{key}", guild, honour.player.by, kind, score, honour.model_dump_json())
        for kind, key, score, honour in _honours(game, told)
        if honour.player.by
    ]


async def read(db: Database, guild: int) -> Hall:
    heroes, deaths = [
        map(Honour.model_validate_json, await hall.best(db, guild, kind, SHOWN)) for kind in ("hero", "death")
    ]
    debts = await hall.totals(db, guild, "snacks", 2 * SHOWN)
    return Hall(
        [honour.hero for honour in heroes if honour.hero],
        [honour.grave for honour in deaths if honour.grave],
        [(Honour.model_validate_json(entry).player, total) for entry, total in debts],
    )
