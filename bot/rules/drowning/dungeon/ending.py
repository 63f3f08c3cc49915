"""The end of a dungeon: its champion, awards and disgraces."""

from collections.abc import Callable

from bot.rules.drowning.dungeon import campaign, snacks, standings
from bot.rules.drowning.events import Award, Ended, LastRoom, Survivor
from bot.rules.drowning.loot import treasure
from bot.rules.drowning.play import Play
from bot.rules.drowning.state import Game, Phase, Standing
from bot.rules.refusal import Refusal
from bot.rules.words import Words


def advance(play: Play) -> bool:
    game = play.game
    if game.open_challenge or game.hauls or game.postits_left:
        return False
    game.phase = Phase.OVER
    play.revealed = True
    snacks.give_verdict(play)
    game.ballot = snacks.new_ballot(game, standings.at_table(game))
    campaign.suggest_keepsakes(game)
    play.tell(results(game))
    return True


def make_last(play: Play) -> None:
    """End the dungeon with the newest room. Its hauls and bickers are still settled."""
    game = play.game
    if game.phase is not Phase.PLAYING or not game.map:
        raise Refusal("The party is not in a room.")
    if not game.postits_left:
        raise Refusal("This is already the last room.")
    for seat in game.seats:
        game.deck += [part.card for postit in seat.hand for part in postit.parts.values()]
        seat.hand = []
    game.heading = None
    play.tell(LastRoom(number=len(game.map)))


def _award(ranked: list[Standing], score: Callable[[Standing], int]) -> list[Words]:
    """The people with the highest score, unless every contender has it. Bot seats count, but go unnamed."""
    best = max(map(score, ranked), default=0)
    if all(score(each) == best for each in standings.contenders(ranked)):
        return []
    in_seat_order = sorted(ranked, key=lambda each: each.seat)
    return [each.player for each in in_seat_order if score(each) == best and not each.bot]


def _awards(ranked: list[Standing]) -> dict[Award, list[Words]]:
    return {
        "fewest-deaths": _award(ranked, lambda each: -each.deaths),
        "most-treasure": _award(ranked, lambda each: each.treasure),
        "most-deaths": _award(ranked, lambda each: each.deaths),
        "least-treasure": _award(ranked, lambda each: -each.wealth),
    }


def results(game: Game) -> Ended:
    ranked = standings.at_table(game)
    return Ended(
        setting=game.setting,
        dungeon=game.dungeon,
        survivors=[
            Survivor(
                who=seat.who,
                klass=seat.hero.klass,
                level=seat.hero.level,
                treasure=treasure.names(seat.hero.treasure),
                banked=seat.hero.banked,
            )
            for seat in game.party
        ],
        graves=[grave for grave in game.graveyard if grave.dungeon == game.dungeon],
        buried=game.buried,
        map=list(game.map),
        ballot=game.ballot,
        awards=_awards(ranked),
        standings=ranked,
        champions=[each.player for each in standings.contenders(ranked)[:1]],
    )
