"""Finds the lines that players wrote in an event or a scene, and names each so that it can be applauded."""

from collections.abc import Iterable, Iterator
from hashlib import blake2b

from bot.rules.drowning import events
from bot.rules.drowning.content.vocabulary import ROLES
from bot.rules.drowning.events import Quote
from bot.rules.drowning.state import Attempt, Test, Who
from bot.rules.model import Model
from bot.rules.words import Words
from bot.store.applause import LinePlace as LinePlace
from bot.tables.core.events import PlayerPost


def key_of(quote: Quote) -> str:
    """A post keeps its key when it is edited. Any other line is known by its author and its text."""
    return quote.post or blake2b(f"{quote.line.by}/{quote.line.text}".encode(), digest_size=8).hexdigest()


def _by(who: Who, line: Words | None) -> Iterator[Quote]:
    if line and line.by:
        yield Quote(speaker=who.name, player=who.player, line=line)


def _in_tests(who: Who, tests: list[Test]) -> Iterator[Quote]:
    for test in tests:
        for pick in filter(None, map(test.firm_picks.get, ROLES)):
            if pick.line and pick.line.by:
                yield Quote(speaker=pick.speaker or pick.player, player=pick.player, line=pick.line)
        for reroll in test.rerolls:
            yield from _by(who, reroll.line)


def in_event(event: Model) -> Iterator[Quote]:
    """The lines in the order in which they are shown. An attempt under way stops at its open test."""
    match event:
        case Attempt(who=Who() as who):
            yield from _in_tests(who, event.tests[: event.index + 1])
        case events.Attempted():
            yield from in_event(event.attempt)
        case events.Cast() | events.Offered() | events.Bickered():
            yield from _by(event.who, event.line)
        case events.Engraved():
            yield from _by(event.who, event.epitaph)
        case PlayerPost(writing=writing) if writing.words.by:
            yield Quote(
                speaker=event.speaker,
                player=event.player,
                line=writing.words,
                rolls=writing.rolls,
                post=event.key,
            )


def newest(shown: Iterable[tuple[int, Model]]) -> LinePlace | None:
    """The last written line in some events, each given with its entry as counted from its table's first."""
    lines = [LinePlace(key_of(quote), entry) for entry, event in shown for quote in in_event(event)]
    return lines[-1] if lines else None
