"""Initiative, whose turn it is, and when a fight ends."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cmp_to_key, partial
from itertools import count

from bot.dice.keyed import Dice
from bot.rules.light_d20 import events, wounds
from bot.rules.light_d20.play import Play, plus, require_standing
from bot.rules.light_d20.state import Creature, Fight, Game, Hero, Place
from bot.rules.light_d20.terms import Condition, Stat
from bot.rules.refusal import Refusal, Stale
from bot.rules.words import Model


def apply(game: Game, dice: Dice, move: Callable[[Play], object]) -> list[Model]:
    """Make a move, and then move the fight on as far as it goes by itself."""
    play = Play(game, dice)
    move(play)
    _settle(play)
    return play.events


def _compare(play: Play, one: Place, other: Place) -> int:
    first, second = play.game.creature(one.id), play.game.creature(other.id)
    lead = other.initiative - one.initiative or second.stat(Stat.DEXTERITY) - first.stat(Stat.DEXTERITY)
    tries = count()
    while not lead:
        at = next(tries)
        for place, creature in ((other, second), (one, first)):
            if len(place.roll_offs) == at:
                place.roll_offs.append(play.roll(creature, "roll-off", "1d20").total)
        lead = other.roll_offs[at] - one.roll_offs[at]
    return lead


def arrange(play: Play, fight: Fight) -> None:
    fight.order.sort(key=cmp_to_key(partial(_compare, play)))


def enter(play: Play, creatures: Sequence[Creature]) -> None:
    """Give newcomers their places in the fight, if there is one."""
    if fight := play.game.fight:
        rolls = {
            each.id: play.roll(each, "initiative", "1d20" + plus((each.bonus(Stat.DEXTERITY), "Dexterity")))
            for each in creatures
        }
        fight.order += [Place(id=key, initiative=roll.total) for key, roll in rolls.items()]
        arrange(play, fight)
        new = [place for place in fight.order if place.id in rolls]
        play.emit(
            events.Initiative(rolls=[(play.game.creature(p.id).who, rolls[p.id], p.roll_offs) for p in new])
        )


def _contested(game: Game) -> bool:
    return any(hero.standing for hero in game.heroes) and any(foe.standing for foe in game.foes)


def start(play: Play) -> None:
    game = play.game
    if game.fight:
        raise Refusal("A fight is already on.")
    if not _contested(game):
        raise Refusal("A fight needs a character and a foe who are on their feet.")
    game.fight, game.attempts = Fight(), []
    game.foes = [foe for foe in game.foes if foe.condition is not Condition.DOWN]
    for hero in game.heroes:
        hero.morning = False
    enter(play, game.creatures)
    game.fight.turn = game.fight.order[0].id
    _begin(play, game.fight)


def require_fight(game: Game) -> Fight:
    if game.fight is None:
        raise Refusal("No fight is on.")
    return game.fight


def require_beat(game: Game, beat: int) -> Creature:
    """Whose turn it is, provided that nothing has happened since a button was drawn."""
    if game.acting is None or beat != game.beat:
        raise Stale("The fight has moved on since that button. Use the newest card.")
    return game.acting


@contextmanager
def action(play: Play, creature: Creature, attack: bool = False) -> Iterator[None]:
    """Use up a creature's action. Outside a fight nobody counts them."""
    fight = play.game.fight
    require_standing(creature)
    if fight and fight.turn != creature.id:
        raise Stale("That takes an action, so it has to wait for its turn.")
    if fight and fight.attacks and not attack:
        raise Refusal("This turn's action is going on attacks. Attack again, or end the turn.")
    yield
    play.game.beat += 1
    if fight:
        fight.attacks += attack
        fight.done = not attack


def end_turn(play: Play) -> None:
    """With no fight on, a round passes for whoever is bleeding."""
    game = play.game
    if game.fight is None and game.dying:
        for hero in game.dying:
            wounds.bleed(play, hero)
        return
    fight = require_fight(game)
    fight.done = True
    play.emit(events.Passed(who=game.creature(fight.turn).who))


def owe_action(play: Play, hero: Hero) -> None:
    if fight := play.game.fight:
        if fight.turn == hero.id:
            fight.done = True
        else:
            hero.actions_owed += 1


def stabilise(play: Play, helper: Creature, patient: Creature) -> None:
    if not isinstance(patient, Hero) or patient.condition is not Condition.BLEEDING:
        raise Refusal("They are not bleeding out.")
    with action(play, helper), wounds.watching(play, patient):
        play.emit(events.Aided(who=helper.who, deed="stabilises", target=patient.who))
        patient.bleeding = 0


def _begin(play: Play, fight: Fight) -> None:
    game, creature = play.game, play.game.creature(fight.turn)
    game.beat += 1
    game.close_attempts(creature)
    fight.attacks, fight.done = 0, not creature.standing
    if isinstance(creature, Hero) and creature.actions_owed and not fight.done:
        creature.actions_owed -= 1
        fight.done = True
        play.emit(events.Passed(who=creature.who, concentrating=True))
    if not fight.done and not _decided(game):
        play.emit(events.TurnBegan(who=creature.who, round=fight.round))


def _advance(play: Play, fight: Fight) -> None:
    order = [place.id for place in fight.order]
    at = (order.index(fight.turn) + 1) % len(order)
    fight.round += at == 0
    fight.turn = order[at]
    for hero in play.game.dying:
        if (hero.fell_on or order[0]) == fight.turn:
            wounds.bleed(play, hero)
    _begin(play, fight)


def _decided(game: Game) -> bool:
    """Rounds go on while anyone bleeds, even with one side beaten."""
    return not _contested(game) and not game.dying


def _settle(play: Play) -> None:
    game = play.game
    while fight := game.fight:
        acting = game.creature(fight.turn)
        allowed = acting.attacks if isinstance(acting, Hero) else 1
        if _decided(game):
            end(play)
        elif fight.done or not acting.standing or fight.attacks >= allowed:
            _advance(play, fight)
        else:
            return


def end(play: Play) -> None:
    game, fight = play.game, require_fight(play.game)
    heroes, foes = (any(each.standing for each in side) for side in (game.heroes, game.foes))
    play.emit(
        events.FightEnded(
            result="called" if heroes == foes else "won" if heroes else "lost", rounds=fight.round
        )
    )
    play.emit(events.Regrouped())
    game.fight, game.foes, game.attempts = None, [], []
    for hero in game.heroes:
        hero.facing, hero.fell_on, hero.actions_owed = None, None, 0


def remove(play: Play, creature: Creature) -> None:
    """Take a creature out of the game, and pass its turn on if it has it."""
    game, fight = play.game, play.game.fight
    game.heroes = [hero for hero in game.heroes if hero is not creature]
    game.foes = [foe for foe in game.foes if foe is not creature]
    game.close_attempts(creature)
    if fight is None:
        return
    if _decided(game):
        end(play)
        return
    order = [place.id for place in fight.order]
    if fight.turn == creature.id:
        _advance(play, fight)
    for hero in game.heroes:
        if hero.fell_on == creature.id:
            hero.fell_on = order[(order.index(creature.id) + 1) % len(order)]
    fight.order = [place for place in fight.order if place.id != creature.id]
