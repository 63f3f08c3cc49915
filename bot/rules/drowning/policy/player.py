"""The suggested answer to every duty."""

from collections.abc import Callable

from bot.rules.drowning import attempts, bags, bicker, classes, ending, picks, rerolls, treasure, wounds
from bot.rules.drowning.content import content
from bot.rules.drowning.play import Answer, Ask, Duty
from bot.rules.drowning.policy import outfitter
from bot.rules.drowning.state import Game, Seat, Step
from bot.rules.drowning.terms import HARMFUL, HELPFUL, Outcome, Role, Trait


def _any(game: Game, seat: Seat, duty: Duty) -> str:
    return bags.whim(game, duty.key).choice(duty.options) if len(duty.options) > 1 else duty.options[0]


def _pick(game: Game, seat: Seat, duty: Duty) -> str:
    """The best trait for one's own character; for another's, often a kind one and sometimes a cruel one."""
    whim, character = bags.whim(game, duty.key), game.seat(duty.about).hero
    ranked = sorted(whim.sample(duty.options, len(duty.options)), key=lambda t: character.traits[Trait(t)])
    if duty.role is not Role.HARM:
        ranked.reverse()
    mood = whim.random()
    if duty.about == seat.id or mood < 0.5:
        return ranked[0]
    return ranked[-1] if mood > 0.85 else whim.choice(ranked)


def _reroll(game: Game, seat: Seat, duty: Duty) -> str:
    attempt = picks.attempt_of(game, seat.id)
    test, hazard = attempt.test, wounds.hazard_of(game, attempt)
    held = rerolls.sources(game, attempt)
    cheapest = duty.options[0]
    if wounds.damage(test, hazard) >= wounds.life(game, seat.hero):
        return cheapest
    if not rerolls.is_free(held[cheapest]):
        losing = attempts.verdict(attempt) is Outcome.LOST and test.step is Step.ROLLED
        return (
            cheapest if losing and test.fate is None and test.target - min(test.dice) >= 3 else rerolls.KEEP
        )
    free = sum(map(rerolls.is_free, held.values()))
    if rerolls.at_best(test, free).passed != test.passed:
        return cheapest
    # For damage alone, save the last re-roll for a later test unless the die is very bad.
    spare = free > 1 or attempts.verdict(attempt) is not None
    return cheapest if max(rerolls.in_play(test)) >= (4 if spare else 6) else rerolls.KEEP


def _raise(game: Game, seat: Seat, duty: Duty) -> str:
    """Pile it on the highest: a great trait is picked every room, and a dreadful one can often be dodged."""
    return max(duty.options, key=lambda trait: seat.hero.traits[Trait(trait)])


def _level_down(game: Game, seat: Seat, duty: Duty) -> str:
    return min(duty.options, key=lambda trait: seat.hero.traits[Trait(trait)])


def _level_up(game: Game, seat: Seat, duty: Duty) -> str:
    whim, character = bags.whim(game, duty.key), seat.hero
    magic = classes.learnable(character.klass, character.alignment)
    if magic and len(character.powers) < 2 and whim.random() < 0.4:
        return outfitter.power(whim, magic, character.powers)
    mendable = [trait for trait in HARMFUL if trait in duty.options]
    if mendable and whim.random() < 0.4:
        return min(mendable, key=character.traits.__getitem__)
    return max(HELPFUL, key=character.traits.__getitem__)


def _claim(game: Game, seat: Seat, duty: Duty) -> str:
    resisted = classes.RESISTS.get(seat.hero.klass)
    suited = [nature for nature in bicker.NATURES if content().hazards[nature].peril is resisted]
    return bags.whim(game, duty.key).choice(suited or bicker.NATURES)


def _snacks(game: Game, seat: Seat, duty: Duty) -> str:
    return str(bags.whim(game, f"snacks/{game.dungeon}").choice(ending.did_worst(game, game.humans)).id)


_CHOOSERS: dict[Ask, Callable[[Game, Seat, Duty], str]] = {
    Ask.PICK: _pick,
    Ask.REROLL: _reroll,
    Ask.RAISE: _raise,
    Ask.LEVEL_UP: _level_up,
    Ask.LEVEL_DOWN: _level_down,
    Ask.SPLIT: lambda *_: treasure.ACCEPT,
    Ask.CLAIM: _claim,
    Ask.PARLEY: lambda *_: bicker.SHARE,
    Ask.SNACKS: _snacks,
}


def suggest(game: Game, duty: Duty) -> Answer:
    return Answer(_CHOOSERS.get(duty.ask, _any)(game, game.seat(duty.seat), duty))


def _stand_in(game: Game, seat: Seat, duty: Duty) -> Answer | None:
    """Take the suggestion, but spend nothing, fight nobody and cast no vote."""
    if duty.ask in (Ask.START, Ask.SNACKS):
        return None
    answer = Answer(duty.silence) if duty.silence else suggest(game, duty)
    if duty.ask is Ask.REROLL and answer.choice != rerolls.KEEP:
        source = rerolls.sources(game, picks.attempt_of(game, seat.id))[answer.choice]
        return answer if rerolls.is_free(source) else Answer(rerolls.KEEP)
    return answer


def unprompted(game: Game, seat: Seat, duty: Duty) -> Answer | None:
    """The answer that is given without asking anyone, if there is one."""
    if seat.temperament:
        return suggest(game, duty)
    # With everyone away the stand-in stops too: a game never finishes without its players.
    if seat.leaving or (seat.away and any(not human.away for human in game.humans)):
        return _stand_in(game, seat, duty)
    return None
