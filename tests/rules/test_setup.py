"""Characters, hands and content."""

import tomllib
from collections import Counter

import pytest
from pydantic import ValidationError

from bot.rules.drowning.content import playing_cards
from bot.rules.drowning.content.loader import Content, content, read_files
from bot.rules.drowning.content.vocabulary import Alignment, Class, Slot, Trait
from bot.rules.drowning.dungeon import hands
from bot.rules.drowning.events import Attempted, RoomOpened
from bot.rules.drowning.party import characters, classes, seats
from bot.rules.drowning.play import Ask
from bot.rules.drowning.policy import room_suggestions
from bot.rules.drowning.state import Game
from bot.rules.refusal import Refusal
from tests.rules.scripted import BOOK_POWERS, FAIL, Table, started

ROLL = (2, 3, 4, 5, 1, 2, 3, 4, 1, 6, 5, 4, 3, 2, 6)


def drafting(klass, alignment=Alignment.GOOD):
    t = Table().room()
    t.move(t.ann, characters.roll_spare, *ROLL)
    t.move(t.ann, characters.reclass, draft_id=t.ann.draft.id, klass=klass, alignment=alignment)
    return t


@pytest.mark.parametrize(
    ("klass", "changed", "powers"),
    [
        (Class.WARRIOR, {"brave": 6, "strong": 6}, 0),
        (Class.WIZARD, {}, 4),
        (Class.CLERIC, {}, 5),
        (Class.ELF, {"fast": 6}, 1),
        (Class.DWARFLING, {"weak": 1}, 1),
    ],
)
def test_each_class_changes_the_same_dice_and_never_the_hit_points(klass, changed, powers):
    made = classes.build(drafting(klass).ann.draft)
    assert made.traits == dict(zip(Trait, ROLL, strict=True)) | changed
    assert (made.max_hp, len(made.powers), made.level) == (31, powers, 0)


def test_magic_follows_class_and_alignment_and_may_repeat():
    t = drafting(Class.WIZARD, Alignment.EVIL)
    for slot in range(4):
        t.move(t.ann, characters.choose_power, draft_id=t.ann.draft.id, slot=slot, power="rocket")
    assert t.ann.draft.powers == ["rocket"] * 4
    for power in ("balm", "abyss"):
        with pytest.raises(Refusal):
            t.move(t.ann, characters.choose_power, draft_id=t.ann.draft.id, slot=0, power=power)
    t.move(t.ann, characters.reclass, draft_id=t.ann.draft.id, alignment=Alignment.GOOD)
    assert "rocket" not in t.ann.draft.powers


def test_an_elf_chooses_a_helpful_trait_and_may_take_a_general_spell():
    t = drafting(Class.ELF)
    t.move(t.ann, characters.choose_gift, draft_id=t.ann.draft.id, trait=Trait.MYSTERIOUS)
    t.move(t.ann, characters.choose_power, draft_id=t.ann.draft.id, slot=0, power="tornado")
    assert classes.build(t.ann.draft).powers == ["tornado"]
    with pytest.raises(Refusal):
        t.move(t.ann, characters.choose_gift, draft_id=t.ann.draft.id, trait=Trait.WEAK)


def test_a_written_name_survives_a_change_of_class_and_asking_again_rerolls_nothing():
    t = drafting(Class.ELF)
    t.move(t.ann, characters.choose_name, draft_id=t.ann.draft.id, text="  Scorm\n Ironsinger ")
    t.move(t.ann, characters.reclass, draft_id=t.ann.draft.id, klass=Class.WARRIOR)
    t.move(t.ann, characters.roll_spare)
    assert (t.ann.draft.name.text, tuple(t.ann.draft.rolled.values())) == ("Scorm Ironsinger", ROLL)


def test_spares_wait_with_five_to_a_sheet():
    t = Table().room()
    for _ in range(4):
        t.move(t.ann, characters.roll_spare)
        t.answer(t.ann, Ask.CHARACTER)
    with pytest.raises(Refusal):
        t.move(t.ann, characters.roll_spare)
    first = t.ann.spares[0]
    t.ann.hero.max_hp = 1
    t.test(t.ann, *FAIL)
    t.answer(t.ann, Ask.EPITAPH)
    t.answer(t.ann, Ask.SUCCESSOR)
    assert (t.ann.character, len(t.ann.spares)) == (first, 3)


@pytest.mark.parametrize(
    ("total", "people", "each"), [(24, 4, 6), (24, 5, 5), (24, 7, 3), (6, 8, 2), (52, 3, 17), (52, 8, 6)]
)
def test_equal_hands_nearest_the_total_from_one_deck(total, people, each):
    game = started(people, cards=total).game
    dealt = [[part.card for postit in seat.hand for part in postit.parts.values()] for seat in game.seats]
    assert {len(hand) for hand in dealt} == {each}
    assert sorted(sum(dealt, game.deck)) == sorted(playing_cards.DECK)


@pytest.mark.parametrize("people", [3, 4, 5, 6, 8])
def test_24_cards_make_15_to_18_rooms(people):
    assert 15 <= started(people).game.postits_left <= 18


def test_easy_first_goes_by_each_postits_lowest_card():
    t = Table()
    deadly = t.give(t.ann, card="A♠")
    difficult = t.give(t.ann, card="J♠")
    easy = [t.give(t.ann, card="A♥", monster="2♠"), t.give(t.ann, card="9♠")]
    assert hands.playable(t.ann) == easy
    t.ann.hand = [deadly, difficult]
    assert hands.playable(t.ann) == [difficult]


