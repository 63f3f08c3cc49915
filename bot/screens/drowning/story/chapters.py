"""Sorts a journal into chapters, one for each room.

A journal is in order of arrival, and the game doesn't wait for stragglers. So a post is held for its scene,
and a late epitaph or a late split goes back to the room that it is about.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.rules.drowning import events
from bot.rules.drowning.content.loader import content
from bot.rules.drowning.content.vocabulary import Outcome, Peril
from bot.rules.drowning.dungeon import room_choice
from bot.rules.drowning.state import Attempt, Square, Who
from bot.rules.model import Model
from bot.rules.words import Words
from bot.screens.drowning import fragments, illustrations, room_credits
from bot.screens.drowning.events import magic_events
from bot.screens.drowning.events.narration import narrated
from bot.screens.drowning.story import scenes
from bot.screens.drowning.story.highlights import Death, highlights
from bot.screens.layout import Picture, Screen
from bot.screens.markdown import dotted, plain, some
from bot.screens.presenter import Tell
from bot.screens.shared.story.model import (
    Aside,
    Chapter,
    Heading,
    Paragraph,
    Part,
    Speech,
    Story,
    parts_in,
    parts_of,
    speech_of,
)
from bot.tables.core.events import Closed, Contribution, PlayerPost, Undone, belongs_in_story
from bot.tables.drowning.events import Added, PostedForTest, StoodIn
from bot.tables.drowning.story_source import DrowningStorySource

_Bookkeeping = StoodIn | events.Changed | events.Hosting | events.Salved | events.PickMoved | Undone


class _Plot(NamedTuple):
    """A death, and the place in a chapter that is kept for its gravestone."""

    death: Death
    stone: list[Part]


class _Draft(NamedTuple):
    """A chapter whose parts are in runs, so that an earlier run can still be added to."""

    chapter: Chapter
    runs: list[list[Part]]

    def add(self, parts: Iterable[Part]) -> list[Part]:
        self.runs.append(list(parts))
        return self.runs[-1]


class _Remark(NamedTuple):
    """Talk that is outside any test, and may answer a post for this seat's scene."""

    after_seat: int | None
    speech: Speech


def _in_order_of_writing(told: Sequence[Model]) -> list[Model]:
    """Move each added message back to where it was written."""

    def place(numbered: tuple[int, Model]) -> tuple[int, int]:
        number, event = numbered
        return (number - 1 - event.late_by, event.original) if isinstance(event, Added) else (number, 0)

    return [event for _, event in sorted(enumerate(told), key=place)]


