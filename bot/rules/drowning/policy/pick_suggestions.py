"""Which trait to suggest for a pick, and which three to offer."""

from enum import StrEnum
from typing import NamedTuple

from bot.rules.drowning import seeded_choices
from bot.rules.drowning.challenge import answering_ahead, pass_odds, picks
from bot.rules.drowning.content.loader import content
from bot.rules.drowning.content.vocabulary import Role, Trait
from bot.rules.drowning.play import Duty
from bot.rules.drowning.policy.temperaments import temper
from bot.rules.drowning.state import Game
from bot.rules.drowning.state.effects import Pickers


class Intent(StrEnum):
    """What a pick is meant to do to the character. The value is the word that players read."""

    KIND = "kind"
    CRUEL = "cruel"


class Offer(NamedTuple):
    """One of the traits that a pick shows as a button."""

    trait: Trait
    label: Intent | None = None
    """Set on the trait that does the opposite of the suggestion."""


def intent(game: Game, duty: Duty) -> Intent:
    """What a person's role in a pick asks of them.

    The neighbour helps, and the room's creator (or a rival in a bicker) hinders. So does anyone who has
    taken over a pick by hostile magic. Nobody hinders their own character.
    """
    if duty.seat == duty.subject:
        return Intent.KIND
    return Intent.CRUEL if duty.role is Role.HARM or _is_seized(game, duty) else Intent.KIND


def _is_seized(game: Game, duty: Duty) -> bool:
    """Whether hostile magic has given this pick to a player who would not otherwise make it."""
    owner = game.seat(duty.subject)
    spells = [each for each in game.effects(owner.hero, Pickers) if each.seats.get(duty.role) == duty.seat]
    is_hostile = bool(spells) and content().magic[spells[-1].power].hostile
    return is_hostile and duty.seat != picks.usual_picker(game, owner, duty.role)


def _kindest_first(game: Game, duty: Duty) -> list[Trait]:
    """The traits that could be picked, from the best for the character to the worst. Ties go by lot."""
    values = game.seat(duty.subject).hero.traits
    options = seeded_choices.shuffled(game, duty.key, tuple(answering_ahead.likely_free(game, duty)))
    ranked = sorted(map(Trait, options), key=lambda trait: values[trait], reverse=duty.role is not Role.HARM)
    if pass_odds.fate_of(game, picks.attempt_of(game, duty.subject), duty.test):
        ranked.reverse()  # A charmed test passes anyway, so it is the place to use up a bad trait.
    return ranked


def offers(game: Game, duty: Duty) -> tuple[Offer, ...]:
    """The three traits to offer a person, with the suggestion first.

    For their own character they are the three best. For another's they are the suggestion, the runner-up and
    the opposite extreme, which is labelled unless its value is the same as the suggestion's.
    """
    ranked = _kindest_first(game, duty)
    if duty.seat == duty.subject:
        return tuple(Offer(trait) for trait in ranked[:3])
    opposite = Intent.CRUEL
    if intent(game, duty) is Intent.CRUEL:
        ranked.reverse()
        opposite = Intent.KIND
    *others, extreme = ranked
    values = game.seat(duty.subject).hero.traits
    label = opposite if values[extreme] != values[ranked[0]] else None
    return (*(Offer(trait) for trait in others[:2]), Offer(extreme, label))


def weakest(game: Game, duty: Duty) -> Trait:
    """The trait that is worst for the character."""
    return _kindest_first(game, duty)[-1]


def contrary(game: Game, duty: Duty, trait: Trait) -> Intent | None:
    """The label that a trait earns by having the same value as the opposite extreme."""
    if duty.seat == duty.subject:
        return None
    extreme = offers(game, duty)[-1]
    values = game.seat(duty.subject).hero.traits
    return extreme.label if values[trait] == values[extreme.trait] else None


def suggest(game: Game, duty: Duty) -> Trait:
    """The trait that a person's role calls for, or that a bot seat's temperament leans to."""
    seat = game.seat(duty.seat)
    if seat.temperament is None or duty.seat == duty.subject:
        return offers(game, duty)[0].trait
    ranked = _kindest_first(game, duty)
    leaning = temper(seat)
    kindness = leaning.kind
    if game.open_challenge and game.open_challenge.hoard:
        kindness += 0.4 * leaning.greed  # The greedy want someone, anyone, to win the hoard.
    chance = seeded_choices.seeded_random(game, f"mood/{duty.key}")
    mood = chance.random()
    if mood < kindness:
        return ranked[0]
    return ranked[-1] if mood > 1 - leaning.cruel else chance.choice(ranked)
