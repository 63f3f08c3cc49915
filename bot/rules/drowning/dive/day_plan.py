"""What is the same for everyone on one day: the traits, each class's magic, the doors and their flaws."""

import random

from bot.dice.rolling.keyed import KeyedDice
from bot.rules.drowning import seeded_choices
from bot.rules.drowning.content import playing_cards
from bot.rules.drowning.content.loader import content
from bot.rules.drowning.content.vocabulary import HARMFUL, TESTS, Alignment, Class, Peril, Slot, Tier, Trait
from bot.rules.drowning.party import classes
from bot.rules.drowning.policy import character_suggestions, room_suggestions
from bot.rules.drowning.state import Draft, Game, PostIt, Seat
from bot.rules.words import Words

_TIERS = ((1,), (1, 1, 2), (1, 2, 2), (2, 2, 3), (2, 3), (2, 3, 3), (3,))
"""By depth: the list from which a door's tier is drawn. The last goes on for ever."""
_FREE_OF_PRESSURE_DOWN_TO = 4
_HARMLESS_DOWN_TO = 3
"""The deepest room whose hazard may cost no hit points."""


def begin(seed: str) -> Game:
    plan = Game(salt=seed)
    plan.setting = seeded_choices.seeded_random(plan, "setting").choice(list(content().settings))
    return plan


def traits(plan: Game) -> dict[Trait, int]:
    dice = KeyedDice(plan.salt)
    return {trait: dice.roll(6, trait) for trait in Trait}


def learnable(plan: Game, klass: Class) -> list[str]:
    """The good powers that need no second character."""
    good = classes.learnable(plan, klass, Alignment.GOOD)
    return [power for power in good if content().magic[power].alone]


def draft(plan: Game, klass: Class) -> Draft:
    """The day's character as one class, yet to be named."""
    made = Draft(id=0, rolled=traits(plan), name=Words(text=""), klass=klass, alignment=Alignment.GOOD)
    chance = seeded_choices.seeded_random(plan, f"magic/{klass}")
    while len(made.powers) < classes.power_count(made):
        made.powers.append(character_suggestions.power(chance, learnable(plan, klass), made.powers))
    character_suggestions.reclass(plan, _nobody(), made, klass, Alignment.GOOD)
    return made


def suggested_class(plan: Game) -> Class:
    return character_suggestions.draft(plan.deep_copy(), _nobody(), traits(plan)).klass


def _nobody() -> Seat:
    return Seat(id=0, name=Words(text=""))


def pressure(depth: int) -> int:
    """The penalty that depth alone adds to a room. Each point is also a treasure."""
    return max(0, depth - _FREE_OF_PRESSURE_DOWN_TO)


def hoard(postit: PostIt, depth: int) -> int:
    """How many treasures a room holds: one for each point of its penalty."""
    return sum(postit.penalties) + pressure(depth)


def doors(plan: Game, depth: int) -> list[PostIt]:
    """Draw the next two rooms: one to drown in and one to fall in, with monsters of different tiers."""
    chance = seeded_choices.seeded_random(plan, f"doors/{depth}")
    tiers = _TIERS[min(depth, len(_TIERS)) - 1]
    monsters = list(Tier) if depth > 1 else [Tier.EASY, Tier.DIFFICULT]
    return [
        _room(plan, chance, depth, peril, Tier(chance.choice(tiers)), monster)
        for peril, monster in zip(Peril, chance.sample(monsters, len(Peril)), strict=True)
    ]


def _room(plan: Game, chance: random.Random, depth: int, peril: Peril, tier: Tier, monster: Tier) -> PostIt:
    def card(rating: Tier) -> playing_cards.Card:
        return chance.choice([each for each in playing_cards.DECK if playing_cards.tier(each) == rating])

    main = card(tier)
    hazards = content().hazards
    fitting = [
        name
        for name in playing_cards.may_carry(main, Slot.MAIN)
        if hazards[name].peril is peril and (hazards[name].difference or depth <= _HARMLESS_DOWN_TO)
    ]
    # The deeper the room, the likelier a hazard that rolls damage dice.
    weights = [
        hazards[name].weight * (depth * depth if hazards[name].dice_on_fail else 1) for name in fitting
    ]
    [hazard] = chance.choices(fitting, weights)
    postit = room_suggestions.postit(plan, {})
    room_suggestions.place(plan, postit, Slot.MAIN, main, hazard)
    room_suggestions.place(plan, postit, Slot.MONSTER, card(monster))
    return postit


def harmful_traits(plan: Game, depth: int, peril: Peril) -> list[Trait]:
    """What the dungeon picks for each test of a room."""
    return seeded_choices.seeded_random(plan, f"harm/{depth}/{peril}").sample(HARMFUL, TESTS)
