"""Light d20: characters, checks and fights."""

import pytest

from bot.rules.light_d20 import events, refereeing
from bot.rules.light_d20.combat import attacks, foes, turns
from bot.rules.light_d20.d20_rolls import adjustments, checks
from bot.rules.light_d20.equipment import gear
from bot.rules.light_d20.party import characters
from bot.rules.light_d20.state import Item
from bot.rules.light_d20.vocabulary import AttackStyle, Class, Condition, Harm, Number, Reach, Shield
from bot.rules.refusal import Refusal
from tests.light_d20 import CHA, DEX, INT, STR, Party, words


@pytest.fixture
def p():
    return Party()


def totals(p):
    return [event.attempt.roll.total for event in p.told(events.D20Rolled)]


def test_a_character_is_four_rolls_of_3d6_with_health_equal_to_strength(p):
    stats = p.rolled_stats(1, 1, 1, 1, 2, 4, 2, 3, 3, 6, 6, 6)
    assert p.dice.sides == [6] * 12 and characters.suggested_class(stats) is Class.BARD
    p.do(characters.create, words("Bo"), Class.FIGHTER, stats)
    [hero] = p.game.heroes
    assert (hero.level, hero.health, hero.dodge()) == (1, 3, 7)
    assert [(hero.stat(s), hero.bonus(s)) for s in (STR, DEX, INT, CHA)] == [(3, 0), (7, 1), (8, 2), (18, 4)]


@pytest.mark.parametrize(
    ("size", "sides"), [("small", 4), ("light", 6), ("medium", 8), ("heavy", 10), ("battleaxe", 12)]
)
def test_each_weapons_die_and_its_critical(p, size, sides):
    hero, foe = p.hero("barbarian", size), p.foe(dexterity=99)
    p.do(attacks.attack, hero, foe, dice=[20, 2])
    assert p.dice.sides == [20, sides] and foe.health == 100 - 2 - sides


@pytest.mark.parametrize(
    ("klass", "favoured"), [("fighter", 4), ("thief", 2), ("barbarian", 4), ("bard", 3), ("wizard", 1)]
)
def test_the_level_adds_to_attacks_with_the_classs_weapons(p, klass, favoured):
    foe = p.foe(dexterity=99)
    for rank, size in enumerate(["small", "light", "medium", "heavy"]):
        p.do(attacks.attack, p.hero(klass, size, level=5), foe, dice=[1])
        assert totals(p) == [1 + 3 + 5 * (rank < favoured)]


def test_a_missile_uses_dexterity_and_an_attack_that_equals_the_dodge_hits(p):
    hero, foe = p.hero("bard", "light", reach=Reach.RANGED), p.foe(dexterity=12, armour=2)
    p.do(attacks.attack, hero, foe, dice=[6])
    assert totals(p) == [9] and foe.health == 100
    p.do(attacks.attack, hero, foe, dice=[7, 5])
    assert foe.health == 97
    p.do(attacks.attack, hero, foe, dice=[7, 1])
    assert foe.health == 97


@pytest.mark.parametrize(
    ("klass", "sizes", "expected"),
    [
        ("fighter", ("medium", "medium"), [6, 6]),
        ("thief", ("medium", "small"), [4, 6]),
        ("thief", ("light", "light"), [1, 1]),
        ("barbarian", ("medium", "medium"), [3, 3]),
        ("bard", ("small", "small"), [1, 1]),
        ("wizard", ("small", "small"), [1, 1]),
    ],
)
def test_two_weapons(p, klass, sizes, expected):
    p.do(attacks.attack_with_both, p.hero(klass, *sizes, level=2), p.foe(dexterity=99), dice=[1, 1])
    assert totals(p) == expected


@pytest.mark.parametrize(
    ("shield", "fighter", "other", "afar"),
    [("small", 11, 10, 10), ("medium", 13, 11, 11), ("large", 15, 12, 12), ("parrying dagger", 10, 10, 9)],
)
def test_shields(p, shield, fighter, other, afar):
    heroes = p.hero("fighter"), p.hero("bard")
    for hero in heroes:
        p.do(gear.wield, hero, shield=Shield(shield))
    assert [heroes[0].dodge(), heroes[1].dodge(), heroes[1].dodge(melee=False)] == [fighter, other, afar]


