"""Bringing foes in and taking them away."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.rules import name_matching
from bot.rules.light_d20 import events, plurals, typed_input
from bot.rules.light_d20.combat import turns
from bot.rules.light_d20.play import Play
from bot.rules.light_d20.state import Foe, FoeTemplate
from bot.rules.light_d20.vocabulary import MOST_FOES, in_range
from bot.rules.refusal import Refusal
from bot.text import clip, escape

_COUNT_FIRST = re.compile(r"(?P<count>[0-9]{1,4})(?: ?[x×])? (?P<name>.+)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(?P<name>.+?)(?: x ?| ?× ?)(?P<count>[0-9]{1,4})", re.IGNORECASE)


class Band(NamedTuple):
    """Several foes of one kind."""

    template: FoeTemplate
    size: int


def _band(saved: Sequence[FoeTemplate], entry: str) -> Band:
    for template in saved:
        if name_matching.same_name(template.name.text, entry):
            return Band(template, 1)
    counted = _COUNT_FIRST.fullmatch(entry) or _COUNT_LAST.fullmatch(entry)
    name = counted["name"] if counted else entry
    names = {f"#{at}": template.name.text for at, template in enumerate(saved)}
    found = list(plurals.best_matches(names, name))
    if len(found) > 1:
        raise Refusal(f"More than one saved foe fits “{escape(clip(name, 40))}”. Give its whole name.")
    if found:
        return Band(saved[list(names).index(found[0])], int(counted["count"]) if counted else 1)
    raise Refusal(f"No saved foe is called “{escape(clip(name, 40))}”. **Referee → Foes** lists them.")


def parse_bands(saved: Sequence[FoeTemplate], typed: str) -> list[Band]:
    """The saved foes in a list such as `3 goblins, Ogre, rat x2`."""
    one_name = any(name_matching.same_name(template.name.text, typed) for template in saved)
    return [_band(saved, entry) for entry in ([typed] if one_name else typed_input.listed(typed))]


def add(play: Play, template: FoeTemplate, count: int = 1) -> None:
    game = play.game
    if len(game.foes) + in_range(count, 1, MOST_FOES, "The number of foes") > MOST_FOES:
        raise Refusal(f"The limit is {MOST_FOES} foes, and there are {len(game.foes)}. Dismiss the fallen.")
    namesakes = [
        foe.number or 1 for foe in game.foes if name_matching.same_name(foe.name.text, template.name.text)
    ]
    first = max(namesakes, default=0) + 1
    foes = [
        Foe(
            id=game.new_id(),
            name=template.name.deep_copy(),
            number=number if namesakes or count > 1 else 0,
            secret=game.secret_foes,
            stats=dict(template.stats),
            health=template.health,
            full_health=template.health,
            armour=template.armour,
            attack=template.attack,
            damage_dice=template.damage.dice,
            damage_sides=template.damage.sides,
            damage_bonus=template.damage.bonus,
            style=template.style,
        )
        for number in range(first, first + count)
    ]
    for foe in foes:
        typed_input.require_unused(game, foe.label)
    game.foes += foes
    play.emit(
        events.FoesAdded(
            name=template.name.deep_copy(),
            count=count,
            health=template.health,
            dodge=template.dodge,
            secret=game.secret_foes,
        )
    )
    turns.roll_initiative(play, foes)


def add_bands(play: Play, bands: Sequence[Band]) -> None:
    if not bands:
        raise Refusal("Name some saved foes, as in `3 goblins, ogre`.")
    for band in bands:
        add(play, band.template, band.size)


def dismiss(play: Play, foe: Foe) -> None:
    play.emit(events.Dismissed(who=foe.who))
    turns.remove(play, foe)


def set_secret(play: Play, secret: bool) -> None:
    """Hide the numbers of every foe from the players, or show them."""
    play.game.secret_foes = secret
    for foe in play.game.foes:
        foe.secret = secret
    play.emit(events.SecrecyChanged(secret=secret))
