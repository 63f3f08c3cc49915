from fractions import Fraction
from statistics import mean

import pytest

from bot.dice.rolling.keyed import KeyedDice
from bot.rules.drowning.content.vocabulary import HELPFUL, Class, Outcome, Peril, Role, Slot, Tier
from bot.rules.drowning.dive import choices, day_plan, moves
from bot.rules.drowning.dive.state import Dive, Position
from bot.rules.drowning.loot import treasure
from bot.rules.refusal import Stale
from tests.dives import SameFace, make_plain, rate
from tests.rules.scripted import Script

ONES, SIXES = SameFace(1), SameFace(6)


def at_the_doors(hp=100, klass=Class.WIZARD, treasures=0):
    dive = moves.start("day", "salt", klass)
    make_plain(dive, hp)
    dive.diver.hero.treasure = [treasure.mint(dive.game) for _ in range(treasures)]
    return dive


def in_a_room(tier=Tier.EASY, **position):
    dive = at_the_doors(**position)
    rate(dive.doors[Peril.FALLING], tier)
    moves.make(dive, Script(), Peril.FALLING)
    return dive


def roll(dive, *faces):
    """Take the best pair, and check that exactly these dice are rolled."""
    dice = Script()
    dice.queue += faces
    moves.make(dive, dice, next(iter(choices.pairs(dive))))
    assert not dice.queue


def doors_met(klass, dice, door):
    dive = moves.start("day", f"salt {klass}", klass)
    dive.diver.hero.max_hp = 1000
    met = []
    while len(met) < 5:
        if dive.position is Position.DOORS:
            met.append([(each.title, each.parts, each.monster) for each in dive.doors.values()])
            dive.diver.hero.drunk = False
        moves.make(dive, dice, door if dive.position is Position.DOORS else choices.suggest(dive))
    return met


def test_everyone_meets_the_same_doors_whatever_they_choose_and_roll():
    assert doors_met(Class.WARRIOR, ONES, Peril.DROWNING) == doors_met(Class.CLERIC, SIXES, Peril.FALLING)


def test_the_traits_depend_on_the_day_alone():
    def traits(day, salt):
        return moves.start(day, salt, Class.WIZARD).diver.hero.traits

    assert traits("day", "Ann") == traits("day", "Bob") != traits("another day", "Ann")
    assert len(traits("day", "Ann")) == 15


def test_the_doors_get_worse_without_end():
    plans = [day_plan.begin(f"day {day}") for day in range(10)]
    penalties = [
        mean(day_plan.hoard(door, depth) for plan in plans for door in day_plan.doors(plan, depth))
        for depth in (1, 6, 12, 200)
    ]
    assert penalties == sorted(set(penalties)) and penalties[-1] > 100


def test_one_press_plays_one_test_with_the_dungeons_harmful_trait():
    dive = in_a_room(Tier.DIFFICULT)
    harmful = choices.harmful_traits(dive)
    roll(dive, 1, 2)
    first = dive.attempt.tests[0]
    assert first.passed and first.picks[Role.HARM].trait is harmful[0]
    assert choices.harmful_traits(dive) == harmful[1:]
    used = {pick.trait for pick in first.picks.values()}
    assert not used & {trait for pair in choices.pairs(dive).values() for trait in pair}


def test_the_offers_are_the_best_pair_a_thrifty_one_and_unless_a_failure_loses_the_weakest():
    def sums_offered(tier):
        dive = in_a_room(tier)
        traits = dive.diver.hero.traits
        traits |= dict(zip(HELPFUL, (6, 6, 5, 5, 1, 1, 1, 1, 1, 1), strict=True))
        traits[choices.harmful_traits(dive)[0]] = 3 - sum(dive.game.challenge.postit.penalties)
        return [traits[first] + traits[second] for first, second in choices.pairs(dive).values()]

    assert sums_offered(Tier.DIFFICULT) == [12, 11, 2]
    assert sums_offered(Tier.DEADLY) == [12, 11]


def test_a_won_room_gives_what_its_door_showed_and_a_lost_one_nothing():
    dive = at_the_doors()
    for _ in range(6):
        make_plain(dive)
        held, shown = dive.haul, day_plan.hoard(dive.doors[Peril.FALLING], dive.game.next_room)
        moves.make(dive, ONES, Peril.FALLING)
        while dive.position is not Position.DOORS:
            moves.make(dive, ONES, choices.options(dive)[0])
        assert dive.haul == held + shown
    lost = in_a_room(Tier.DEADLY)
    roll(lost, 6, 6)
    assert lost.outcomes == [Outcome.LOST] and lost.haul == 0 and lost.diver.hero.hp < 100


