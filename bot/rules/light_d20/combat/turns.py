"""Initiative, whose turn it is, and when a fight ends."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cmp_to_key, partial
from itertools import count

from bot.dice.rolling.keyed import Dice
from bot.rules.light_d20 import events
from bot.rules.light_d20.combat import statuses, wounds
from bot.rules.light_d20.d20_rolls.stored_rolls import Attempt, Bonus, Roll
from bot.rules.light_d20.equipment import gear
from bot.rules.light_d20.magic import pending_spells
from bot.rules.light_d20.play import Play, bonus_terms, require_standing
from bot.rules.light_d20.state import Creature, Fight, Game, Hero, Place
from bot.rules.light_d20.vocabulary import Class, Condition, RollKind, SecondWeapon, Stat
from bot.rules.model import Model
from bot.rules.refusal import NotAllowed, Refusal, Stale


def apply(game: Game, dice: Dice, move: Callable[[Play], object]) -> list[Model]:
    """Make a move, and then move the fight on as far as it goes by itself."""
    play = Play(game, dice)
    move(play)
    for hero in game.heroes:
        gear.regrip(play, hero)
    _advance_until_awaited(play)
    return play.events


def _compare(play: Play, one: Place, other: Place) -> int:
    """Order two places by initiative, then by Dexterity, then by as many roll-offs as it takes."""
    first = play.game.creature(one.id)
    second = play.game.creature(other.id)
    lead = other.initiative - one.initiative or second.stat(Stat.DEXTERITY) - first.stat(Stat.DEXTERITY)
    tries = count()
    while not lead:
        at = next(tries)
        for place, creature in ((other, second), (one, first)):
            if len(place.roll_offs) == at:
                place.roll_offs.append(play.roll(creature, "roll-off", "1d20").total)
        lead = other.roll_offs[at] - one.roll_offs[at]
    return lead


def sort_order(play: Play, fight: Fight) -> None:
    fight.order.sort(key=cmp_to_key(partial(_compare, play)))


def roll_initiative(play: Play, creatures: Sequence[Creature]) -> dict[int, Roll]:
    """Give newcomers their places in the fight, if there is one, and return their rolls by id."""
    fight = play.game.fight
    if fight is None:
        return {}
    rolls = {}
    for creature in creatures:
        bonus = bonus_terms(Bonus(creature.bonus(Stat.DEXTERITY), "Dexterity"))
        rolls[creature.id] = play.roll(creature, "initiative", f"1d20{bonus}")
        fight.order.append(Place(id=creature.id, initiative=rolls[creature.id].total))
    sort_order(play, fight)
    told = [
        events.InitiativeRoll(play.game.creature(place.id).who, rolls[place.id], place.roll_offs)
        for place in fight.order
        if place.id in rolls
    ]
    play.emit(events.Initiative(rolls=told))
    return rolls


def _both_sides_stand(game: Game) -> bool:
    return any(hero.standing for hero in game.heroes) and any(foe.standing for foe in game.foes)


def can_start(game: Game) -> bool:
    return game.fight is None and _both_sides_stand(game)


def start(play: Play) -> None:
    game = play.game
    if game.fight:
        raise Refusal("A fight is already on.")
    if not _both_sides_stand(game):
        raise Refusal("A fight needs a character and a foe who are on their feet.")
    game.fight = Fight()
    game.attempts = []
    game.award_due = False
    game.foes = [foe for foe in game.foes if foe.condition is not Condition.DOWN]
    for hero in game.heroes:
        hero.may_prepare = False
    rolls = roll_initiative(play, game.creatures)
    game.fight.turn = game.fight.order[0].id
    _begin_turn(play, game.fight)
    for hero in game.heroes:
        if hero.has_abilities(Class.BARBARIAN):  # They may spend health on it, until someone acts.
            game.attempts.append(
                Attempt(
                    id=game.new_id(),
                    roller=hero.id,
                    what=RollKind.INITIATIVE,
                    stat=Stat.DEXTERITY,
                    roll=rolls[hero.id],
                    against=None,
                )
            )


def raise_initiative(play: Play, hero: Hero, total: int) -> None:
    """Move a character up the order before anyone has acted. If that puts them first, they take the turn."""
    fight = require_fight(play.game)
    fight.place_of(hero.id).initiative = total
    sort_order(play, fight)
    order = [place.id for place in fight.order]
    if order.index(hero.id) < order.index(fight.turn):
        fight.turn = hero.id
        _begin_turn(play, fight)


def require_fight(game: Game) -> Fight:
    if game.fight is None:
        raise Refusal("No fight is on.")
    return game.fight


def require_same_step(game: Game, step: int) -> None:
    if step != game.step:
        raise Stale("The game has moved on since that button. Use the newest message.")


def require_step(game: Game, step: int) -> Creature:
    """Whose turn it is, provided that nothing has happened since a button was drawn."""
    require_same_step(game, step)
    if game.acting is None:
        raise Stale("The fight is over.")
    return game.acting


def has_action(game: Game, creature: Creature) -> bool:
    """Whether a creature could now do something other than attack."""
    fight = game.fight
    is_free = fight is None or (fight.turn == creature.id and not (fight.attacks or game.pending_spells))
    return creature.standing and is_free


@contextmanager
def action(play: Play, creature: Creature, attack: bool = False) -> Iterator[None]:
    """Use up a creature's action. Outside a fight nobody counts them."""
    fight = play.game.fight
    require_standing(creature)
    if fight and fight.turn != creature.id:
        raise NotAllowed("That takes an action, so it has to wait for its turn.")
    if fight and (fight.done or play.game.pending_spells):
        raise Refusal("The referee has a spell to resolve first.")
    if fight and fight.attacks and not attack:
        raise Refusal("This turn's action is going on attacks. Attack again, or end the turn.")
    yield
    play.game.step += 1
    if fight:
        fight.done = not attack
        play.game.close_initiative()