class _Builder:
    def __init__(self, tell: Tell) -> None:
        self._tell = tell
        self.drafts: list[_Draft] = []
        self.setting = ""
        self.dungeon = 1
        self.squares: list[Square] = []
        self.endings: list[events.Ended] = []
        self.deaths: list[Death] = []
        self.players: dict[int, str] = {}
        """Each person's latest name."""
        self._posts: defaultdict[int, list[PostedForTest]] = defaultdict(list)
        """By seat: the posts for a scene that has yet to be told."""
        self._last_posted_for: int | None = None
        self._remarks: deque[_Remark] = deque()
        self._plots: dict[tuple[int, str], list[_Plot]] = {}
        """By seat and name: the deaths that have no epitaph yet."""
        self._found_in: dict[str, _Draft] = {}
        """By the name of a treasure: the chapter that is about it."""
        self._way_in: _Draft | None = None
        """The dungeon's opening chapter, while the party is still arriving. By post, room 1 opens first."""
        self._haul_chapter: _Draft | None = None
        self._dispute: list[Part] = []
        """Claims on a haul. They don't say which, so they wait for the next event that does."""

    @property
    def _current(self) -> _Draft:
        return self.drafts[-1] if self.drafts else self._start("The way in")

    @property
    def is_over(self) -> bool:
        return bool(self.endings) and self.endings[-1].map is self.squares

    def _start(self, title: str, *opening: Part) -> _Draft:
        if self.drafts:
            self.close_scenes()
        self.drafts.append(_Draft(Chapter(title, volume=f"Part {self.dungeon}"), [list(opening)]))
        return self.drafts[-1]

    def _as_told(self, event: Model) -> Iterator[Part]:
        return parts_of(self._tell(event))

    def meet(self, *names: Words) -> None:
        self.players.update({name.by: name.text for name in names if name.by})

    def add(self, event: Model, following: Model | None) -> None:
        match event:
            case events.Gathered():
                self._open_dungeon(event)
            case events.RoomOpened():
                self._open_room(event)
            case events.BickerOpened():
                self._open_bicker(event)
            case events.Ended():
                self._end_dungeon(event)
            case PostedForTest():
                self._last_posted_for = event.occasion.subject.seat
                self._posts[event.occasion.subject.seat].append(event)
            case PlayerPost() if event.undone:
                self._current.add([Aside("Written for a move that was undone", [speech_of(event)])])
            case PlayerPost() if isinstance(following, events.Cast) and following.who.player == event.player:
                self._current.add([speech_of(event)])
            case Contribution():
                self._remarks.append(_Remark(self._last_posted_for, speech_of(event)))
                self._release_remarks()
            case events.Attempted():
                self._add_scene(event)
            case events.Cast():
                self._current.add(parts_in(magic_events.without_dice(event)))
                if event.killed and event.peril:
                    self._bury(event.touched[0].who, event.peril)
            case events.Landed():
                self._current.add(self._as_told(event))
                if event.killed:
                    self._bury(event.hit.who, event.peril)
            case events.Engraved():
                self._engrave(event)
            case events.Found():
                self._found_in |= dict.fromkeys(
                    (item.text for item in (*event.won, *event.abandoned)), self._current
                )
                if event.abandoned or not isinstance(following, events.Shared):
                    self._current.add(self._as_told(event))
            case events.Bickered() | events.Staked():
                self._dispute += self._as_told(event)
            case events.Offered() | events.Shared():
                items = [item for share in event.shares for item in share.items]
                self._turn_to_haul(items).add(self._as_told(event))
            case events.TreasureLost() if event.why != "unwon":
                self._turn_to_haul(event.items).add(self._as_told(event))
            case events.Named():
                chapter = self._found_in[event.new.text] = self._found_in.get(event.old.text, self._current)
                chapter.add(self._as_told(event))
            case events.Snacks():
                pass  # The dungeon's results have been amended with the verdict.
            case Closed():
                self.close_scenes()
                if not self.is_over:
                    self._current.add([Paragraph("*The table closed here.*")])
            case events.Entered():
                self.meet(event.who.player)
                (self._way_in or self._current).add(self._as_told(event))
            case _:
                if isinstance(event, events.Joined | events.Replaced) and self._current is not self._way_in:
                    self._way_in = None
                self._current.add(self._as_told(event))

    # Chapters.

    def _open_dungeon(self, event: events.Gathered) -> None:
        self.setting = event.setting
        self.dungeon = event.dungeon
        opening = " ".join(map(narrated, event.prologue)) or content().settings[event.setting].intro
        self._way_in = self._start(
            "The way in" if event.dungeon == 1 else f"Part {event.dungeon} · The way back in",
            Paragraph(opening),
        )

    def _open_room(self, event: events.RoomOpened) -> None:
        postit = event.postit
        if event.number == 1:
            self.squares = []
        else:
            self._way_in = None
        self.squares.append(room_choice.next_square(self.squares, postit, event.direction))
        self.meet(event.creator)
        facts = dotted(
            fragments.rating(postit),
            *(plain(name) for name, _ in fragments.extras(postit)),
            room_credits.in_full(postit, event.creator),
        )
        title = f"Room {event.number} · {postit.title.text}"
        self._start(title, Paragraph(plain(postit.description)), Paragraph(facts, is_small=True))

    def _open_bicker(self, event: events.BickerOpened) -> None:
        home = self._turn_to_haul(event.items)
        if event.round > 1 and home is self._current:
            self.close_scenes()
            home.add([Heading(f"Round {event.round}")])
            return
        room, _, name = home.chapter.title.partition(" · ")
        title = (
            f"A bicker · Over the treasure of {room.lower()}"
            if room.startswith("Room")
            else f"A bicker · {name}"
        )
        self._haul_chapter = self._start(
            title.removesuffix(" · "), Paragraph(f"At stake: {some(event.items)}.")
        )
        self._found_in |= dict.fromkeys((item.text for item in event.items), self._haul_chapter)

    def _end_dungeon(self, event: events.Ended) -> None:
        self.endings.append(event)
        self.squares = event.map
        self.meet(*(standing.player for standing in event.standings))
        card = self._tell(event)
        parts: list[Part] = []
        for block in card.boxes[0].blocks if isinstance(card, Screen) else card.box.blocks:
            if isinstance(block, str):
                parts += parts_in(block)
            elif isinstance(block, Picture):
                parts.append(block)
        self._start("The end", *(parts[1:] if isinstance(parts[0], Heading) else parts))

    # Scenes and talk.

    def _release_remarks(self) -> None:
        """Tell the talk that no longer waits for a scene, keeping it in order."""
        while self._remarks and self._remarks[0].after_seat not in self._posts:
            self._current.add([self._remarks.popleft().speech])

    def _add_scene(self, event: events.Attempted) -> None:
        attempt = event.attempt
        assert attempt.who is not None
        self.meet(attempt.who.player)
        self._current.add([scenes.finished(event, self._posts.pop(attempt.seat, []))])
        if attempt.outcome is Outcome.DIED:
            self._bury(attempt.who, event.peril)
        self._release_remarks()

    def close_scenes(self, under_way: Sequence[Attempt] = (), title: str = scenes.NEVER_ROLLED) -> None:
        """Tell what is still held back, because its scenes have not finished."""
        for attempt in under_way:
            if scene := scenes.under_way(attempt, self._posts.pop(attempt.seat, [])):
                self._current.add([scene])
        for posts in self._posts.values():
            self._current.add([scenes.not_played(posts, title)])
        self._posts.clear()
        self._last_posted_for = None
        self._release_remarks()

    # Graves and treasure.

    def _bury(self, who: Who, peril: Peril) -> None:
        """Keep a place for a gravestone. A death by magic is told twice, by the spell and by the scene."""
        self._way_in = None
        plots = self._plots.setdefault((who.seat, who.name.text), [])
        if plots and any(run is plots[-1].stone for run in self._current.runs):
            death = plots.pop().death
        else:
            death = Death(who, peril, self.squares[-1].title.text if self.squares else "the entrance")
            self.deaths.append(death)
            if self.squares and not self.is_over:
                self.squares[-1].graves += 1
        plots.append(_Plot(death, self._current.add([])))

    def _engrave(self, event: events.Engraved) -> None:
        plots = self._plots.get((event.who.seat, event.who.name.text))
        if not plots:
            self._bury(event.who, event.stone.peril)
            plots = self._plots[event.who.seat, event.who.name.text]
        death, stone = plots.pop(0)
        death.epitaph = event.epitaph
        stone += [*self._as_told(event), illustrations.gravestone(event)]

    def close_graves(self) -> None:
        """Give a finished dungeon's uncarved graves the epitaphs that its results show."""
        for grave in (grave for ending in self.endings for grave in ending.graves):
            if not grave.engraved and self._plots.get((grave.who.seat, grave.who.name.text)):
                self._engrave(
                    events.Engraved(who=grave.who, epitaph=grave.epitaph, grave=grave.id, stone=grave)
                )

    def _turn_to_haul(self, items: Sequence[Words]) -> _Draft:
        """Find the chapter that a haul belongs to, and tell there the claims that were made on it."""
        homes = (self._found_in[item.text] for item in items if item.text in self._found_in)
        self._haul_chapter = next(homes, self._current)
        self.close_dispute()
        return self._haul_chapter

    def close_dispute(self) -> None:
        if self._dispute:
            (self._haul_chapter or self._current).add(self._dispute)
            self._dispute = []

    def chapters(self) -> list[Chapter]:
        return [
            replace(
                chapter,
                parts=[part for run in runs for part in run],
                volume=chapter.volume if self.dungeon > 1 else "",
            )
            for chapter, runs in self.drafts
        ]


def build(source: DrowningStorySource, tell: Tell) -> Story:
    told = [
        event
        for event in _in_order_of_writing(source.events)
        if belongs_in_story(event) and not isinstance(event, _Bookkeeping)
    ]
    builder = _Builder(tell)
    for event, following in zip(told, [*told[1:], None], strict=False):
        builder.add(event, following)
    builder.close_scenes(source.under_way, scenes.WRITTEN_AHEAD)
    builder.close_dispute()
    builder.close_graves()
    builder.meet(*source.seated)
    game = "Drowning and Falling"
    return Story(
        title=content().settings[builder.setting].name if builder.setting else game,
        game=game,
        players=list(builder.players.values()),
        highlights=highlights(
            builder.endings, builder.deaths, source.best_lines, builder.squares, builder.is_over
        ),
        chapters=builder.chapters(),
        has_begun=bool(builder.squares),
    )
