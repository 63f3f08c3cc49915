"""Who picks which trait, and the target that the picks add up to."""

from collections.abc import Iterator

from bot.rules.drowning.content.vocabulary import HARMFUL, HELPFUL, Class, Role, Trait
from bot.rules.drowning.pace import pace_rules
from bot.rules.drowning.play import Answer, Ask, Duty, Play
from bot.rules.drowning.state import Attempt, Character, Game, Pick, PostIt, Seat, Step
from bot.rules.drowning.state.effects import Boost, Pickers
from bot.rules.refusal import Stale


def attempt_of(game: Game, seat_id: int) -> Attempt:
    attempt = game.challenge.attempt(seat_id) if game.challenge else None
    assert attempt is not None
    return attempt


def picker(game: Game, owner: Seat, role: Role) -> int:
    """The seat that makes one kind of pick for a character in the open challenge."""
    for effect in reversed(game.effects(owner.hero, Pickers)):
        if game.has_seat(effect.seats.get(role)):
            return effect.seats[role]
    return usual_picker(game, owner, role)


def usual_picker(game: Game, owner: Seat, role: Role) -> int:
    """The seat that makes one kind of pick for a character if no magic interferes."""
    if role is Role.OWN:
        return owner.id
    others = [seat for seat in game.clockwise(owner.id) if seat.since <= game.challenges]
    if role is Role.SECOND:
        people = [seat for seat in others if seat.user is not None]
        if owner.user is not None and people:  # A person is helped by a person, if there is one.
            return people[0].id
        return others[0].id
    assert game.challenge is not None
    if game.challenge.creator:
        return game.challenge.creator
    # A bicker has no creator, so the next rival picks.
    return next(seat.id for seat in others if seat.id in game.hauls[0].claims)


def value(game: Game, character: Character, trait: Trait) -> int:
    """A trait's value now, with any magic that raises it."""
    is_helpful = trait in HELPFUL
    boosts = [boost for boost in game.effects(character, Boost) if boost.helpful == is_helpful]
    return character.traits[trait] + len(boosts)


def card_penalty(postit: PostIt, character: Character) -> int:
    """What a room's cards take off this character's tests. A warrior ignores those up to their level."""
    ignored = character.level if character.klass is Class.WARRIOR else 0
    return sum(tier for tier in postit.penalties if tier > ignored)


def penalty(game: Game, character: Character) -> int:
    """The monster penalty on this character in the open challenge."""
    challenge = game.challenge
    if challenge is None or challenge.postit is None:
        return 0
    return max(0, card_penalty(challenge.postit, character) + challenge.pressure - challenge.tornadoes)


def target(game: Game, character: Character, traits: list[Trait]) -> int:
    helpful = sum(value(game, character, trait) for trait in traits if trait in HELPFUL)
    harmful = sum(value(game, character, trait) for trait in traits if trait in HARMFUL)
    return helpful - harmful - penalty(game, character)


def awaits_owner(game: Game, attempt: Attempt) -> bool:
    """Whether the owner picks first and has yet to finish, so that any other pick is provisional."""
    return pace_rules(game).owner_picks_first and (
        not attempt.tests or Role.OWN not in attempt.tests[-1].picks
    )


def duty_for(game: Game, attempt: Attempt, index: int, role: Role, freed: Trait | None = None) -> Duty:
    owner = game.seat(attempt.seat)
    made = [pick for test in attempt.tests for pick in test.picks.values()]
    used = {pick.trait for pick in made if role is not Role.OWN or not pick.provisional} - {freed}
    traits = HARMFUL if role is Role.HARM else HELPFUL
    options = tuple(trait for trait in traits if trait not in used)
    generation = attempt.generation + attempt.tests[index].generation
    key = f"p{game.challenges}.{owner.id}.{index}{role[0]}{generation}"
    return Duty(Ask.PICK, picker(game, owner, role), key, options, subject=owner.id, test=index, role=role)


def owed(game: Game, attempt: Attempt) -> Iterator[Duty]:
    """The picks that an attempt is waiting for."""
    if not attempt.outright:
        for index, role in pace_rules(game).open_picks(game, attempt):
            yield duty_for(game, attempt, index, role)


def pick(play: Play, seat: Seat, duty: Duty, answer: Answer) -> None:
    game = play.game
    trait = Trait(answer.choice)
    attempt = attempt_of(game, duty.subject)
    made = attempt.tests[duty.test].picks
    if duty.role is not Role.OWN and awaits_owner(game, attempt):
        made[duty.role] = Pick(
            trait=trait, player=seat.name, seat=seat.id, posted=answer.posted, provisional=True
        )
        return
    line = answer.line(seat)
    hero = game.seat(duty.subject).hero
    on_offer = [rating for each, rating in hero.traits.items() if each in duty.options]
    is_harshest = duty.role is Role.HARM and min(on_offer) < hero.traits[trait] == max(on_offer)
    made[duty.role] = Pick(
        trait=trait,
        player=seat.name,
        seat=seat.id,
        stand_in=seat.away,
        posted=answer.posted,
        line=line,
        speaker=seat.speaker if line else None,
        value=value(game, hero, trait),
        harshest=is_harshest,
    )


def unfinished_attempts(game: Game) -> list[Attempt]:
    """The attempts at the open challenge that have not ended, even those that have yet to begin."""
    attempts = game.open_challenge.attempts if game.open_challenge else []
    return [attempt for attempt in attempts if attempt.outcome is None]


def made_for(game: Game, duty: Duty) -> Pick:
    """The pick that a duty from `changeable` would replace."""
    return attempt_of(game, duty.subject).tests[duty.test].picks[duty.role]


def changeable(game: Game, seat: Seat) -> list[Duty]:
    """This seat's picks that nobody has answered or rolled yet, each as the duty that would remake it."""
    found = []
    for attempt in unfinished_attempts(game):
        for index, test in enumerate(attempt.tests):
            for role, made in sorted(test.picks.items(), key=lambda each: not each[1].provisional):
                unanswered = test.step is Step.PICKING and (role is not Role.OWN or len(test.firm_picks) == 1)
                is_anothers = made.provisional and made.seat != seat.id
                if unanswered and not is_anothers and picker(game, game.seat(attempt.seat), role) == seat.id:
                    found.append(duty_for(game, attempt, index, role, freed=made.trait))
    return found


def repick(play: Play, seat: Seat, *, key: str, answer: Answer) -> None:
    duty = next((each for each in changeable(play.game, seat) if each.key == key), None)
    if duty is None or answer.choice not in duty.options:
        raise Stale("That pick can no longer be changed to that.")
    pick(play, seat, duty, answer)
    # Whoever was about to answer it must see it again.
    attempt_of(play.game, duty.subject).tests[duty.test].generation += 1
