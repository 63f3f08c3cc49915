"""Answering ahead, by post."""

import pytest

from bot.rules.drowning.challenge import answering_ahead, picks
from bot.rules.drowning.content.vocabulary import Outcome, Pace, Role
from bot.rules.drowning.events import PickMoved
from bot.rules.drowning.magic import aiming, casting
from bot.rules.drowning.party import levels
from bot.rules.drowning.play import Answer, Ask
from bot.rules.refusal import Refusal
from bot.screens.drowning.events import scenes
from bot.tables.drowning.story_source import attempts_under_way
from tests.rules.scripted import FAIL, PASS, Table


@pytest.fixture
def t():
    return Table(pace=Pace.BY_POST).room("water", "J♠")


def leave(t, seat, *traits):
    t.move(seat, answering_ahead.begin)
    for trait in traits:
        t.reply(t.duties(Ask.PICK, seat, about=t.ann)[0], trait)


def own(t, *traits):
    for trait in traits:
        t.reply(t.duties(Ask.PICK, t.ann, about=t.ann)[0], trait)


def seconds(t):
    return [test.picks[Role.SECOND].trait for test in t.attempt(t.ann).tests]


def test_nobody_is_asked_ahead_until_they_ask_and_nobody_waits_for_it(t):
    assert not t.duties(Ask.PICK, t.bob, about=t.ann)
    leave(t, t.bob)
    [duty] = t.duties(Ask.PICK, t.bob, about=t.ann)
    assert not duty.awaited and not t.duties(Ask.PICK, t.cy, about=t.ann)


def test_a_live_game_has_no_answering_ahead():
    t = Table().room()
    with pytest.raises(Refusal):
        t.move(t.bob, answering_ahead.begin)


def test_the_owners_last_pick_rolls_what_was_left_for_it(t):
    leave(t, t.bob, "strong", "tough", "agile")
    leave(t, t.cy, "weak", "clumsy", "unlucky")
    own(t, "brave", "cool")
    t.reply(t.duties(Ask.PICK, t.ann, about=t.ann)[0], "fast", *PASS, *PASS)
    assert t.attempt(t.ann).outcome is Outcome.WON


def test_the_owner_comes_first_and_a_taken_trait_falls_to_the_nearest_that_is_free(t):
    leave(t, t.bob, "strong", "tough", "alert")
    own(t, "strong", "alert", "cool")
    assert seconds(t) == ["brave", "tough", "observant"]
    assert [(each.old, each.new) for each in t.told(PickMoved)] == [
        ("strong", "brave"),
        ("alert", "observant"),
    ]


@pytest.mark.parametrize(
    ("values", "becomes"),
    [
        ({"brave": 6, "tough": 1, "observant": 5}, "observant"),
        ({"brave": 6, "tough": 5, "observant": 9}, "observant"),
        ({"brave": 1, "tough": 6, "observant": 2}, "observant"),
        ({"brave": 3, "tough": 4, "observant": 1}, "observant"),
    ],
)
def test_a_kind_pick_that_is_taken_stays_kind_and_a_cruel_one_cruel(t, values, becomes):
    t.ann.hero.traits.update(values)
    leave(t, t.bob, "brave")
    own(t, "brave", "cool", "fast")
    assert t.attempt(t.ann).tests[0].picks[Role.SECOND].trait == becomes


def test_it_can_be_changed_before_the_owner_picks_and_after(t):
    def change(test, trait):
        [duty] = [each for each in picks.changeable(t.game, t.bob) if each.test == test]
        t.move(t.bob, picks.repick, key=duty.key, answer=Answer(trait))

    leave(t, t.bob, "strong", "tough", "alert")
    change(0, "blessed")
    own(t, "brave", "cool", "alert")
    change(2, "agile")
    assert seconds(t) == ["blessed", "tough", "agile"]


def test_changing_test_3_does_not_refuse_a_neighbour_who_is_answering_test_1(t):
    own(t, "brave", "cool", "fast")
    [answering] = t.duties(Ask.PICK, t.bob, about=t.ann)
    t.move(t.ann, picks.repick, key=picks.changeable(t.game, t.ann)[2].key, answer=Answer("tough"))
    t.reply(answering, "agile")
    assert t.attempt(t.ann).tests[0].picks[Role.SECOND].trait == "agile"


def test_picks_can_be_left_for_a_character_who_has_yet_to_begin():
    t = Table(pace=Pace.BY_POST)
    levels.gain(t.game, t.ann.hero)
    t.room("water", "J♠")
    assert t.attempt(t.ann).who is None
    leave(t, t.bob, "strong", "tough", "agile")
    while choices := t.duties(Ask.LEVEL_UP, t.ann):
        t.reply(choices[0], None)
    own(t, "brave", "cool", "fast")
    assert seconds(t) == ["strong", "tough", "agile"]


def test_a_provisional_pick_is_not_shown_and_leaves_the_owner_every_trait(t):
    leave(t, t.bob, "strong")
    own(t, "brave")
    attempt = t.attempt(t.ann)
    assert "Brave" in scenes.so_far(t.game, attempt, 0) and "Strong" not in scenes.so_far(t.game, attempt, 0)
    assert all('"strong"' not in each.to_json() for each in attempts_under_way(t.game))
    assert "strong" in t.duties(Ask.PICK, t.ann, about=t.ann)[0].options


def test_a_pick_that_is_changed_while_the_owners_are_open_again_is_still_one_pick(t):
    own(t, "brave", "cool", "fast")
    t.reply(t.duties(Ask.PICK, t.bob, about=t.ann)[0], "strong")
    for test in t.attempt(t.ann).tests:  # As magic does when it hands the owner's picks to someone else.
        del test.picks[Role.OWN]
    t.move(t.bob, picks.repick, key=picks.changeable(t.game, t.bob)[0].key, answer=Answer("tough"))
    [duty] = picks.changeable(t.game, t.bob)
    assert picks.made_for(t.game, duty).trait == "tough"


@pytest.mark.parametrize("picks_before_the_reroll", range(3))
def test_a_test_is_rolled_with_the_traits_that_it_records_even_if_magic_reopens_the_owners_picks(
    t, picks_before_the_reroll
):
    t.ann.hero.traits.update(tough=1, blessed=6)
    t.ann.orders.rerolls = "ask"
    t.enrich(t.ann)
    leave(t, t.bob, "strong", "tough", "alert")
    leave(t, t.cy, "weak", "clumsy", "unlucky")
    own(t, "brave", "cool")
    t.reply(t.duties(Ask.PICK, t.ann, about=t.ann)[0], "fast", *FAIL)
    t.cy.hero.powers = ["puppet-strings"]
    pickers = (f"s{seat.id}" for seat in (t.cy, t.bob, t.cy))
    t.move(t.cy, casting.cast, power="puppet-strings", chosen=(aiming.token(t.ann), *pickers))
    [duty] = [each for each in picks.changeable(t.game, t.bob) if each.test == 1]
    t.move(t.bob, picks.repick, key=duty.key, answer=Answer("blessed"))

    t.dice.roll = lambda sides, label: 1
    for turn in range(3):
        if turn == picks_before_the_reroll:
            t.answer(t.ann, Ask.REROLL)
        else:
            t.reply(t.duties(Ask.PICK, t.cy, about=t.ann)[0])
    second_test = t.attempt(t.ann).tests[1]
    second = second_test.picks[Role.SECOND]
    assert (second.trait, second.value, second_test.target) == ("blessed", 6, 9)
