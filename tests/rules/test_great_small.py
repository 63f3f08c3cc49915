from fractions import Fraction

import pytest

from bot.rules.great_small import checks, falling, initiative, levels, roster, zocchi
from bot.rules.great_small.options import DiceSet, Method, Options
from bot.rules.great_small.roster import Combatant
from bot.rules.refusal import Refusal
from tests.great_small import Script

ZOCCHI, STANDARD = DiceSet
SETS = pytest.mark.parametrize(("dice", "sides"), [(ZOCCHI, 5), (STANDARD, 6)])


def threshold(feet, dice=ZOCCHI):
    return Options(method=Method.THRESHOLD, threshold=feet, dice=dice)


@SETS
def test_compounded_falls_from_10_to_200_feet(dice, sides):
    for feet, number in zip(range(10, 201, 10), [1, 3, 6, 10, 15, *[21] * 15], strict=True):
        for height in (feet, feet + 9):
            script = Script(*[2] * number)
            fall = falling.fall(script, height, Options(dice=dice, threshold=10), None)
            assert (script.sides, fall.damage.totals, fall.save) == ([sides] * number, [2 * number], None)


@SETS
def test_threshold_falls_from_10_to_200_feet_and_beyond(dice, sides):
    threats = ["Easy", "Average", "Tough", "Challenging", "Formidable", "Heroic", *["Epic"] * 16]
    heights, numbers = [*range(10, 211, 10), 5000], [*range(1, 21), 20, 20]
    for feet, number, threat in zip(heights, numbers, threats, strict=True):
        for height in (feet, feet + 9):
            script = Script(10, 10, *[3] * number)
            fall = falling.fall(script, height, threshold(10, dice), 0)
            assert script.sides == [10, 10, *[sides] * number]
            assert (fall.save.threat, fall.killed, fall.damage.totals) == (threat, False, [3 * number])


@pytest.mark.parametrize("options", [Options(), threshold(10)])
def test_under_ten_feet_nothing_is_rolled(options):
    for feet in (0, 9):
        fall = falling.fall(Script(), feet, options, None)
        assert (fall.damage, fall.save, fall.killed) == (None, None, False)


def test_the_save_begins_at_the_threshold_and_failing_it_kills():
    short = falling.fall(Script(1, 2, 3), 34, threshold(35), 5)
    assert (short.save, short.damage.totals) == (None, [6])
    dead = falling.fall(Script(7, 7), 35, threshold(35), 5)
    assert (dead.killed, dead.damage) == (True, None)
    assert not falling.fall(Script(7, 8, 1, 1, 1), 35, threshold(35), 5).killed


def test_the_threshold_method_needs_a_height_and_keeps_it():
    with pytest.raises(Refusal, match="height"):
        Options().changed(Method.THRESHOLD, None, STANDARD)
    put_by = threshold(30).changed(Method.COMPOUNDED, None, None)
    assert put_by.differences_from(threshold(30)) == {"method": Method.COMPOUNDED}
    assert put_by.changed(Method.THRESHOLD, None, None) == threshold(30)


@pytest.mark.parametrize(
    ("faces", "modifier", "passed"),
    [
        ((10, 10), 0, True),
        ((10, 9), 0, False),
        ((8, 7), 5, True),
        ((8, 6), 5, False),
        ((10, 10), -1, False),
        ((1, 1), 18, True),
    ],
)
def test_the_core_roll_and_climbing_need_twenty(faces, modifier, passed):
    script = Script(*faces, *faces)
    core, climb = checks.check(script, modifier), checks.climb(script, modifier)
    assert (core.passed, climb.passed, climb.threat, script.sides) == (passed, passed, "Tough", [10] * 4)


def test_a_flyer_saves_from_half_her_hit_points():
    assert checks.flyer_save(Script(), 4, 10, 0) is None
    assert checks.flyer_save(Script(), 5, 11, 0) is None
    held, dropped = checks.flyer_save(Script(9, 9), 5, 10, 2), checks.flyer_save(Script(9, 8), 6, 11, 2)
    assert (held.threat, held.passed, dropped.passed) == ("Challenging", True, False)


@pytest.mark.parametrize(
    ("size", "with_zocchi", "with_standard"),
    [
        ("Fine", [], [2]),
        ("Diminutive", [2], [3]),
        ("Tiny", [3], [4]),
        ("Small", [5], [6]),
        ("Medium", [7], [8]),
        ("Large", [10], [10]),
        ("Huge", [12], [12]),
        ("Gargantuan", [14], [8, 8]),
        ("Colossal", [16], [20]),
    ],
)
def test_both_tables_of_hit_dice(size, with_zocchi, with_standard):
    for dice, sides in ((ZOCCHI, with_zocchi), (STANDARD, with_standard)):
        script = Script(*sides * 3)
        points = levels.hit_points(script, levels.Size(size), 3, dice, 4)
        assert (script.sides, points.total) == (sides * 3, 4 + 3 * (sum(sides) or 1))


def test_hit_points_at_level_0_come_from_the_referee():
    with pytest.raises(Refusal, match="referee"):
        levels.hit_points(Script(), levels.Size.SMALL, 0, ZOCCHI, None)
    assert levels.hit_points(Script(), levels.Size.SMALL, 0, ZOCCHI, 5).total == 5


