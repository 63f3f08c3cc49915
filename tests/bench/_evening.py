"""A live evening on a model clock: six seconds a tap, thirty more for a line, a line on a third of picks.

Each player does one thing at a time. They answer the stage if it waits for them, and otherwise work ahead.
"""

import heapq
import random
from functools import partial
from statistics import mean, median
from typing import NamedTuple

from bot.dice.rolling.keyed import KeyedDice
from bot.rules.drowning import engine
from bot.rules.drowning.challenge import rerolls
from bot.rules.drowning.content.vocabulary import Length, Tier
from bot.rules.drowning.dungeon import game_length
from bot.rules.drowning.events import RoomOpened
from bot.rules.drowning.party import seats
from bot.rules.drowning.play import Answer, Ask
from bot.rules.drowning.policy import suggestions, useful_spells
from bot.rules.drowning.state import Game, Phase
from bot.screens.drowning.questions.duty_views import view_of
from tests.bench import Figure

TAP = 6
LINE = 30


class Evening(NamedTuple):
    minutes: float
    cards: int
    hard_finale: bool


def blurple(game, duty):
    """What the blurple button does."""
    suggested = useful_spells.suggest(game, duty) or suggestions.suggest(game, duty)
    repeats = duty.ask is Ask.REROLL and suggested.choice != rerolls.KEEP
    return Answer(rerolls.WHILE_IT_HELPS) if repeats else suggested


def evening(people, seed, cards=24, length=None, working_ahead=True):
    chance = random.Random(seed)
    dice = KeyedDice(f"evening/{seed}")
    game = Game(salt=str(seed), cards=cards, length=length)
    for user in range(1, people + 1):
        engine.apply(game, dice, partial(seats.join, user=user, name="Player"))
    story = engine.apply(game, dice, seats.start).events
    now = 0
    busy = []
    in_panel = set()
    while game.phase is Phase.PLAYING:
        for duty in sorted(engine.duties(game), key=lambda duty: duty.ahead):
            is_free = all(seat != duty.seat for _, seat, _ in busy)
            if is_free and (duty.awaited or (duty.ahead and working_ahead)):
                needs_panel = duty.ahead or (view_of(duty.ask).private_button and not game.map)
                taps = 2 if needs_panel and duty.seat not in in_panel else 1
                if needs_panel:
                    in_panel.add(duty.seat)
                else:
                    in_panel.discard(duty.seat)
                writes = duty.ask is Ask.PICK and chance.random() < 1 / 3
                heapq.heappush(busy, (now + TAP * taps + (LINE if writes else 0), duty.seat, duty.key))
        now, seat, key = heapq.heappop(busy)
        if duty := next(
            (each for each in engine.duties(game) if each.key == key and each.seat == seat), None
        ):
            move = partial(engine.answer, seat=game.seat(seat), key=key, answer=blurple(game, duty))
            story += engine.apply(game, dice, move).events
    dealt = sum(len(event.postit.parts) for event in story if isinstance(event, RoomOpened))
    return Evening(now / 60, dealt, game.map[-1].tier > Tier.EASY)


def _evening(case):
    return evening(**case)


def figures(pool, quick):
    """The minutes of 24 cards, and the lobby's quick and standard games at each size of table."""

    def games(**options):
        return list(pool.map(_evening, [{"seed": seed, **options} for seed in range(5 if quick else 40)]))

    found = []
    longest_standard = 0
    quick_shares = []
    hard_finales = []
    for people in range(1, seats.MOST + 1):
        played = games(people=people, length=Length.STANDARD)
        minutes = [each.minutes for each in played]
        promised = game_length.minutes(played[0].cards, people)
        longest_standard = max(longest_standard, *minutes)
        print(
            f"Standard, {people} live: {played[0].cards} cards, median {median(minutes):.0f} minutes,",
            end=" ",
        )
        print(f"at most {max(minutes):.0f}; the lobby says {promised}", flush=True)
        short = games(people=people, length=Length.QUICK)
        short_minutes = median(each.minutes for each in short)
        print(f"Quick, {people} live: {short[0].cards} cards, median {short_minutes:.0f} minutes", flush=True)
        quick_shares.append(100 * short_minutes / median(minutes))
        hard_finales.append(100 * mean(each.hard_finale for each in played + short))
    for people in (8, 6, 4):
        minutes = median(each.minutes for each in games(people=people))
        found.append(
            Figure(
                f"24 cards live, {people} players", minutes, " minutes", at_most=90 if people == 4 else None
            )
        )
    on_stage = games(people=4, working_ahead=False)
    return [
        *found,
        Figure("The same with nobody working ahead", median(each.minutes for each in on_stage), " minutes"),
        Figure("The longest standard game at any size", longest_standard, " minutes", at_most=120),
        Figure(
            "Quick against Standard, at the size where they are closest", max(quick_shares), "%", at_most=99
        ),
        Figure("A difficult or deadly last room, at the worst size", min(hard_finales), "%", at_least=85),
    ]
