"""The end of a dungeon: awards, disgraces and who brings the snacks."""

from collections import Counter
from collections.abc import Callable, Iterator

from bot.rules.drowning import treasure
from bot.rules.drowning.events import Ended, Snacks, Survivor
from bot.rules.drowning.play import Answer, Ask, Duty, Play
from bot.rules.drowning.state import Game, Grave, Phase, Seat


def advance(play: Play) -> bool:
    game = play.game
    if game.open or game.hauls or game.postits_left:
        return False
    game.phase = Phase.OVER
    play.tell(results(game))
    return True


def graves(game: Game) -> list[Grave]:
    return [grave for grave in game.graveyard if grave.dungeon == game.dungeon]


def deaths(game: Game, seat: Seat) -> int:
    return sum(grave.who.seat == seat.id for grave in graves(game))


def _wealth(seat: Seat) -> int:
    """Not coming out at all ranks below coming out with nothing."""
    return len(seat.character.treasure) if seat.character and seat.character.entered else -1


def _top(seats: list[Seat], score: Callable[[Seat], int]) -> list[Seat]:
    best = max(map(score, seats), default=0)
    return [seat for seat in seats if score(seat) == best]


def results(game: Game) -> Ended:
    humans = game.humans

    def disgraced(score: Callable[[Seat], int]) -> list[str]:
        worst = _top(humans, score)
        return [seat.name for seat in worst] if len(worst) < len(humans) else []

    return Ended(
        setting=game.setting,
        dungeon=game.dungeon,
        survivors=[
            Survivor(
                who=seat.who,
                klass=seat.hero.klass,
                level=seat.hero.level,
                treasure=treasure.names(seat.hero.treasure),
            )
            for seat in game.party
        ],
        graves=graves(game),
        buried=game.buried,
        map=game.map,
        awards={
            "fewest-deaths": [seat.name for seat in _top(humans, lambda seat: -deaths(game, seat))],
            "most-treasure": [seat.name for seat in _top(humans, _wealth) if _wealth(seat) > 0],
            "most-deaths": disgraced(lambda seat: deaths(game, seat)),
            "least-treasure": disgraced(lambda seat: -_wealth(seat)),
        },
    )


def did_worst(game: Game, among: list[Seat]) -> list[Seat]:
    return _top(_top(among, lambda seat: deaths(game, seat)), lambda seat: -_wealth(seat))


def snacks(game: Game) -> list[Seat]:
    """Who brings the snacks as the vote stands. Ties, and no votes at all, go against whoever did worst."""
    votes = Counter(seat.snack_vote for seat in game.humans)
    return did_worst(game, _top(game.humans, lambda seat: votes[seat.id]))


def voting(game: Game) -> list[Seat]:
    """Those who have yet to vote. One person alone has nobody to vote for."""
    return [seat for seat in game.humans if seat.snack_vote is None and len(game.humans) > 1]


def duties(game: Game) -> Iterator[Duty]:
    options = tuple(str(seat.id) for seat in game.humans)
    for seat in voting(game):
        yield Duty(Ask.SNACKS, seat.id, f"v{game.dungeon}.{seat.id}", options, optional=True)


def vote(play: Play, seat: Seat, duty: Duty, answer: Answer) -> None:
    seat.snack_vote = int(answer.choice)
    if not voting(play.game):
        settle_snacks(play)


def settle_snacks(play: Play) -> None:
    play.tell(Snacks(players=[seat.name for seat in snacks(play.game)]))