@contextmanager
def main_attack(play: Play, creature: Creature) -> Iterator[None]:
    """Use up one of a turn's attacks. The one that a second weapon adds is not counted here."""
    with action(play, creature, attack=True):
        play.game.close_attempts(creature)
        yield
        if play.game.fight:
            play.game.fight.attacks += 1


def second_weapon_due(game: Game) -> bool:
    """Whether the character whose turn it is has made the first of a pair of attacks, and not the second."""
    if game.fight is None or game.fight.second_weapon is not SecondWeapon.DUE:
        return False
    return isinstance(game.acting, Hero) and len(game.acting.wielded) > 1


def counting_rounds(game: Game) -> bool:
    """Whether it matters that a round passes, even outside a fight."""
    return bool(game.dying) or statuses.any_timed(game)


def end_turn(play: Play) -> None:
    """Finish a spell that waits, or else end a turn. With no fight on, let a round pass."""
    game = play.game
    if game.fight is None and counting_rounds(game):
        game.step += 1
        play.emit(events.RoundPassed())
        for hero in game.dying:
            wounds.bleed(play, hero)
        statuses.count_down(play)
        return
    if game.pending_spells:
        pending_spells.finish(play, game.pending_spells[0])
        return
    fight = require_fight(game)
    play.emit(events.Passed(who=game.creature(fight.turn).who))
    fight.done = True
    game.close_initiative()


def owe_action(play: Play, hero: Hero) -> None:
    """In a fight, take away a character's action: this turn's if it is theirs, and otherwise their next."""
    if fight := play.game.fight:
        if has_action(play.game, hero):
            fight.done = True
            play.emit(events.Passed(who=hero.who, concentrating=True))
        else:
            hero.actions_owed += 1


def stabilise(play: Play, helper: Creature, patient: Creature) -> None:
    if not isinstance(patient, Hero) or patient.condition is not Condition.BLEEDING:
        raise Refusal("They are not bleeding out.")
    with action(play, helper), wounds.tracking_condition(play, patient):
        play.emit(events.Aided(who=helper.who, deed="stabilises", target=patient.who))
        patient.bleeding = 0


def _begin_turn(play: Play, fight: Fight) -> None:
    game = play.game
    creature = game.creature(fight.turn)
    game.step += 1
    game.close_attempts(creature)
    game.called_saves = None
    fight.attacks = 0
    fight.second_weapon = SecondWeapon.UNUSED
    fight.done = not creature.standing
    if isinstance(creature, Hero) and creature.actions_owed and not fight.done:
        creature.actions_owed -= 1
        fight.done = True
        play.emit(events.Passed(who=creature.who, concentrating=True))
    if not fight.done and not _is_over(game):
        play.emit(events.TurnBegan(who=creature.who, round=fight.round))


def _next_turn(play: Play, fight: Fight) -> None:
    order = [place.id for place in fight.order]
    at = (order.index(fight.turn) + 1) % len(order)
    if at == 0:
        fight.round += 1
    fight.turn = order[at]
    for hero in play.game.dying:
        if (hero.fell_on or order[0]) == fight.turn:
            wounds.bleed(play, hero)
    statuses.count_down(play, lambda status: (status.set_on or order[0]) == fight.turn)
    _begin_turn(play, fight)


def _is_over(game: Game) -> bool:
    """Whether the fight is over. It goes on while anyone bleeds, even with one side beaten."""
    return not _both_sides_stand(game) and not game.dying


def _advance_until_awaited(play: Play) -> None:
    game = play.game
    while (fight := game.fight) and not game.pending_spells:
        acting = game.creature(fight.turn)
        allowed = acting.attacks if isinstance(acting, Hero) else 1
        out_of_attacks = fight.attacks >= allowed and not second_weapon_due(game)
        if _is_over(game):
            end(play)
        elif fight.done or not acting.standing or out_of_attacks:
            _next_turn(play, fight)
        else:
            return


def _result(game: Game) -> events.FightResult:
    heroes_stand = any(hero.standing for hero in game.heroes)
    foes_stand = any(foe.standing for foe in game.foes)
    if heroes_stand == foes_stand:
        return "called"
    return "won" if heroes_stand else "lost"


def end(play: Play) -> None:
    game = play.game
    fight = require_fight(game)
    play.emit(events.FightEnded(result=_result(game), rounds=fight.round))
    play.emit(events.BetweenFights())
    game.award_due = _result(game) == "won"
    game.fight = None
    game.called_saves = None
    game.foes = []
    game.attempts = []
    for hero in game.heroes:
        hero.facing = None
        hero.fell_on = None
        hero.actions_owed = 0
        for status in hero.statuses:
            status.set_on = None


def remove(play: Play, creature: Creature) -> None:
    """Take a creature out of the game, and pass its turn on if it has it."""
    game = play.game
    fight = game.fight
    game.heroes = [hero for hero in game.heroes if hero is not creature]
    game.foes = [foe for foe in game.foes if foe is not creature]
    game.close_attempts(creature)
    pending_spells.note_departure(game, creature)
    if fight is None:
        return
    if _is_over(game):
        end(play)
        return
    order = [place.id for place in fight.order]
    if fight.turn == creature.id:
        _next_turn(play, fight)
    # Rounds that were counted from this creature's turn are now counted from the next one's.
    successor = order[(order.index(creature.id) + 1) % len(order)]
    for hero in game.heroes:
        if hero.fell_on == creature.id:
            hero.fell_on = successor
    for status in (status for each in game.creatures for status in each.statuses):
        if status.set_on == creature.id:
            status.set_on = successor
    fight.order = [place for place in fight.order if place.id != creature.id]
