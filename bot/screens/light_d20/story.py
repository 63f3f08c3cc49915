"""The story of a game of Light d20, with a chapter for each fight and for the time between two."""

from collections.abc import Iterator, Sequence

from bot.rules.light_d20 import events
from bot.rules.light_d20.vocabulary import Condition
from bot.rules.model import Model
from bot.rules.words import Words
from bot.screens.light_d20.fragments import named
from bot.screens.markdown import bold, count, plain, some
from bot.screens.presenter import Tell
from bot.screens.shared.story.model import Chapter, Heading, Paragraph, Part, Story, parts_of, speech_of
from bot.tables.core.events import Contribution, PlayerPost, belongs_in_story
from bot.tables.light_d20.events import Opened, Seating
from bot.tables.light_d20.story_source import LightStorySource

_MOST_LISTED = 8
_RESULTS = {"won": "won", "lost": "lost", "called": "called off"}
_Bookkeeping = events.TurnBegan | events.Passed | events.BetweenFights | events.SecrecyChanged


def _chapters(told: Sequence[Model], tell: Tell) -> list[Chapter]:
    chapters = [Chapter("The party gathers")]
    fights = 0
    is_fighting = False
    for event in told:
        if isinstance(event, events.FoesAdded | events.Initiative) and not is_fighting:
            is_fighting = True
            fights += 1
            foe = f" · {event.name.text}" if isinstance(event, events.FoesAdded) else ""
            chapters.append(Chapter(f"Fight {fights}{foe}"))
        if isinstance(event, Contribution):
            chapters[-1].parts.append(speech_of(event))
        elif isinstance(event, events.Created):
            chapters[-1].parts.append(Paragraph(f"🧭 {named(event.who)} the {event.klass} joins the party."))
        elif not isinstance(event, _Bookkeeping):
            chapters[-1].parts.extend(parts_of(tell(event)))
        if isinstance(event, events.FightEnded):
            is_fighting = False
            chapters.append(Chapter(f"After fight {fights}"))
    return [chapter for chapter in chapters if chapter.parts]


def _fights(told: Sequence[Model]) -> Iterator[str]:
    foes: list[str] = []
    for event in told:
        if isinstance(event, events.FoesAdded):
            foes.append(f"{event.name.text} × {event.count}" if event.count > 1 else event.name.text)
        elif isinstance(event, events.FightEnded):
            result = f"{_RESULTS[event.result]} after {count(event.rounds, 'round')}"
            yield f"⚔️ {some(foes, 3) or 'A fight'}: {result}."
            foes = []


def _section(heading: str, lines: list[str]) -> list[Part]:
    if not lines:
        return []
    earlier = len(lines) - _MOST_LISTED
    more = [Paragraph(f"And {earlier} before those.", is_small=True)] if earlier > 0 else []
    return [Heading(heading), *map(Paragraph, lines[-_MOST_LISTED:]), *more]


def _highlights(told: Sequence[Model]) -> list[Part]:
    heroes = {event.who.label: event.klass for event in told if isinstance(event, events.Created)}
    levels = {event.who.label: event.level for event in told if isinstance(event, events.Levelled)}
    party = [f"🧭 {bold(name)}, level {levels.get(name, 1)} {klass}" for name, klass in heroes.items()]
    deaths = [
        f"🪦 {plain(event.who.label)} the {heroes[event.who.label]}"
        for event in told
        if isinstance(event, events.ConditionChanged)
        and event.condition is Condition.DEAD
        and event.who.label in heroes
    ]
    sections = [
        *_section("The party", party),
        *_section(count(len(deaths), "death"), deaths),
        *_section("Fights", list(_fights(told))),
    ]
    return sections or [Paragraph("Nobody has made a character yet.")]


def _players(told: Sequence[Model], seated: list[Words]) -> list[str]:
    names = [
        event.referee if isinstance(event, Opened) else event.player
        for event in told
        if isinstance(event, Opened | Seating | PlayerPost)
    ]
    return list({name.by: name.text for name in (*names, *seated) if name.by}.values())


def build(source: LightStorySource, tell: Tell) -> Story:
    told = list(filter(belongs_in_story, source.events))
    has_begun = any(isinstance(event, events.Created | Contribution) for event in told)
    return Story(
        "Light d20",
        "Light d20",
        _players(told, source.seated),
        _highlights(told),
        _chapters(told, tell),
        has_begun,
    )
