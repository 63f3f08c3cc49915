"""People who do any legal thing, at any moment, in any order."""

import random
from collections import Counter
from contextlib import suppress
from functools import partial

import pytest

from bot.dice.rolling.keyed import KeyedDice
from bot.rules.drowning import engine, events
from bot.rules.drowning.challenge import answering_ahead, picks
from bot.rules.drowning.content import custom_hazards, playing_cards
from bot.rules.drowning.content.vocabulary import Class, Pace, Slot
from bot.rules.drowning.dungeon import hands
from bot.rules.drowning.magic import aiming, casting
from bot.rules.drowning.party import characters, seats
from bot.rules.drowning.play import Answer, Ask
from bot.rules.drowning.policy import spell_suggestions, suggestions
from bot.rules.drowning.state import Game, Phase
from bot.rules.refusal import Refusal


def by(seat, rule, **arguments):
    return lambda play: rule(play, play.game.seat(seat.id), **arguments)


def meddle(game, rng):
    seat = rng.choice(game.humans)
    moves = [by(seat, characters.roll_spare)]
    if seat.draft:
        moves.append(by(seat, characters.reclass, draft_id=seat.draft.id, klass=rng.choice(list(Class))))
    if seat.hand:
        held = [None, *(part.card for postit in seat.hand for part in postit.parts.values())]
        where = {"postit_id": rng.choice(seat.hand).id, "slot": rng.choice(list(Slot))}
        moves += [by(seat, hands.regroup, card=rng.choice(held), **where)] * 4
        dial = rng.choice(list(custom_hazards.Dial))
        notch = rng.choice(list(custom_hazards.notches(dial)))
        moves.append(by(seat, hands.turn_dial, postit_id=where["postit_id"], dial=dial, notch=notch))
    for duty in picks.changeable(game, seat):
        moves.append(by(seat, picks.repick, key=duty.key, answer=Answer(rng.choice(duty.options))))
    moves.append(by(seat, seats.set_orders, about="rerolls", order=rng.choice(["ask", "spend"])))
    if rng.random() < 0.15:
        moves = [partial(seats.join, user=rng.randrange(1, 30), name="Newcomer")]
        if len(game.humans) > 1:
            moves.append(by(seat, seats.leave))
    return rng.choice(moves)


def aimed(game, rng):
    seat = rng.choice(game.humans)
    power = rng.choice(seat.character.powers) if seat.character and seat.character.powers else "rocket"
    chosen = ()
    with suppress(Refusal):
        while (step := aiming.aim(game, seat, power, chosen))[1]:
            chosen = (*step[0], rng.choice(step[1].options))
    return by(seat, casting.cast, power=power, chosen=chosen)


def random_move(game, rng):
    if rng.random() < 0.06:
        return aimed(game, rng)
    if rng.random() < 0.08:
        return meddle(game, rng)
    if game.pace is Pace.BY_POST and rng.random() < 0.08:
        return by(rng.choice(game.humans), answering_ahead.begin)
    duty = rng.choice(list(engine.duties(game)))
    haul = game.hauls[0] if game.hauls else None
    shares = tuple(rng.choice(haul.sharers) for _ in haul.items) if haul and haul.sharers else ()
    answer = Answer(rng.choice(duty.options), rng.choice(["", "Words"]), shares)
    return by(game.seat(duty.seat), engine.answer, key=duty.key, answer=answer)


