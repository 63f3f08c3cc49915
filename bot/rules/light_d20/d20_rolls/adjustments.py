"""Changing a roll after it is made: a barbarian's spent health and a bard's lent die."""

from bot.rules.light_d20 import events
from bot.rules.light_d20.combat import attacks, turns, wounds
from bot.rules.light_d20.d20_rolls import checks
from bot.rules.light_d20.d20_rolls.stored_rolls import Attempt, Bonus, Roll
from bot.rules.light_d20.magic import bards
from bot.rules.light_d20.play import Play, bonus_terms, require_class, spend_magic
from bot.rules.light_d20.state import Creature, Game, Hero
from bot.rules.light_d20.vocabulary import DEATH, MOST_POINTS, Class, Kind, RollKind, enchant, in_range
from bot.rules.refusal import Refusal, Stale


def open_attempt(game: Game, key: int) -> Attempt:
    for attempt in game.attempts:
        if attempt.id == key:
            return attempt
    raise Stale("It is too late to change that roll.")


def latest_attempt(game: Game, creature: Creature, hit: bool = False) -> Attempt:
    """A creature's last roll. Of two attacks, this prefers a miss, or with `hit` a hit."""
    own = [each for each in reversed(game.attempts) if each.roller == creature.id]
    if not own:
        raise Stale("There is no fresh roll to change.")
    return next((each for each in own if bool(each.passed) is hit), own[0])


def room_on_die(attempt: Attempt) -> int:
    """How far spent health can move the die: down to 1 for a save, and otherwise up to 20."""
    return attempt.die - 1 if attempt.what is RollKind.SAVE else 20 - attempt.die


def spendable(hero: Hero) -> int:
    """The most health that a barbarian can spend and live."""
    return hero.health - DEATH - 1


def health_to_succeed(attempt: Attempt) -> int:
    """The health that would turn a failure into a success, or 0 if there is no such amount."""
    if attempt.against is None or attempt.passed:
        return 0
    if attempt.what is RollKind.SAVE:
        gap = attempt.roll.total - attempt.against + 1
    else:
        gap = attempt.against - attempt.roll.total
    if gap <= room_on_die(attempt):
        return gap
    return room_on_die(attempt) if attempt.blow else 0  # A 20 always hits.


def target_remains(game: Game, attempt: Attempt) -> bool:
    """Whether a roll's target is still there. It is not if it has since fallen or gone."""
    if attempt.blow is None:
        return True
    target = game.get(attempt.blow.target)
    return target is not None and not target.defeated


def _require_target(game: Game, attempt: Attempt) -> None:
    if not target_remains(game, attempt):
        raise Refusal("The target has already fallen.")


def _adjust(play: Play, attempt: Attempt, more: Roll, shift: int = 0) -> None:
    """Add to a roll, tell it again, and deal any damage that it has now earned."""
    old = attempt.roll
    was_critical = attempt.critical
    blow = attempt.blow
    attempt.roll = Roll(
        notation=old.notation + more.notation, faces=old.faces + more.faces, total=old.total + more.total
    )
    attempt.shift += shift
    for save in (save for cause in play.game.causes for save in cause.saves if save.attempt == attempt.id):
        save.passed = bool(attempt.passed)
    checks.report(play, attempt, again=True)
    if blow and blow.raw is None and attempt.passed:
        attacks.land(play, attempt, blow)
    elif blow and attempt.critical and not was_critical:
        attacks.deal(play, blow, Roll(notation=f"{blow.most}[critical]", faces=[], total=blow.most))


def spend(play: Play, hero: Hero, attempt: Attempt, health: int, on_damage: bool = False) -> None:
    """Pay health to add to damage, or to move the die: down for a save, and up for anything else."""
    require_class(hero, Class.BARBARIAN)
    in_range(health, 1, MOST_POINTS, "Health spent")
    if attempt.roller != hero.id or not attempt.physical:
        raise Refusal(
            "Health only changes your own attacks, damage, initiative, and Strength or Dexterity rolls."
        )
    if health > spendable(hero):
        raise Refusal(f"That would kill you. You can spend {spendable(hero)} at most.")
    _require_target(play.game, attempt)
    if on_damage and not (attempt.blow and attempt.passed):
        raise Refusal("There is no damage to add to until an attack hits.")
    room = room_on_die(attempt)
    if not on_damage and health > room:
        raise Refusal(f"The die shows {attempt.die}, so it can move by {room} at most.")
    with wounds.tracking_condition(play, hero):
        hero.health -= health
        play.emit(events.Spent(who=hero.who, health=health, left=hero.health))
    if on_damage and attempt.blow:
        attacks.deal(play, attempt.blow, Roll(notation=f"{health}[health]", faces=[], total=health))
    else:
        shift = -health if attempt.what is RollKind.SAVE else health
        _adjust(
            play, attempt, Roll(notation=bonus_terms(Bonus(shift, "health")), faces=[], total=shift), shift
        )
    if attempt.what is RollKind.INITIATIVE:
        turns.raise_initiative(play, hero, attempt.roll.total)


def lend(play: Play, bard: Hero, attempt: Attempt, kind: Kind | None = None) -> None:
    require_class(bard, Class.BARD)
    friend = play.game.creature(attempt.roller)
    if friend is bard or attempt.what in (RollKind.SAVE, RollKind.INITIATIVE):
        raise Refusal("A bard lends a die only to someone else's attack or test.")
    if attempt.lent:
        raise Refusal("That roll already has a lent die.")
    bards.require_lore(bard, enchant(bards.kind_of(friend, kind)))
    _require_target(play.game, attempt)
    spend_magic(bard, 1)
    attempt.lent = True
    play.emit(events.Aided(who=bard.who, deed="lends", target=friend.who))
    die = play.roll(bard, "lend", "1d6[bard]")
    _adjust(play, attempt, die.replaced(notation=f"+{die.notation}"))
    turns.owe_action(play, bard)
