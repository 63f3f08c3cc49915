"""What a table adds to its server's hall, and reading the hall back."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from bot.rules.drowning import events
from bot.rules.drowning.dungeon import ending, standings
from bot.rules.drowning.state import Game, Grave
from bot.rules.model import Model
from bot.rules.words import Words
from bot.store import hall
from bot.store.database import Statement
from bot.tables.core import names
from bot.tables.core.service import Tables
from bot.tables.drowning import player_names
from bot.tables.drowning.table_state import TableState

SHOWN = 5
_LINES_SHOWN = 3
_SOLO_HEROES_SHOWN = 3
_SOLO_DEATHS_SHOWN = 1


class Honour(Model, kind="honour"):
    player: Words
    hero: events.Survivor | None = None
    grave: Grave | None = None
    quote: events.Quote | None = None


class _Entry(NamedTuple):
    kind: Literal["death", "hero", "snacks", "champion"]
    key: str
    score: int
    honour: Honour


class Total(NamedTuple):
    """How often a player has been champion, or has owed the snacks."""

    player: Words
    times: int


class Hall(Model):
    heroes: list[events.Survivor]
    deaths: list[Grave]
    debts: list[Total]
    lines: list[events.Quote] = []
    champions: list[Total] = []
    solo_heroes: list[events.Survivor] = []
    solo_deaths: list[Grave] = []


def _honours(game: Game, told: list[Model]) -> Iterator[_Entry]:
    ended = any(isinstance(event, events.Ended) for event in told)
    engraved = {event.grave for event in told if isinstance(event, events.Engraved)}
    for grave in game.graveyard:
        if grave.id in engraved or (ended and grave.dungeon == game.dungeon):
            # The best deaths are from the greatest height, and a player's own epitaph is worth two levels.
            score = grave.level + (2 if grave.epitaph.by else 0)
            yield _Entry("death", f"{grave.id}", score, Honour(player=grave.who.player, grave=grave))
    if ended:
        for seat, hero in zip(game.party, ending.results(game).survivors, strict=True):
            score = 100 * hero.level + min(99, len(hero.treasure) + hero.banked)
            yield _Entry("hero", f"{seat.hero.id}", score, Honour(player=seat.name, hero=hero))


def _titles_and_debts(ended: events.Ended) -> Iterator[_Entry]:
    """The champion and the snack debts of a dungeon. A solo run has no ballot, and counts for neither."""
    ballot = ended.ballot
    if ballot is None:
        return
    for winner in standings.contenders(ended.standings)[:1]:
        yield _Entry("champion", f"{ended.dungeon}", 1, Honour(player=winner.player))
    for each in ballot.candidates:
        score = 1 if each in ballot.losers else 0
        yield _Entry("snacks", f"{ballot.dungeon}.{each.seat}", score, Honour(player=each.name))


def _key(table: TableState, kind: str, name: object) -> str:
    return f"{table.id}/{kind}/{name}"


def _put(table: TableState, entries: Iterator[_Entry], section: str = "") -> list[Statement]:
    return [
        hall.put(
            _key(table, kind, name),
            table.guild,
            honour.player.by,
            section + kind,
            score,
            honour.to_json(),
        )
        for kind, name, score, honour in entries
        if honour.player.by
    ]


def deaths_and_heroes(table: TableState, told: list[Model]) -> list[Statement]:
    """Store new graves and survivors. Those of someone playing alone are ranked apart from the rest."""
    is_solo = len(standings.players(table.game)) < 2
    return _put(table, _honours(table.game, told), "solo-" if is_solo else "")


def results(table: TableState, ended: events.Ended) -> list[Statement]:
    """Store a dungeon's champion, its snack debts and its best-loved line, in place of any earlier count."""
    counted = _put(table, _titles_and_debts(ended))
    key = _key(table, "line", ended.dungeon)
    quote = ended.best_line
    if quote is None or quote.line.by is None:
        return [*counted, hall.remove(key)]
    entry = Honour(player=quote.player, quote=quote).to_json()
    return [*counted, hall.put(key, table.guild, quote.line.by, "line", quote.applause, entry)]


def withdraw(table: TableState, undone: list[Model]) -> list[Statement]:
    """Take out what these events put in. An ending is never undone, so that can only be an epitaph."""
    engraved = (event for event in undone if isinstance(event, events.Engraved))
    return [hall.remove(_key(table, "death", event.grave)) for event in engraved]


async def read(tables: Tables, guild: int) -> Hall:
    async def best(kind: str, limit: int) -> list[Honour]:
        return [Honour.from_json(entry) for entry in await hall.best(tables.db, guild, kind, limit)]

    async def totals(kind: str, limit: int) -> list[Total]:
        found = await hall.totals(tables.db, guild, kind, limit)
        return [Total(Honour.from_json(entry).player, times) for entry, times in found]

    champions = await totals("champion", SHOWN)
    heroes = await best("hero", SHOWN)
    deaths = await best("death", SHOWN)
    lines = await best("line", _LINES_SHOWN)
    debts = await totals("snacks", 2 * SHOWN)
    solo = await best("solo-hero", _SOLO_HEROES_SHOWN) + await best("solo-death", _SOLO_DEATHS_SHOWN)
    # An honour's own `player` is the one that is kept current, and it comes before any copy of the name.
    honoured = player_names.under([heroes, deaths, lines, solo])
    names.tell_apart([*honoured, *(total.player for total in champions + debts)])
    return Hall(
        champions=champions,
        heroes=[honour.hero for honour in heroes if honour.hero],
        deaths=[honour.grave for honour in deaths if honour.grave],
        lines=[honour.quote for honour in lines if honour.quote and not honour.quote.line.is_erased],
        debts=debts,
        solo_heroes=[honour.hero for honour in solo if honour.hero],
        solo_deaths=[honour.grave for honour in solo if honour.grave],
    )
