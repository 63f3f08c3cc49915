"""Chooses a line from a list: one that is true, and that the server has not heard lately."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.rules.drowning import seeded_choices
from bot.rules.drowning.content.loader import content
from bot.rules.drowning.content.narrator_lines import Cue, Line
from bot.rules.drowning.narrator import no_repeats
from bot.rules.drowning.narrator.facts import Facts
from bot.rules.drowning.state import Game, Narrated, Topic

_CHANCE_OF_REPEAT = 0.1
"""How often a notable thing is remarked on once all of its lines have been heard."""


class Option(NamedTuple):
    """A list to choose from, and the facts that its lines must fit."""

    list_name: str
    lines: Sequence[Line]
    facts: Facts

    @property
    def true_places(self) -> list[int]:
        return [place for place, line in enumerate(self.lines) if self.facts.allow(line)]


def cued(cue: Cue, facts: Facts) -> Option:
    return Option(cue, content().cues[cue], facts)


def filled(line: Line, facts: Facts) -> Narrated:
    names = {gap: words.deep_copy() for gap, words in facts.names.items() if gap in line.gaps}
    return Narrated(text=line.text, names=names)


def has_unheard(game: Game, option: Option) -> bool:
    return bool(no_repeats.unheard(game, option.list_name, option.true_places))


def choose(game: Game, option: Option) -> Narrated | None:
    """One of a list's true lines, or None if it has none."""
    places = option.true_places
    if not places:
        return None
    return filled(option.lines[no_repeats.draw_place(game, option.list_name, places)], option.facts)


def is_spent(game: Game, topic: Topic) -> bool:
    assert game.challenge is not None
    return topic in game.challenge.narrated


def spend(game: Game, topic: Topic) -> None:
    assert game.challenge is not None
    game.challenge.narrated.append(topic)


def once_a_room(game: Game, topic: Topic, options: Iterable[Option]) -> Narrated | None:
    """A line from the first option that has a fresh one, unless the room has had a line on this topic."""
    if is_spent(game, topic):
        return None
    for option in options:
        chance = seeded_choices.seeded_random(game, f"repeat/{option.list_name}/{game.challenges}")
        is_wanted = has_unheard(game, option) or chance.random() < _CHANCE_OF_REPEAT
        if is_wanted and (line := choose(game, option)):
            spend(game, topic)
            return line
    return None
