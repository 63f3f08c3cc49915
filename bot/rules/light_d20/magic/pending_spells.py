"""Spells that wait for the referee. The rules give no spell an effect, so the referee resolves each one.

A spell waits until it is resolved or given back, even while fights start and end, nights pass and casters go.
"""

from collections.abc import Sequence

from bot.rules.light_d20 import causes, events
from bot.rules.light_d20.play import Play
from bot.rules.light_d20.state import Creature, Game, Hero, Payment, PendingSpell
from bot.rules.light_d20.vocabulary import MOST_PENDING_SPELLS, Consequence, require_room
from bot.rules.refusal import Refusal, Stale
from bot.rules.words import Words


def await_referee(
    play: Play,
    caster: Hero,
    name: Words,
    paid: Payment,
    targets: Sequence[Creature] = (),
    total: int | None = None,
    intent: Words | None = None,
    likeliest: Consequence = Consequence.DAMAGE,
) -> None:
    """Leave a spell for the referee to resolve. A fight waits for that."""
    game = play.game
    require_room(len(game.pending_spells), MOST_PENDING_SPELLS, "spells waiting for the referee")
    game.pending_spells.append(
        PendingSpell(
            id=game.new_id(),
            caster=caster.id,
            cast_by=caster.who.deep_copy(),
            name=name.deep_copy(),
            paid=paid,
            targets=[each.id for each in targets],
            total=total,
            intent=intent and intent.deep_copy(),
            likeliest=likeliest,
        )
    )
    game.step += 1


def pending(game: Game, key: int) -> PendingSpell:
    for spell in game.pending_spells:
        if spell.id == key:
            return spell
    raise Stale("That spell has already been resolved.")


def finish(play: Play, spell: PendingSpell) -> None:
    """Let a spell take effect, with no further damage, healing or condition."""
    causes.close(play.game, spell)
    if not spell.dealt:
        play.emit(events.SpellResolved(who=spell.cast_by, spell=spell.name, worked=True))


def give_back(play: Play, spell: PendingSpell) -> None:
    """Cancel a spell. Its caster regains what they paid, and the action if the turn is still theirs."""
    game = play.game
    paid = spell.paid
    if paid is None or spell.dealt:
        raise Refusal("It is too late to give that spell back.")
    caster = game.creature(spell.caster)
    assert isinstance(caster, Hero)
    causes.close(game, spell)
    caster.magic += paid.magic
    if paid.scroll:
        caster.scrolls.append(paid.scroll)
    caster.prepared += [each.id for each in caster.book if each.id == paid.prepared]
    if game.fight and game.acting is caster:
        game.fight.done = False
    game.step += 1
    play.emit(events.SpellGivenBack(who=caster.who, spell=spell.name))


def note_departure(game: Game, creature: Creature) -> None:
    """A caster has gone. Their spells still wait, but there is nobody to give them back to."""
    for spell in game.pending_spells:
        if spell.caster == creature.id:
            spell.paid = None


def note_rest(game: Game, hero: Hero) -> None:
    """A night has renewed a caster's magic, so only a scroll is left to be given back."""
    for spell in game.pending_spells:
        if spell.caster == hero.id and spell.paid:
            spell.paid = Payment(scroll=spell.paid.scroll)