def test_climbing_out_is_open_after_any_room_and_not_before_or_in_one():
    for dive in (at_the_doors(), in_a_room()):
        with pytest.raises(Stale):
            moves.make(dive, ONES, choices.CLIMB_OUT)
    roll(dive, 1, 1)
    moves.make(dive, Script(), choices.CLIMB_OUT)
    assert dive.position is Position.OVER and dive.haul > 0


def test_the_dead_keep_nothing():
    dive = in_a_room(hp=1, treasures=3)
    moves.make(dive, SIXES, choices.suggest(dive))
    assert dive.position is Position.OVER and dive.outcomes == [Outcome.DIED]
    assert (dive.haul, dive.dropped) == (0, 3)


def test_rerolls_are_spent_until_the_test_passes_as_its_odds_promised():
    dive = in_a_room(treasures=3)
    roll(dive, 6, 6, 6, 6, 1)
    assert dive.outcomes == [Outcome.WON] and not dive.played_safe


def test_a_long_shot_that_could_kill_is_not_taken():
    dive = in_a_room(Tier.DEADLY, hp=2, treasures=1)
    hero = dive.diver.hero
    penalty = sum(dive.game.challenge.postit.penalties)
    hero.traits |= dict.fromkeys(HELPFUL, 2) | {choices.harmful_traits(dive)[0]: 2 - penalty}
    roll(dive, 1, 2)
    assert dive.outcomes == [Outcome.LOST] and hero.hp == 1 and dive.played_safe


def share_that_passes(dive, faces=()):
    """Play the next test with every run of dice that it could roll."""
    played, dice = dive.deep_copy(), Script()
    dice.queue += [*faces, *[6] * 9]
    moves.make(played, dice, next(iter(choices.pairs(played))))
    test = played.attempt.tests[0]
    if len(faces) == 2 + len([each for each in test.rerolls if not each.damage]):
        return Fraction(test.passed)
    return mean(share_that_passes(dive, (*faces, face)) for face in range(1, 7))


@pytest.mark.parametrize(("hp", "expected"), [(100, Fraction(77, 216)), (3, Fraction(68, 216))])
def test_a_pair_passes_exactly_as_often_as_its_button_says(hp, expected):
    dive = in_a_room(Tier.DEADLY, hp=hp, treasures=1)
    penalty = sum(dive.game.challenge.postit.penalties)
    dive.diver.hero.traits[choices.harmful_traits(dive)[0]] = 12 - 4 - penalty
    [best, *_] = choices.pairs(dive).values()
    assert choices.chance(dive, best) == share_that_passes(dive) == expected


def test_a_door_shows_the_penalty_that_this_diver_would_take():
    dive = at_the_doors(klass=Class.WARRIOR)
    assert choices.penalty_behind(dive, Peril.FALLING) > 0
    dive.diver.hero.level = 3
    assert choices.penalty_behind(dive, Peril.FALLING) == 0


def test_blurple_never_sends_a_drunk_to_a_deadly_drowning():
    dive = at_the_doors()
    rate(dive.doors[Peril.DROWNING], Tier.DEADLY)
    del dive.doors[Peril.FALLING].parts[Slot.MONSTER]
    assert choices.suggest(dive) == Peril.DROWNING
    dive.diver.hero.drunk = True
    assert choices.suggest(dive) == Peril.FALLING
    moves.make(dive, SIXES, Peril.DROWNING)
    assert dive.outcomes == [Outcome.DIED]


def test_only_the_charm_for_this_peril_is_offered_and_it_is_not_wasted_on_a_safe_test():
    dive = in_a_room(treasures=2)
    dive.diver.hero.powers = ["wings", "sailors-charm", "holy-do-over"]
    assert list(choices.spells(dive)) == ["wings"] and choices.suggest(dive) != "wings"
    moves.make(dive, Script(), "wings")
    assert dive.outcomes == [Outcome.WON]


@pytest.mark.parametrize("klass", Class)
def test_any_choices_lead_to_an_end_and_a_reloaded_dive_plays_alike(klass):
    for day in range(2):
        dice = KeyedDice(f"{klass}/{day}")
        dive = moves.start(f"day {day}", "salt", klass)
        while dive.position is not Position.OVER:
            twin = Dive.from_json(dive.to_json())
            assert choices.suggest(dive) in choices.options(dive)
            options = [each for each in choices.options(dive) if each != choices.CLIMB_OUT]
            choice = options[dice.roll(len(options), f"choice {dive.moves}") - 1]
            for each in (dive, twin):
                moves.make(each, dice, choice)
            assert twin.deep_copy() == dive.deep_copy()
        assert dive.outcomes[-1] is Outcome.DIED
