"""Saves, ability tests, sneaking and locks."""

from typing import Literal

from bot.rules.light_d20 import events
from bot.rules.light_d20.play import Play, plus, require_class, require_standing
from bot.rules.light_d20.state import Attempt, Creature, Hero
from bot.rules.light_d20.terms import Class, Stat
from bot.rules.light_d20.wounds import require_alive


def report(play: Play, attempt: Attempt, again: bool = False) -> None:
    game, roller = play.game, play.game.creature(attempt.roller)
    bards = (hero for hero in game.heroes if hero.has_gifts(Class.BARD) and hero is not roller)
    lendable = isinstance(roller, Hero) and attempt.what != "save" and not (attempt.lent or attempt.passed)
    improvable = attempt.blow is not None or not (attempt.passed or attempt.critical)
    play.emit(
        events.Tried(
            who=roller.who,
            attempt=attempt.model_copy(deep=True),
            target=game.creature(attempt.blow.target).who if attempt.blow else None,
            stamp=game.stamp,
            again=again,
            can_spend=roller.has_gifts(Class.BARBARIAN) and attempt.physical and improvable,
            can_lend=lendable and any(bard.standing and bard.magic for bard in bards),
        )
    )


def _check(
    play: Play,
    creature: Creature,
    what: Literal["save", "test", "sneak", "lock"],
    stat: Stat,
    against: int | None,
    level: int = 0,
) -> None:
    bonuses = "" if what == "save" else plus((creature.bonus(stat), stat), (level, "level"))
    roll = play.roll(creature, what, f"1d20{bonuses}")
    attempt = Attempt(
        id=play.game.new_id(), roller=creature.id, what=what, stat=stat, roll=roll, against=against
    )
    play.game.close_attempts(creature)
    play.game.attempts.append(attempt)
    report(play, attempt)


def save(play: Play, creature: Creature, stat: Stat) -> None:
    require_alive(creature)
    _check(play, creature, "save", stat, creature.stat(stat))


def test(play: Play, creature: Creature, stat: Stat, against: int | None = None) -> None:
    require_standing(creature)
    _check(play, creature, "test", stat, against)


def sneak(play: Play, creature: Creature, against: int | None = None, past: Creature | None = None) -> None:
    require_standing(creature)
    if past and against is None:
        against = past.stat(Stat.INTELLIGENCE)
    level = creature.level if isinstance(creature, Hero) and creature.has_gifts(Class.THIEF) else 0
    _check(play, creature, "sneak", Stat.DEXTERITY, against, level)


def pick_lock(play: Play, hero: Hero, against: int | None = None) -> None:
    require_class(hero, Class.THIEF)
    _check(play, hero, "lock", Stat.DEXTERITY, against, hero.level)
