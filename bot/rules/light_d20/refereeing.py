"""What only the referee does: saves, damage and healing for a group, notes and corrections."""

from collections.abc import Sequence

from bot.rules.light_d20 import causes, events, typed_input, vocabulary
from bot.rules.light_d20.combat import turns, wounds
from bot.rules.light_d20.d20_rolls import checks
from bot.rules.light_d20.equipment import gear
from bot.rules.light_d20.play import Play, require_some
from bot.rules.light_d20.state import Cause, Creature, Game, Hero, Save, Thing
from bot.rules.light_d20.vocabulary import Harm, Number, Share, Stat, in_range, require_room
from bot.rules.refusal import Refusal
from bot.rules.words import Words

_LIMITS = {
    Number.HEALTH: (vocabulary.DEATH, vocabulary.MOST_POINTS),
    Number.FULL_HEALTH: (1, vocabulary.MOST_POINTS),
    Number.ARMOUR: (0, vocabulary.MOST_ARMOUR),
    Number.LEVEL: (1, vocabulary.MOST_LEVEL),
    Number.LEVELS_DUE: (0, vocabulary.MOST_LEVEL - 1),
    Number.EXPERIENCE: (0, vocabulary.MOST_WEALTH),
    Number.MONEY: (0, vocabulary.MOST_WEALTH),
    Number.HEALING: (0, vocabulary.MOST_POINTS),
    Number.BLEEDING: (0, vocabulary.BLEEDING_ROUNDS),
    Number.DAMAGE_DICE: (0, vocabulary.MOST_DICE),
    Number.DAMAGE_SIDES: (2, vocabulary.MOST_SIDES),
    Number.DAMAGE_BONUS: (-vocabulary.MOST_POINTS, vocabulary.MOST_POINTS),
}


def call_saves(
    play: Play,
    creatures: Sequence[Creature],
    stat: Stat,
    unset: int | None = None,
    cause: Cause | None = None,
) -> None:
    """Have a group save against a cause, or against something new.

    `unset` becomes the stat of any foe that has not been given one.
    """
    require_some(creatures)
    if cause is None:
        cause = play.game.called_saves = Cause(id=play.game.new_id(), targets=[])
    for creature in creatures:
        if unset is not None:
            creature.stats.setdefault(stat, unset)
        attempt = checks.save(play, creature, stat)
        others = [save for save in cause.saves if save.roller != creature.id]
        cause.saves = [*others, Save(attempt=attempt.id, roller=creature.id, passed=bool(attempt.passed))]
        if creature.id not in cause.targets:
            cause.targets.append(creature.id)


def spell_aimed_at(game: Game, creatures: Sequence[Creature]) -> Cause | None:
    """The first waiting spell that has all of these creatures among its targets."""
    keys = {each.id for each in creatures}
    return next((spell for spell in game.pending_spells if keys.issubset(spell.targets)), None)


def harm(
    play: Play,
    creatures: Sequence[Creature],
    damage: str,
    how: Harm = Harm.PHYSICAL,
    saved_take: Share = Share.ALL,
    cause: Cause | None = None,
) -> None:
    """Roll damage once for a whole group. Those who saved against its cause may take less."""
    require_some(creatures)
    for creature in creatures:
        wounds.require_alive(creature)
    roll = play.roll(creatures[0], "harm", typed_input.damage(damage).notation)
    spared = [each.id for each in causes.saved(play.game, cause)] if cause else []
    for creature in creatures:
        wounds.hurt(play, creature, roll, how, share=saved_take if creature.id in spared else Share.ALL)


def heal(play: Play, creatures: Sequence[Creature], amount: str) -> None:
    """Roll healing once for a whole group."""
    require_some(creatures)
    dice = typed_input.damage(amount, "healing")
    wounded = [each for each in creatures if each.health < each.full_health]
    if not wounded:
        raise Refusal("They are already at full health.")
    roll = play.roll(wounded[0], "healing", dice.notation)
    for creature in wounded:
        wounds.heal(play, creature, max(0, roll.total), roll=roll)


def note(play: Play, words: Words, hero: Hero | None = None) -> None:
    if hero:
        require_room(len(hero.notes), vocabulary.MOST_NOTES, "notes on a sheet")
        hero.notes.append(Thing(id=play.game.new_id(), name=words))
    play.emit(events.Noted(who=hero.who if hero else None, note=words))


def erase(play: Play, hero: Hero, thing: Thing) -> None:
    gear.discard(hero, thing)
    play.emit(events.Noted(who=hero.who, note=thing.name, erased=True))


def _set(play: Play, creature: Creature, number: Number, value: int) -> int | None:
    """Set one of a creature's numbers, and return what it was."""
    before: int | None
    if number.name in Stat.__members__:
        before = creature.stats.get(Stat(number))
        creature.stats[Stat(number)] = value
    elif number is Number.MIND:
        before = creature.mind
        full = creature.stat(Stat.INTELLIGENCE)
        creature.mind_damage = full - in_range(value, 0, full, "Their mind")
    elif number is Number.INITIATIVE:
        fight = turns.require_fight(play.game)
        place = fight.place_of(creature.id)
        before = place.initiative
        place.initiative = value
        turns.sort_order(play, fight)
    else:
        field = number.name.lower()
        if field not in creature.field_values():
            raise Refusal(f"A {'character' if isinstance(creature, Hero) else 'foe'} has no such number.")
        if number is Number.HEALTH and value > creature.full_health:
            raise Refusal(f"Their full health is {creature.full_health}. Correct that first.")
        if number is Number.BLEEDING and (creature.health > 0 or creature.standing):
            raise Refusal("They have not fallen, so they can't be bleeding out.")
        before = getattr(creature, field)
        setattr(creature, field, value)
        creature.health = min(creature.health, creature.full_health)
        if isinstance(creature, Hero) and number in (Number.HEALTH, Number.BLEEDING):
            creature.bled_out = False
    return before


def correct(
    play: Play, referee: Words, creature: Creature, number: Number, value: int, reason: Words | None = None
) -> None:
    in_range(value, *_LIMITS.get(number, (0, vocabulary.MOST_STAT)), number.capitalize())
    with wounds.tracking_condition(play, creature):
        before = _set(play, creature, number, value)
        play.emit(
            events.Corrected(
                referee=referee, who=creature.who, number=number, before=before, after=value, reason=reason
            )
        )
