"""Conditions that the referee puts on creatures, and how they run out."""

from collections.abc import Callable, Sequence

from bot.rules import name_matching
from bot.rules.light_d20 import events
from bot.rules.light_d20.combat.wounds import require_alive
from bot.rules.light_d20.play import Play, require_some
from bot.rules.light_d20.state import Creature, Game, Status
from bot.rules.light_d20.vocabulary import MOST_ROUNDS, MOST_STATUSES, in_range, require_room
from bot.rules.refusal import Stale
from bot.rules.words import Words


def add(
    play: Play, creatures: Sequence[Creature], name: Words, rounds: int | None, disabling: bool | None = None
) -> None:
    """Put a condition on a creature. If it already has one of this name, that starts afresh."""
    require_some(creatures)
    if rounds is not None:
        in_range(rounds, 1, MOST_ROUNDS, "Rounds")
    turn = play.game.fight.turn if play.game.fight else None
    for creature in creatures:
        require_alive(creature)
        others = [each for each in creature.statuses if not name_matching.same_name(each.label, name.text)]
        require_room(len(others), MOST_STATUSES, "conditions on a creature")
        status = Status(
            id=play.game.new_id(), name=name.deep_copy(), rounds=rounds, set_on=turn, disabling=disabling
        )
        creature.statuses = [*others, status]
    play.emit(events.StatusSet(on=[each.who for each in creatures], status=name, rounds=rounds))


def _end(play: Play, creature: Creature, status: Status) -> None:
    creature.statuses.remove(status)
    if not creature.defeated:
        play.emit(events.StatusEnded(who=creature.who, status=status.name))


def end(play: Play, key: int) -> None:
    for creature in play.game.creatures:
        for status in creature.statuses:
            if status.id == key:
                _end(play, creature, status)
                return
    raise Stale("That condition has already ended.")


def any_timed(game: Game) -> bool:
    return any(status.rounds for each in game.creatures if not each.defeated for status in each.statuses)


def count_down(play: Play, due: Callable[[Status], bool] = lambda status: True) -> None:
    """Take a round off each timed condition that is due, and end those that run out."""
    for creature in play.game.creatures:
        for status in list(creature.statuses):
            if status.rounds and due(status):
                status.rounds -= 1
                if not status.rounds:
                    _end(play, creature, status)


def end_timed(play: Play, creature: Creature) -> None:
    for status in list(creature.statuses):
        if status.rounds:
            _end(play, creature, status)
