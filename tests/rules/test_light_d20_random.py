"""Light d20 under random moves: every state can be saved, shown and played on."""

import random
from collections import Counter
from functools import partial

import pytest
from discord import ButtonStyle

from bot.delivery import components
from bot.games import CODEC, PRESENTERS
from bot.rules.light_d20 import refereeing
from bot.rules.light_d20.combat import attacks, foes, statuses, turns
from bot.rules.light_d20.d20_rolls import adjustment_offers, adjustments, checks
from bot.rules.light_d20.d20_rolls.stored_rolls import Damage
from bot.rules.light_d20.equipment import gear, starting_kits
from bot.rules.light_d20.events import ConditionChanged, FightEnded
from bot.rules.light_d20.magic import bards, pending_spells
from bot.rules.light_d20.party import characters
from bot.rules.light_d20.state import FoeTemplate
from bot.rules.light_d20.vocabulary import Class, Harm, Kind, Number, Share, Stat
from bot.rules.refusal import Refusal
from bot.screens.light_d20 import sheets
from bot.tables.light_d20.table import LightTable, Seat
from tests.light_d20 import words

RAT = FoeTemplate(name=words("Rat"), health=5, stats={Stat.DEXTERITY: 9}, attack=2, damage=Damage(1, 8, -1))


def take_offer(play):
    """Whatever is offered must work, and must not kill."""
    for offer in adjustment_offers.current(play.game):
        try:
            match offer:
                case adjustment_offers.SpendToSucceed():
                    adjustments.spend(play, offer.hero, offer.attempt, offer.health)
                    assert offer.attempt.passed
                case adjustment_offers.SpendAnyAmount():
                    adjustments.spend(play, offer.hero, offer.attempt, 1, offer.attempt.blow is not None)
                case adjustment_offers.Lend():
                    adjustments.lend(
                        play, adjustment_offers.lenders(play.game, offer.attempt)[0], offer.attempt
                    )
        except Refusal as refusal:
            raise AssertionError(offer) from refusal
        return


def move(chance, play):
    game, pick = play.game, chance.choice
    if len(game.heroes) < 3:
        key = str(game.last_id)
        hero = characters.create(play, words(key), pick(list(Class)), characters.roll_stats(play.dice, key))
        return starting_kits.hand_out(
            play, hero, starting_kits.Kit("dagger", pick(["none", "small", "dagger"]), 0)
        )
    hero, anyone = pick(game.heroes), pick(game.creatures)
    if game.pending_spells and chance.random() < 0.5:
        return pick([pending_spells.finish, pending_spells.give_back])(play, game.pending_spells[0])
    return pick(
        [
            *[partial(attacks.attack, play, game.acting or hero, anyone)] * 6,
            *[partial(turns.start, play), partial(turns.end_turn, play), partial(take_offer, play)] * 2,
            partial(attacks.begin_pair, play, game.acting or hero, anyone),
            partial(foes.add, play, RAT)
            if len(game.foes) < 2
            else partial(refereeing.harm, play, game.foes, "1"),
            partial(refereeing.harm, play, [anyone], "d6", pick(list(Harm)), pick(list(Share))),
            partial(refereeing.call_saves, play, [anyone], Stat.DEXTERITY),
            partial(statuses.add, play, [anyone], words(pick(["wet", "dazed"])), pick([None, 1, 3])),
            partial(bards.enchant, play, hero, Kind.HUMANS, 1, targets=[anyone]),
            partial(refereeing.correct, play, words("Ref"), anyone, pick(list(Number)), pick([0, 2, 3, 12])),
            partial(turns.remove, play, anyone),
            partial(turns.stabilise, play, game.acting or hero, pick(game.heroes)),
            partial(checks.save, play, hero, Stat.STRENGTH),
            partial(gear.wear, play, hero, pick([0, 3])),
            partial(bards.heal, play, hero, anyone),
            partial(characters.rest, play, False),
            lambda: adjustments.spend(
                play, hero, adjustments.latest_attempt(game, hero), pick([1, 6]), pick([True, False])
            ),
            lambda: adjustments.lend(play, hero, adjustments.latest_attempt(game, anyone)),
        ]
    )()


@pytest.mark.parametrize("seed", range(3))
async def test_random_play(seed):
    chance, seen = random.Random(seed), Counter()
    saved = LightTable(channel=1, guild=1, seed=str(seed), seats=[Seat(user=1, name=words("Ref"))]).to_json()
    for _ in range(700):
        table = CODEC.read_table(saved)
        try:
            told = table.apply(partial(move, chance))
        except Refusal:
            continue
        saved, game = table.to_json(), table.game
        for event in told:
            seen[type(event)] += 1
            assert PRESENTERS.tell(CODEC.read_event(event.to_json()))
        card = components.view(PRESENTERS.live_message(table))
        assert card.content_length() <= 4000
        assert [getattr(part, "style", None) for part in card.walk_children()].count(ButtonStyle.primary) == 1
        assert all(
            sheets.sheet(table, each, 1) and each.health <= each.full_health for each in game.creatures
        )
        if game.fight:
            assert game.acting.standing or game.pending_spells
            assert sorted(place.id for place in game.fight.order) == sorted(
                each.id for each in game.creatures
            )
    assert seen[FightEnded] >= 2 and seen[ConditionChanged] > 10
