"""Attack rolls and their damage."""

from bot.rules.light_d20 import checks, entries, turns, wounds
from bot.rules.light_d20.play import Play, plus
from bot.rules.light_d20.state import Attempt, Blow, Creature, Foe, Game, Hero, Roll, Weapon
from bot.rules.light_d20.terms import CALLINGS, SIDES, Class, Condition, Harm, Reach, Size, Stat
from bot.rules.refusal import Refusal


def stat_for(weapon: Weapon) -> Stat:
    return Stat.STRENGTH if weapon.reach is Reach.MELEE else Stat.DEXTERITY


def bonuses(hero: Hero, weapon: Weapon, both: bool = False) -> list[tuple[int, str]]:
    stat = hero.bonus(stat_for(weapon))
    level = hero.level if not hero.hampered and weapon.size in CALLINGS[hero.klass].favoured else 0
    deft = hero.has_gifts(Class.THIEF) and any(each.size is Size.SMALL for each in hero.wielded)
    if both and not (deft or hero.has_gifts(Class.FIGHTER)):
        stat, level = 0, level if hero.has_gifts(Class.BARBARIAN) else 0
    return [(stat, stat_for(weapon)), (level, "level")]


def busy(game: Game, target: Creature, attacker: Creature) -> bool:
    """Whether the target is hand to hand with someone other than the attacker."""
    others = (each for each in game.creatures if each.standing and each is not attacker)
    return any(each.facing == target.id or target.facing == each.id for each in others)


def attack(
    play: Play, attacker: Creature, target: Creature, both: bool = False, sneak: bool | None = None
) -> None:
    """A thief's sneak damage is worked out from who is fighting whom, unless `sneak` says otherwise."""
    if target is attacker:
        raise Refusal("Choose someone else to attack.")
    if target.beaten:
        raise Refusal(f"They are already {target.condition}.")
    if sneak and not attacker.has_gifts(Class.THIEF):
        raise Refusal("Only a thief within their armour limit deals sneak damage.")
    weapons = attacker.wielded if isinstance(attacker, Hero) else []
    if isinstance(attacker, Hero) and not weapons:
        raise Refusal("That character has no weapon in hand. `/light-d20 gear weapon` adds one.")
    if both and len(weapons) < 2:
        raise Refusal("That needs a weapon in each hand.")
    with turns.action(play, attacker, attack=True):
        play.game.close_attempts(attacker)
        if isinstance(attacker, Foe):
            _foe_strikes(play, attacker, target)
        elif isinstance(attacker, Hero):
            sneak = busy(play.game, target, attacker) if sneak is None else sneak
            for weapon in weapons[: 1 + both]:
                if not target.beaten:
                    _hero_strikes(play, attacker, target, weapon, both, sneak)


def _hero_strikes(play: Play, hero: Hero, target: Creature, weapon: Weapon, both: bool, sneak: bool) -> None:
    sides, melee = SIDES[weapon.size], weapon.reach is Reach.MELEE
    blow = Blow(
        target=target.id,
        weapon=weapon.name,
        dice=f"2d{sides}kh1" if hero.has_gifts(Class.FIGHTER) else f"1d{sides}",
        most=sides,
        extras=[(hero.level, "sneak")] if sneak and hero.has_gifts(Class.THIEF) else [],
    )
    hero.facing = target.id if melee else None
    _strike(play, hero, blow, stat_for(weapon), plus(*bonuses(hero, weapon, both)), target.dodge(melee))


def _foe_strikes(play: Play, foe: Foe, target: Creature) -> None:
    mental, melee = foe.style == "mind", foe.style == "melee"
    against = target.stat(Stat.CHARM) if mental else target.dodge(melee)
    blow = Blow(
        target=target.id,
        weapon=None,
        dice=entries.notation(foe.damage_dice, foe.damage_sides, foe.damage_bonus),
        most=foe.damage_dice * foe.damage_sides,
        mental=mental,
    )
    foe.facing = target.id if melee else None
    _strike(play, foe, blow, None, plus((foe.attack, "attack")), against)


def _strike(play: Play, attacker: Creature, blow: Blow, stat: Stat | None, bonus: str, against: int) -> None:
    roll = play.roll(attacker, "attack", f"1d20{bonus}")
    attempt = Attempt(
        id=play.game.new_id(),
        roller=attacker.id,
        what="attack",
        stat=stat,
        roll=roll,
        against=against,
        blow=blow,
    )
    play.game.attempts.append(attempt)
    checks.report(play, attempt)
    if attempt.passed:
        land(play, attempt, blow)


def land(play: Play, attempt: Attempt, blow: Blow) -> None:
    attacker = play.game.creature(attempt.roller)
    fury = attacker.bonus(Stat.STRENGTH) if attacker.condition is Condition.LAST_STAND else 0
    extras = plus((blow.most * attempt.critical, "critical"), *blow.extras, (fury, "last stand"))
    deal(play, blow, play.roll(attacker, "damage", blow.dice + extras))


def deal(play: Play, blow: Blow, roll: Roll) -> None:
    earlier = blow.raw or 0
    blow.raw = earlier + roll.total
    harm = Harm.MENTAL if blow.mental else Harm.PHYSICAL
    wounds.hurt(play, play.game.creature(blow.target), roll, harm, earlier)