def test_a_parrying_dagger_is_a_second_small_weapon(p):
    hero, foe = p.hero("thief", "light"), p.foe()
    p.do(gear.wield, hero, shield=Shield.DAGGER)
    p.do(attacks.attack_with_both, hero, foe, dice=[6, 1, 6, 1])
    assert p.dice.sides == [20, 6, 20, 4]


@pytest.mark.parametrize("points", range(1, 11))
def test_each_point_of_armour_costs_dodge_stops_damage_and_weighs_one(p, points):
    hero = p.hero("fighter")
    p.do(gear.wear, hero, points)
    p.do(refereeing.harm, [hero], "8")
    assert (hero.dodge(), hero.health, hero.load) == (max(0, 9 - points), 12 - max(0, 8 - points), points)


@pytest.mark.parametrize(("klass", "limit"), [("thief", 5), ("bard", 5), ("wizard", 2), ("barbarian", 0)])
def test_too_much_armour_takes_away_class_abilities(p, klass, limit):
    hero, foe = p.hero(klass, "small", level=5), p.foe(dexterity=99)
    for armour, total in ((limit, 9), (limit + 1, 4)):
        p.do(gear.wear, hero, armour)
        p.do(attacks.attack, hero, foe, dice=[1])
        assert totals(p) == [total]


def test_what_cannot_be_held(p):
    with pytest.raises(Refusal, match="Only a barbarian"):
        p.hero("fighter", "battleaxe")
    with pytest.raises(Refusal, match="throwing spear"):
        p.hero("barbarian", "light", reach=Reach.RANGED)
    assert p.hero("barbarian", "light", reach=Reach.SPEAR).wielded
    hero = p.hero("fighter", "heavy")
    with pytest.raises(Refusal, match="3 hands"):
        p.do(gear.wield, hero, shield=Shield.SMALL)


def test_load_slows_above_strength_and_stops_above_twice_it(p):
    hero = p.hero("fighter", "light")
    for weight, burden in ((11, "free"), (1, "slow"), (11, "slow")):
        p.do(gear.take, hero, Item(id=p.game.new_id(), name=words("Rock"), weight=weight))
        assert gear.burden(hero.load, 12) == burden
    with pytest.raises(Refusal, match="load of 25"):
        p.do(gear.wear, hero, 1)


def test_saves_tests_sneaking_and_locks(p):
    thief, bard = p.hero("thief", level=3), p.hero("bard", level=3)
    for rule, args, die, total, passed in [
        (checks.save, (thief, STR), 11, 11, True),
        (checks.save, (thief, STR), 12, 12, False),
        (checks.test, (thief, INT, 14), 10, 14, True),
        (checks.test, (thief, INT, 30), 20, 24, False),
        (checks.test, (thief, CHA), 10, 12, None),
        (checks.sneak, (thief, None, bard), 12, 17, True),
        (checks.sneak, (thief, None, bard), 11, 16, False),
        (checks.sneak, (thief, 16), 11, 16, False),
        (checks.sneak, (bard, None, thief), 11, 13, False),
        (checks.pick_lock, (thief, 15), 10, 15, True),
    ]:
        p.do(rule, *args, dice=[die])
        assert (totals(p), p.events[0].attempt.passed) == ([total], passed)
    with pytest.raises(Refusal, match="Only a thief"):
        p.do(checks.pick_lock, bard)


def test_a_fighter_keeps_the_better_damage_and_a_critical_adds_the_maximum_once(p):
    hero, foe = p.hero("fighter", "medium"), p.foe()
    p.do(attacks.attack, hero, foe, dice=[20, 3, 7])
    assert foe.health == 100 - 7 - 8


def test_sneak_damage_against_the_unaware_and_the_busy(p):
    thief, friend, foe = p.hero("thief", "small", level=3), p.hero("bard", "small"), p.foe()
    for before, sneak, damage in ((None, None, 1), (None, True, 4), (friend, None, 4), (friend, False, 1)):
        if before:
            p.do(attacks.attack, before, foe, dice=[1])
        p.do(attacks.attack, thief, foe, sneak=sneak, dice=[10, 1])
        assert p.told(events.Hurt)[0].taken == damage


def test_a_foes_critical_adds_what_its_dice_could_show(p):
    hero, foe = p.hero("fighter", health=50, full_health=50), p.foe(damage="2d6+1")
    p.do(attacks.attack, foe, hero, dice=[20, 1, 2])
    assert hero.health == 50 - 4 - 12


