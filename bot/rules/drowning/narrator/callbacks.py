"""What the narrator remembers: a character's enemies, their failures, and whom they replaced.

Each function brings one of those records up to date, and yields the lines that it would justify.
"""

from collections import Counter
from collections.abc import Iterator

from bot.rules.drowning.content.narrator_lines import Cue
from bot.rules.drowning.content.vocabulary import Outcome, Peril, Role
from bot.rules.drowning.narrator import facts
from bot.rules.drowning.narrator.facts import Facts
from bot.rules.drowning.narrator.line_choice import Option, cued
from bot.rules.drowning.state import Attempt, Game, Grave, familiar
from bot.rules.words import Words

_GRUDGE_COUNTS = {5: "five", 6: "six", 10: "ten", 11: "eleven", 12: "twelve"}
"""The totals worth a remark. Its lines avoid "cruel", which a sum shows only on a friend's betrayal."""


def _last_grave(game: Game, seat_id: int) -> Grave | None:
    return next((grave for grave in reversed(game.graveyard) if grave.who.seat == seat_id), None)


def grudges(game: Game, attempt: Attempt, known: Facts) -> Iterator[Option]:
    harms = [test.picks[Role.HARM] for test in attempt.tests]
    seated = [(seat.id, seat.name.by) for seat in game.seats]
    cruel = Counter(
        pick.seat for pick in harms if facts.is_cruel(attempt, pick) and (pick.seat, pick.player.by) in seated
    )
    totals = game.seat(attempt.seat).hero.grudges
    for enemy, count in cruel.items():
        before = totals.get(enemy, 0)
        totals[enemy] = before + count
        if totals[enemy] in _GRUDGE_COUNTS and before not in _GRUDGE_COUNTS:
            in_words = Words(text=_GRUDGE_COUNTS[totals[enemy]])
            yield cued(Cue.GRUDGE, known.naming(player=game.seat(enemy).name, count=in_words))


def revenge(game: Game, attempt: Attempt, known: Facts) -> Iterator[Option]:
    """The last test failed on a cruel pick, from a player whose last character this seat killed."""
    if not attempt.tests or attempt.tests[-1].passed:
        return
    pick = attempt.tests[-1].picks[Role.HARM]
    grave = _last_grave(game, pick.seat)
    if grave is None or grave.avenged or grave.blame is None or grave.blame.seat != attempt.seat:
        return
    if facts.is_cruel(attempt, pick) and (friend := facts.friend_behind(game, attempt, pick)):
        grave.avenged = True
        yield cued(Cue.REVENGE, known.naming(friend=friend, dead=familiar(grave.who.name)))


def old_room(game: Game, attempt: Attempt, known: Facts) -> Iterator[Option]:
    """Look back to the room before, if the character failed it."""
    if game.room is None:
        return
    character = game.seat(attempt.seat).hero
    earlier = character.last_failure
    lost = attempt.outcome is Outcome.LOST
    character.last_failure = game.map[-1].title.deep_copy() if lost else None
    if earlier:
        yield cued(Cue.RELAPSED if lost else Cue.REDEEMED, known.naming(earlier=earlier))


def successor(game: Game, attempt: Attempt, known: Facts) -> Iterator[Option]:
    grave = _last_grave(game, attempt.seat)
    if grave and not grave.succeeded and grave.dungeon == game.dungeon:
        grave.succeeded = True
        yield cued(Cue.SUCCESSOR, known.naming(dead=familiar(grave.who.name)))


def same_death(game: Game, attempt: Attempt, known: Facts, peril: Peril) -> Iterator[Option]:
    grave = _last_grave(game, attempt.seat)
    if grave and grave.peril is peril:
        yield cued(Cue.SAME_DEATH, known.naming(dead=familiar(grave.who.name), earlier=grave.place))