def check(game, story):
    rooms = [event.postit for event in story if isinstance(event, events.RoomOpened)]
    postits = rooms + [postit for seat in game.seats for postit in seat.hand]
    parts = [(slot, part) for postit in postits for slot, part in postit.parts.items()]
    assert Counter(game.deck + [part.card for _, part in parts]) == Counter(playing_cards.DECK)
    assert all(Slot.MAIN in postit.parts for postit in postits)

    heroes = [seat.character for seat in game.seats if seat.character]
    items = game.abandoned + (game.challenge.hoard if game.challenge else [])
    items += [item for owner in heroes for item in owner.treasure]
    items += [item for haul in game.hauls for item in haul.items]
    lost = sum(len(event.items) for event in story if isinstance(event, events.TreasureLost))
    lost += len([e for e in story if isinstance(e, events.Cast) and e.power == "rocket" and e.item])
    assert len(items) == len({item.id for item in items}) == sum(sum(room.penalties) for room in rooms) - lost

    assert all(0 < hero.hp <= hero.max_hp and min(hero.traits.values()) >= 1 for hero in heroes)
    if game.phase is Phase.PLAYING:
        duties = list(engine.duties(game))
        assert 3 <= len(game.seats) <= 8
        assert any(duty.awaited for duty in duties)
        assert len({duty.key for duty in duties}) == len(duties)
        if game.is_live:
            assert len([duty for duty in duties if duty.awaited and duty.ask is Ask.PICK]) <= 1
        assert all(duty.options and game.seat(duty.seat) in game.humans for duty in duties)


def dealt(people, seed, pace=Pace.LIVE, **options):
    game = Game(salt=str(seed), pace=pace, **options)
    dice = KeyedDice(f"{people}/{seed}")
    for user in range(1, people + 1):
        engine.apply(game, dice, partial(seats.join, user=user, name=f"P{user}"))
    return game, dice, engine.apply(game, dice, seats.start).events


@pytest.mark.parametrize("people", range(1, 9))
def test_every_game_ends_loses_nothing_and_matches_a_twin_reloaded_after_every_move(people):
    rng = random.Random(people)
    # The more people there are, the more moves a room takes, so larger tables play fewer cards.
    game, dice, story = dealt(people, 0, list(Pace)[people % 2], cards=24 if people <= 2 else 12)
    saved = game.to_json()
    for _ in range(5000):
        move = random_move(game, rng)
        twin = Game.from_json(saved)
        try:
            told = engine.apply(game, dice, move).events
        except Refusal:
            assert game.to_json() == saved
            continue
        story += told
        assert engine.apply(twin, dice, move).events == told
        saved = game.to_json()
        assert twin.to_json() == saved
        check(game, story)
        if game.phase is Phase.OVER:
            break
    assert game.phase is Phase.OVER
    assert all(
        part.what in playing_cards.may_carry(part.card, slot)
        for event in story
        if isinstance(event, events.RoomOpened)
        for slot, part in event.postit.parts.items()
    )


@pytest.mark.parametrize("pace", Pace)
def test_a_game_that_is_thick_with_magic_still_ends(pace):
    rng = random.Random(pace)
    game, dice, story = dealt(4, 2, pace)
    asked = set()
    for _ in range(5000):
        for seat in game.living:
            if not seat.hero.powers and rng.random() < 0.1:
                seat.hero.powers = ["rocket", *rng.choices(["holy-do-over", "zombie", "balm", "abyss"], k=2)]
        story += engine.run_on(game, dice).events
        with suppress(Refusal):
            story += engine.apply(game, dice, random_move(game, rng)).events
        check(game, story)
        asked |= {duty.ask for duty in engine.duties(game)}
        if game.phase is Phase.OVER:
            break
    assert game.phase is Phase.OVER and asked & {Ask.DEFLECT, Ask.ZOMBIE, Ask.WOUND}


def test_suggestions_are_legal_stable_and_blind_to_other_hands():
    rng = random.Random(1)
    game, dice, _ = dealt(4, 1)
    while game.phase is Phase.PLAYING:
        duty = rng.choice(list(engine.duties(game)))
        suggestion = suggestions.suggest(game, duty)
        blind = game.replaced(deck=[])
        backs = {seat.id: [None] * len(seat.hand) for seat in game.seats if seat.id != duty.seat}
        blind.seats = [seat.replaced(hand=backs.get(seat.id, seat.hand)) for seat in game.seats]
        assert suggestion.choice in duty.options
        assert suggestions.suggest(blind, duty) == suggestion
        assert spell_suggestions.impulse(blind, blind.seat(duty.seat)) == spell_suggestions.impulse(
            game, game.seat(duty.seat)
        )
        engine.apply(game, dice, by(game.seat(duty.seat), engine.answer, key=duty.key, answer=suggestion))