@pytest.mark.parametrize(
    ("harm", "tough", "clad"), [("physical", 4, 3), ("past armour", 4, 5), ("magical", 5, 5)]
)
def test_what_reduces_each_kind_of_harm(p, harm, tough, clad):
    for hero, taken in ((p.hero("barbarian"), tough), (p.hero("fighter", armour=2), clad)):
        p.do(refereeing.harm, [hero], "5", Harm(harm))
        assert hero.health == 12 - taken


def test_mind_powers_aim_at_charm_and_wear_down_intelligence(p):
    hero, foe = p.hero("fighter", armour=5), p.foe(damage="10", style=AttackStyle.MIND)
    p.do(attacks.attack, foe, hero, dice=[7])
    p.do(attacks.attack, foe, hero, dice=[8])
    assert (hero.health, hero.mind) == (12, 6)
    p.do(attacks.attack, foe, hero, dice=[8])
    assert hero.condition is Condition.SENSELESS
    with pytest.raises(Refusal, match="no Intelligence"):
        p.do(refereeing.harm, [foe], "1", Harm.MENTAL)


def test_a_barbarian_buys_a_hit_then_a_critical_then_damage_and_armour_counts_once(p):
    hero, foe = p.hero("barbarian", "battleaxe"), p.foe(dexterity=23, armour=3)
    p.do(attacks.attack, hero, foe, dice=[14])
    attempt = adjustments.latest_attempt(p.game, hero)
    assert adjustments.health_to_succeed(attempt) == 2
    p.do(adjustments.spend, hero, attempt, 2, dice=[2])
    assert (hero.health, foe.health) == (10, 100)
    with pytest.raises(Refusal, match="by 4 at most"):
        p.do(adjustments.spend, hero, attempt, 5)
    p.do(adjustments.spend, hero, attempt, 4)
    assert (hero.health, foe.health) == (6, 100 - (2 + 12 - 3))
    p.do(adjustments.spend, hero, attempt, 15, on_damage=True)
    assert (hero.health, foe.health, hero.condition) == (-9, 74, Condition.LAST_STAND)
    with pytest.raises(Refusal, match="kill you"):
        p.do(adjustments.spend, hero, attempt, 1, on_damage=True)


def test_spent_health_lowers_a_physical_save_and_no_other(p):
    hero = p.hero("barbarian")
    p.do(checks.save, hero, DEX, dice=[11])
    attempt = adjustments.latest_attempt(p.game, hero)
    p.do(adjustments.spend, hero, attempt, adjustments.health_to_succeed(attempt))
    assert attempt.passed and hero.health == 9
    p.do(checks.save, hero, CHA, dice=[11])
    with pytest.raises(Refusal, match="only changes"):
        p.do(adjustments.spend, hero, adjustments.latest_attempt(p.game, hero), 1)


def test_a_last_stand_gives_an_attack_a_level_and_one_more_for_a_second_weapon(p):
    hero, foe = p.hero("barbarian", "battleaxe", level=2, health=0), p.foe()
    p.do(gear.take, hero, hero.weapons[0].replaced(id=99))
    p.do(gear.wield, hero, *hero.weapons)
    p.fight()
    for _ in range(5):
        p.do(attacks.attack_with_both, hero, foe, dice=[10, 1, 10, 1])
        with pytest.raises(Refusal, match="once a turn"):
            p.do(attacks.attack_with_both, hero, foe)
        p.do(attacks.attack, hero, foe, dice=[10, 1])
        assert p.game.acting is foe
        p.do(turns.end_turn)
    assert foe.health == 100 - 15 * (1 + 3)
    p.do(refereeing.correct, words("Ref"), hero, Number.HEALTH, 1)
    assert (len(hero.wielded), hero.attacks) == (1, 1)
    p.do(refereeing.harm, [hero], "12")
    assert hero.condition is Condition.DEAD and p.told(events.FightEnded)[0].result == "lost"


def test_initiative_ties_go_to_dexterity_and_then_to_a_roll(p):
    one, two, nimble = p.hero("bard"), p.hero("thief"), p.foe(dexterity=11)
    p.do(turns.start, dice=[10, 10, 10, 7, 7, 3, 18])
    assert [place.id for place in p.game.fight.order] == [nimble.id, two.id, one.id]
    late = p.foe(dice=[20])
    assert p.game.fight.order[0].id == late.id and p.game.acting is nimble
    with pytest.raises(Refusal, match="wait for its turn"):
        p.do(attacks.attack, late, one)


