"""Making a character, and how one rests, learns and gains levels."""

from collections.abc import Sequence

from bot.rules.light_d20 import entries, events, turns, wounds
from bot.rules.light_d20.play import Play, require_peace
from bot.rules.light_d20.state import Hero
from bot.rules.light_d20.terms import (
    CALLINGS,
    ELEMENTS,
    LADDER,
    MOST_HEROES,
    MOST_LEVEL,
    MOST_STAT,
    MOST_WEALTH,
    Class,
    Condition,
    Stat,
    within,
)
from bot.rules.refusal import Refusal
from bot.rules.words import Words
from bot.text import tidy


def create(play: Play, name: Words, klass: Class) -> Hero:
    entries.require_room(len(play.game.heroes), MOST_HEROES, "characters at a table")
    hero = Hero(id=play.game.new_id(), name=name, klass=klass, stats={}, health=0, full_health=0)
    rolls = {stat: play.roll(hero, "stats", "3d6") for stat in Stat}
    hero.stats = {stat: roll.total for stat, roll in rolls.items()}
    hero.health = hero.full_health = hero.stat(Stat.STRENGTH)
    hero.magic, hero.healing = hero.daily_magic, hero.daily_healing
    play.game.heroes.append(hero)
    play.emit(
        events.Created(who=hero.who, klass=klass, stats=rolls, bonuses={s: hero.bonus(s) for s in Stat})
    )
    turns.enter(play, [hero])
    return hero


def _tree(hero: Hero) -> dict[str, tuple[str, ...]]:
    return {Class.BARD: LADDER, Class.WIZARD: ELEMENTS}.get(hero.klass, {})


def learnable(hero: Hero) -> list[str]:
    """The steps or elements on offer. There is one to choose for each level."""
    known = set(hero.lore)
    ready = [lore for lore, needs in _tree(hero).items() if lore not in known and known >= set(needs)]
    return ready if len(known) < hero.level else []


def learn(play: Play, hero: Hero, typed: str) -> None:
    wounds.require_alive(hero)
    if not _tree(hero):
        raise Refusal("Only bards and wizards learn magic.")
    if not (ready := learnable(hero)):
        raise Refusal("There is nothing more to learn at this level.")
    lore = next((each for each in ready if each.casefold() == tidy(typed).casefold()), None)
    if lore is None:
        raise Refusal(f"What you can learn now: {', '.join(ready)}.")
    hero.lore.append(lore)
    play.emit(events.Learned(who=hero.who, lore=lore))


def living(play: Play, only: Hero | None) -> Sequence[Hero]:
    heroes = [hero for hero in ([only] if only else play.game.heroes) if hero.condition is not Condition.DEAD]
    if not heroes:
        raise Refusal("That needs a living character.")
    return heroes


def award(play: Play, only: Hero | None, experience: int = 0, money: int = 0, level: bool = False) -> None:
    """The text has no table of experience, so a level is something that the referee grants."""
    heroes = living(play, only)
    if not (experience or money or level):
        raise Refusal("Give some experience, some money or a level.")
    for hero in heroes:
        within(hero.experience + experience, 0, MOST_WEALTH, "A character's experience")
        within(hero.money + money, 0, MOST_WEALTH, "A character's money")
        within(hero.level + hero.levels_due + level, 1, MOST_LEVEL if level else 2 * MOST_LEVEL, "A level")
    for hero in heroes:
        hero.experience += experience
        hero.money += money
        hero.levels_due += level
    play.emit(events.Awarded(to=[h.who for h in heroes], experience=experience, money=money, level=level))


def level_up(play: Play, hero: Hero, stat: Stat) -> None:
    wounds.require_alive(hero)
    if not hero.levels_due:
        raise Refusal("No level is due. The referee grants them, with `/light-d20 referee award`.")
    level = within(hero.level + 1, 1, MOST_LEVEL, "A level")
    calling, before, healing = CALLINGS[hero.klass], hero.stat(stat), hero.daily_healing
    die = play.roll(hero, "level", "1d20").total
    with wounds.watching(play, hero):
        hero.level, hero.levels_due = level, hero.levels_due - 1
        hero.stats[stat] = min(MOST_STAT, before + (2 if die > before else 1))
        hero.health += calling.health
        hero.full_health += calling.health
        hero.magic += calling.magic
        hero.healing += hero.daily_healing - healing
        play.emit(
            events.Levelled(
                who=hero.who,
                level=level,
                health=calling.health,
                stat=stat,
                die=die,
                before=before,
                after=hero.stat(stat),
            )
        )


def rest(play: Play, comfort: bool, only: Hero | None = None) -> None:
    require_peace(play.game)
    if play.game.dying:
        raise Refusal("Someone is bleeding out. Stabilise them, or let the rounds pass, before the night.")
    heroes, rested = living(play, only), events.Rested(comfort=comfort, health=[])
    play.emit(rested)
    for hero in heroes:
        before, gain = hero.health, hero.bonus(Stat.STRENGTH)
        with wounds.watching(play, hero):
            hero.health = hero.full_health if comfort else min(hero.full_health, before + gain)
            hero.strain = 0 if comfort else max(0, hero.strain - gain)
        hero.magic, hero.healing, hero.prepared, hero.morning = hero.daily_magic, hero.daily_healing, [], True
        rested.health.append((hero.who, before, hero.health))
    play.game.attempts = []