def test_the_niche_ladder_is_for_standard_dice_only():
    script = Script(*[1] * 14)
    for level in range(13):
        levels.niche_die(script, level, STANDARD, None)
    levels.niche_die(script, 3, ZOCCHI, 7)
    assert script.sides == [2, 2, 2, 3, 3, 3, 4, 4, 4, 6, 6, 6, 6, 7]
    with pytest.raises(Refusal, match="level 6 has a d4"):
        levels.niche_die(script, 6, ZOCCHI, None)


@pytest.mark.parametrize(
    ("sides", "made_of", "rarest", "commonest", "middle"),
    [
        (2, "ceil(1d4/2)", "1/2", "1/2", [1, 2]),
        (3, "ceil(1d6/2)", "1/3", "1/3", [1, 2, 3]),
        (5, "ceil(1d10/2)", "1/5", "1/5", [1, 2, 3, 4, 5]),
        (7, "2d4−1", "1/16", "4/16", [4]),
        (14, "2d6+1d4−2", "1/144", "20/144", [7, 8]),
        (16, "3d6−2", "1/216", "27/216", [8, 9]),
        (24, "2d10+1d6−2", "1/600", "51/600", [12, 13]),
    ],
)
def test_each_recipe_and_its_bias(sides, made_of, rarest, commonest, middle):
    recipe = zocchi.recipe(sides)
    assert recipe.chances.plan.canonical.replace(" ", "") == made_of
    assert list(recipe.chances) == list(range(1, sides + 1))
    assert (recipe.fair, recipe.commonest) == (sides <= 5, middle)
    assert recipe.fair or recipe.rarest == [1, sides]
    assert (recipe.chances[1], recipe.chances[middle[0]]) == (Fraction(rarest), Fraction(commonest))


def test_standard_dice_replace_only_the_d5_and_the_d7():
    assert [zocchi.sides_in(STANDARD, sides) for sides in (2, 3, 5, 7)] == [2, 3, 6, 8]
    assert [zocchi.sides_in(ZOCCHI, sides) for sides in (2, 3, 5, 7)] == [2, 3, 5, 7]


def test_initiative_is_level_and_speed_and_a_runners_niche_die():
    script = Script(3)
    places = initiative.order(script, roster.parse("Toad 1 -2; Fox 4 +2; Hare 3 1 runner", STANDARD))
    assert [(p.combatant.name, p.score) for p in places] == [("Hare", 7), ("Fox", 6), ("Toad", -1)]
    assert script.sides == [3]


def test_ties_are_rolled_off_with_level_until_broken():
    # A and B tie again at 13. Their second rolls are lower than C's first, and still C stays behind them.
    script = Script(5, 5, 6, 6, 5, 5, 1, 1, 2, 3)
    places = initiative.order(script, roster.parse("A 3 0; B 1 2; C 2 1; Top 4 0; Last 2 0", ZOCCHI))
    assert [(p.combatant.name, [each.totals[0] for each in p.roll_offs]) for p in places] == [
        ("Top", []),
        ("B", [13, 6]),
        ("A", [13, 5]),
        ("C", [12]),
        ("Last", []),
    ]
    assert script.sides == [10] * 10


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Old Fox 4 0", ("Old Fox", 4, 0)),
        ("Rat 2 1 −1", ("Rat 2", 1, -1)),
        (" Hazel:  3+2 ;\n", ("Hazel", 3, 2)),
        ("Hazel Level 9 Speed 2 Runner", ("Hazel", 9, 2, 6)),
        ("Hazel 3 2 runner 1D7", ("Hazel", 3, 2, 7)),
        ("Road Runner 3 2 runner d3", ("Road Runner", 3, 2, 3)),
        ("Road-Runner 3 2", ("Road-Runner", 3, 2)),
        ("R2-D2 3 2", ("R2-D2", 3, 2)),
        ("Runner 0 0 d5", ("Runner", 0, 0, 5)),
    ],
)
def test_ways_of_writing_a_combatant(typed, meant):
    [combatant] = roster.parse(typed, STANDARD)
    assert [combatant] == [Combatant(*meant)] == roster.parse(str(combatant), ZOCCHI)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        (" ; ", "1 to 20"),
        (",".join(f"Rat {n} 1 0" for n in range(21)), "that is 21"),
        ("Fox 4", "can't read"),
        ("Fox 4 quick", "can't read"),
        ("Fox -1 0", "can't read"),
        ("\u2800 1 0", "can't read"),
        ("Fox 4 0 Hare 3 1", "two combatants"),
        ("x" * 25 + " 1 0", "24 characters"),
        ("Hazel runner 3 2", "`runner` comes too early"),
        ("Hazel (Runner) 3 2", "comes too early"),
        ("Hazel runner d3 3 2", "comes too early"),
        ("Hazel d3 3 2 runner", "`d3` comes too early"),
        ("Hazel +2 3 1", "comes too early"),
        ("Fox 101 0", "0 to 100"),
        ("Fox 1 -101", "−100 to 100"),
        ("Fox 1 0 d0", "2 to 100 sides"),
        ("Fox 1 0 d101", "2 to 100 sides"),
        ("Fox 1 0 runner", "ask the referee"),
        ("Fox 1 0; fox 1 0", "Two are called"),
    ],
)
def test_a_bad_list_is_refused_with_its_reason(typed, why):
    with pytest.raises(Refusal, match=why):
        roster.parse(typed, ZOCCHI)
