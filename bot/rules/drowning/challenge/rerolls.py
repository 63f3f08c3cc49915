"""Re-rolls. It is always the highest die that is rolled again, since no other choice could do better."""

from collections.abc import Iterator
from itertools import islice

from bot.rules.drowning.challenge import picks, wounds
from bot.rules.drowning.content.loader import Hazard, content
from bot.rules.drowning.loot import treasure
from bot.rules.drowning.party import classes
from bot.rules.drowning.play import Play
from bot.rules.drowning.state import Attempt, Game, Reroll, Seat, Step, Test, Treasure
from bot.rules.drowning.state.effects import SpareDie
from bot.rules.words import Words

KEEP = "keep"
WHILE_IT_HELPS = "while-it-helps"
"""Re-roll now, and again for as long as that is the suggestion and costs nothing that could be kept."""
RESISTANCE = "class"
_MOST_TREASURES_LISTED = 20

Source = Treasure | SpareDie | None
"""What gives a re-roll. None stands for an elf's or a dwarfling's resistance to one peril."""


def _unused_treasure(game: Game, attempt: Attempt) -> Iterator[Treasure]:
    challenge = game.challenges
    return (item for item in treasure.carried(game, game.seat(attempt.seat)) if item.used_in != challenge)


def count(game: Game, attempt: Attempt) -> int:
    """How many re-rolls a character holds, including any that `sources` leaves unlisted."""
    unlisted = list(islice(_unused_treasure(game, attempt), _MOST_TREASURES_LISTED, None))
    return len(sources(game, attempt)) + len(unlisted)


def sources(game: Game, attempt: Attempt) -> dict[str, Source]:
    """The re-rolls in a character's hand, those that cost least first.

    Treasures all work alike, so of a huge hoard only the next few are listed.
    """
    character = game.seat(attempt.seat).hero
    found: dict[str, Source] = {}
    peril = content().hazards[attempt.hazard].peril
    if classes.RESISTS.get(character.klass) is peril and not attempt.resisted:
        found[RESISTANCE] = None
    found |= {f"t{item.id}": item for item in islice(_unused_treasure(game, attempt), _MOST_TREASURES_LISTED)}
    spare = sorted(game.effects(character, SpareDie), key=lambda die: die.keeps)
    return found | {f"m{index}-{die.power}": die for index, die in enumerate(spare)}


def is_free(source: Source) -> bool:
    """Whether spending it costs nothing later, because it comes back or expires when the room closes."""
    return not isinstance(source, SpareDie) or not source.keeps


def source_name(seat: Seat, source: Source) -> Words:
    if source is None:
        return Words(text=f"{seat.hero.klass} luck")
    return source.name if isinstance(source, Treasure) else Words(text=content().magic[source.power].name)


def in_play(test: Test) -> list[int]:
    """The dice that a re-roll would change."""
    return test.dice if test.step is Step.ROLLED else test.damage_dice


def _with_dice(test: Test, dice: list[int]) -> Test:
    return test.replaced(dice=dice) if test.step is Step.ROLLED else test.replaced(damage_dice=dice)


def at_best(test: Test, rerolls: int) -> Test:
    """The test as it would lie if that many re-rolls all came up 1."""
    highest_first = sorted(in_play(test), reverse=True)
    return _with_dice(test, [1 if place < rerolls else die for place, die in enumerate(highest_first)])


def at_worst(test: Test) -> Test:
    """The test as it would lie if one re-roll came up 6."""
    return _with_dice(test, [*sorted(in_play(test))[:-1], 6])


def _can_change(test: Test, hazard: Hazard, rerolls: int) -> bool:
    best = at_best(test, rerolls)
    return best.passed != test.passed or wounds.damage(best, hazard) < wounds.damage(test, hazard)


def offered(game: Game, attempt: Attempt) -> tuple[str, ...]:
    """The re-rolls to ask the owner about: none, unless one could change something."""
    test = attempt.test
    if test.step is Step.PICKING or test.kept or not in_play(test):
        return ()
    if test.step is Step.ROLLED and test.passed:
        return ()
    held = tuple(sources(game, attempt))
    return held if held and _can_change(test, wounds.hazard_of(game, attempt), len(held)) else ()


def key(game: Game, attempt: Attempt) -> str:
    test = attempt.test
    return f"r{game.challenges}.{attempt.seat}.{attempt.index}{test.step[0]}{len(test.rerolls)}"


def spend(play: Play, seat: Seat, choice: str, line: Words | None, *, posted: bool = False) -> None:
    game = play.game
    attempt = picks.attempt_of(play.game, seat.id)
    test = attempt.test
    source = sources(game, attempt)[choice]
    if source is None:
        attempt.resisted = True
    elif isinstance(source, Treasure):
        source.used_in = game.challenges
    else:
        seat.hero.effects.remove(source)
    dice = in_play(test)
    old = max(dice)
    [new] = play.roll(1, f"{game.challenges}/reroll/{seat.id}/{attempt.index}/{len(test.rerolls)}")
    dice[dice.index(old)] = new
    test.rerolls.append(
        Reroll(
            source=source_name(seat, source),
            old=old,
            new=new,
            damage=test.step is Step.HURTING,
            by_treasure=isinstance(source, Treasure),
            line=line,
            posted=posted,
        )
    )