@pytest.fixture
def fallen(p):
    victim, _, foe = p.hero("wizard"), p.hero("fighter", "light"), p.foe(damage="12")
    p.fight()
    p.do(turns.end_turn)
    p.do(turns.end_turn)
    p.do(attacks.attack, foe, victim, dice=[15])
    return victim


def test_bleeding_out_takes_three_whole_rounds(p, fallen):
    for left in (3, 2, 2, 1, 1):
        assert (fallen.condition, fallen.bleeding) == (Condition.BLEEDING, left)
        p.do(turns.end_turn)
    assert fallen.condition is Condition.DEAD and p.game.fight.round == 4


def test_stabilising_takes_an_action_and_a_new_wound_undoes_it(p, fallen):
    p.do(turns.stabilise, p.game.acting, fallen)
    assert p.game.acting is p.game.foes[0]
    for _ in range(10):
        p.do(turns.end_turn)
    assert fallen.condition is Condition.STABLE
    p.do(refereeing.harm, [fallen], "9")
    assert fallen.bleeding == 3
    p.do(refereeing.harm, [fallen], "1")
    assert fallen.condition is Condition.DEAD


@pytest.mark.parametrize("how", ["slain", "dismissed"])
def test_rounds_go_on_after_the_last_foe_while_someone_bleeds(p, fallen, how):
    [foe] = p.game.foes
    p.do(refereeing.harm, [foe], "100") if how == "slain" else p.do(foes.dismiss, foe)
    p.do(turns.end_turn)
    assert fallen.bleeding == 2
    p.do(turns.stabilise, p.game.acting, fallen)
    assert p.game.fight is None and p.told(events.FightEnded)[0].result == "won"


def test_bleeding_outside_a_fight_holds_up_the_night(p):
    hero = p.hero("bard")
    p.do(refereeing.harm, [hero], "2d6", dice=[6, 6])
    with pytest.raises(Refusal, match="bleeding out"):
        p.do(characters.rest, True)
    for _ in range(3):
        p.do(turns.end_turn)
    assert hero.condition is Condition.DEAD
    p.do(refereeing.correct, words("Ref"), hero, Number.HEALTH, 4)
    assert hero.standing


def test_rest(p):
    hero = p.hero("bard", health=2, mind_damage=5, magic=0, healing=30)
    p.do(characters.rest, False)
    assert (hero.health, hero.mind, hero.magic, hero.healing) == (5, 14, 1, 9)
    p.do(characters.rest, True)
    assert (hero.health, hero.mind, hero.magic) == (12, 16, 1)


@pytest.mark.parametrize(
    ("klass", "health", "magic"),
    [("fighter", 4, 0), ("thief", 3, 0), ("barbarian", 5, 0), ("bard", 2, 1), ("wizard", 1, 2)],
)
@pytest.mark.parametrize(("die", "after"), [(8, 10), (9, 10), (10, 11)])
def test_levelling(p, klass, health, magic, die, after):
    hero = p.hero(klass)
    p.do(characters.award, None, experience=50, level=True)
    p.do(characters.level_up, hero, DEX, dice=[die])
    assert (hero.level, hero.full_health, hero.magic, hero.stat(DEX)) == (2, 12 + health, 2 * magic, after)
    with pytest.raises(Refusal, match="No level is due"):
        p.do(characters.level_up, hero, DEX)


@pytest.mark.parametrize("number", Number)
def test_every_number_can_be_corrected_on_the_record(p, number):
    hero, _, foe = p.hero("bard", health=0), p.hero("thief"), p.foe()
    p.fight()
    creature = foe if "damage" in number or number is Number.ATTACK else hero
    for value in (3, 2):
        p.do(refereeing.correct, words("Ref"), creature, number, value)
    assert [(event.before, event.after) for event in p.told(events.Corrected)] == [(3, 2)]
    with pytest.raises(Refusal, match="can be from"):
        p.do(refereeing.correct, words("Ref"), creature, number, -1000)


@pytest.mark.parametrize("damage", ["", "lots", "d1", "21d6", "1d6--1", "1 0", "-1", "1000", "d6!"])
def test_damage_that_cannot_be_read(p, damage):
    with pytest.raises(Refusal):
        p.foe(damage=damage)
    assert not p.game.foes