def editing():
    t = Table()
    t.ann.reviewed = False
    return t, t.give(t.ann, "lava", "A♠", monster="2♠"), t.give(t.ann, "water", "J♠")


def test_any_card_may_be_the_main_one_and_what_it_carries_stays_legal():
    t, first, _ = editing()
    t.move(t.ann, hands.regroup, postit_id=first.id, slot=Slot.MAIN, card="2♠")
    assert first.parts[Slot.MAIN].what in playing_cards.may_carry("2♠", Slot.MAIN)
    assert first.parts[Slot.MONSTER].what in playing_cards.may_carry("A♠", Slot.MONSTER)


def test_a_room_stacks_three_cards_and_a_card_pushed_out_becomes_a_room():
    t, first, _ = editing()
    t.move(t.ann, hands.regroup, postit_id=first.id, slot=Slot.ADDON, card="J♠")
    assert (t.ann.hand, sum(first.penalties)) == ([first], 3)
    t.move(t.ann, hands.regroup, postit_id=first.id, slot=Slot.MONSTER, card=None)
    assert (t.ann.hand[1].parts[Slot.MAIN].card, first.monster) == ("2♠", None)


def test_illegal_groupings_are_refused():
    t, first, second = editing()
    before = t.game.deep_copy()
    for rule, arguments in [
        (hands.regroup, {"postit_id": second.id, "slot": Slot.MAIN, "card": None}),
        (hands.regroup, {"postit_id": second.id, "slot": Slot.MONSTER, "card": "J♠"}),
        (hands.regroup, {"postit_id": second.id, "slot": Slot.MONSTER, "card": "K♦"}),
        (hands.restyle, {"postit_id": second.id, "slot": Slot.MAIN, "what": "lava"}),
        (hands.restyle, {"postit_id": first.id, "slot": Slot.MONSTER, "what": "kraken"}),
        (hands.rewrite, {"postit_id": first.id, "title": "Fine", "scene": "x" * 401}),
    ]:
        with pytest.raises(Refusal):
            t.move(t.ann, rule, **arguments)
    assert t.game.deep_copy() == before


def test_a_players_words_change_no_mechanics_and_outlast_a_change_of_hazard():
    t, first, _ = editing()
    t.move(t.ann, hands.rewrite, postit_id=first.id, title="Soup", scene="Mild soup.", monster="Robots")
    assert (first.hazard.dice_on_fail, first.penalties) == (3, [1])
    t.move(t.ann, hands.restyle, postit_id=first.id, slot=Slot.MAIN, what="height")
    assert (first.title.text, first.description, first.monster.text) == ("Soup", "Mild soup.", "Robots")


def test_a_postit_chosen_ahead_is_locked():
    t = Table().room()
    t.answer(t.ann, Ask.HAND)
    with pytest.raises(Refusal):
        t.move(t.ann, hands.rewrite, postit_id=t.ann.hand[0].id, title="Too late")


def test_the_content_has_every_beast_power_and_setting():
    assert Counter(beast.tier for beast in content().beasts.values()) == {1: 8, 2: 9, 3: 6}
    assert set(BOOK_POWERS) <= set(content().magic)
    assert Counter(content().magic[power].school for power in BOOK_POWERS) == {"spell": 12, "prayer": 12}
    assert {"gorgon-island", "the-edge"} < set(content().settings)


@pytest.mark.parametrize(
    ("part", "toml"),
    [("scenes", "water = []"), ("beasts", "[x]\nname = 'X'"), ("hazards", "")],
)
def test_broken_content_is_refused_at_load(part, toml):
    with pytest.raises(ValidationError):
        Content.model_validate(read_files() | {part: tomllib.loads(toml)})


@pytest.mark.parametrize("people", [3, 4, 8])
def test_every_hand_on_gorgon_island_ends_in_gorgons(people):
    for seat in started(people, setting="gorgon-island").game.seats:
        assert "gorgon" in seat.hand[-1].parts[Slot.MONSTER].what


def test_no_hands_hardest_room_is_a_harmless_one():
    game = Game(salt="test")
    assert all(room_suggestions.assemble(game, ["2♠", "3♠", "J♠"])[-1].hazard.hurts for _ in range(100))


def test_an_add_on_may_be_any_hazard_whatever_its_card():
    t = Table()
    t.ann.reviewed = False
    postit = t.give(t.ann, "height", "A♠", addon="2♠")
    t.move(t.ann, hands.restyle, postit_id=postit.id, slot=Slot.ADDON, what="lava")
    assert (postit.parts[Slot.ADDON].what, postit.penalties, postit.hazard.dice_on_fail) == ("lava", [1], 0)


def test_three_games_in_a_row_repeat_hardly_a_room_or_a_line():
    t = started(3)
    for seat in t.game.seats:
        seat.temperament = "loyal"
    t.run_on()
    quips = [
        test.narration.text for each in t.told(Attempted) for test in each.attempt.tests if test.narration
    ]
    assert len(set(quips)) > max(20, 0.9 * len(quips))
    for dungeon in (1, 2):
        t.move(t.ann, seats.play_again, after=dungeon)
    titles = [event.postit.title.text for event in t.told(RoomOpened)]
    assert len(titles) == 45 and len(set(titles)) >= 44
