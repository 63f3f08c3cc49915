"""The stage of a live game: the story as it grows, with the question of the moment under it.

A phone shows the end of the message. All that the last press caused must fit there with the question. If it
doesn't, the stage shows as much as fits and asks for Continue instead.
"""

import weakref
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from bot.rules.drowning import events
from bot.rules.drowning.content.loader import content
from bot.rules.drowning.content.vocabulary import Trait
from bot.rules.drowning.dungeon import standings
from bot.rules.drowning.play import Ask
from bot.rules.drowning.state import Attempt, Game
from bot.rules.model import Model
from bot.screens import phone
from bot.screens.drowning import fragments, routes
from bot.screens.drowning.events import dispatch, play_events, scenes
from bot.screens.drowning.public import waiting_for
from bot.screens.drowning.questions import loot
from bot.screens.drowning.questions.duty_views import view_of
from bot.screens.drowning.questions.question import question_for
from bot.screens.layout import (
    MOST_COMPONENTS,
    MOST_TEXT,
    Beside,
    Block,
    Box,
    Button,
    Colour,
    Divider,
    Screen,
    Style,
    box,
    rows,
)
from bot.screens.markdown import dotted, lines, plain, small
from bot.screens.passages import UNREADABLE, Passage, boxes_of, note, tell_safely
from bot.screens.shared import common_events
from bot.tables.core.events import SharedEvent
from bot.tables.drowning import stage_progress, written_lines
from bot.tables.drowning.actions import SUGGESTED
from bot.tables.drowning.clock import URGENT
from bot.tables.drowning.events import AnyEvent
from bot.tables.drowning.table import DrowningTable
from bot.text import length

_IN_THE_SCENE = (Ask.PICK, Ask.ROLL, Ask.REROLL, Ask.RESCUE, Ask.RAISE)
_BeforeAScene = events.Attempted | events.Changed | events.Entered | events.Engraved
_SCREEN = phone.CHAT_HEIGHT + phone.BOX_EDGE - 12
"""The edge of the top box may be out of sight. The rest allows for the estimate's error."""


# The story.


def _tell(event: Model) -> Passage | Screen:
    if isinstance(event, SharedEvent):
        return common_events.tell(event)
    return dispatch.tell(event) if isinstance(event, AnyEvent) else UNREADABLE


_already_told: dict[int, Passage | Screen] = {}
"""By the identity of an event, for as long as it lives. A pinned event is replaced, and never changed."""


def _tell_again(event: Model) -> Passage | Screen:
    key = id(event)
    if key not in _already_told:
        _already_told[key] = tell_safely(_tell, event)
        weakref.finalize(event, _already_told.pop, key)
    return _already_told[key]


def _tell_new(event: Model) -> Passage | Screen:
    if isinstance(event, events.Attempted):
        return play_events.tell_attempted(event, is_new_on_stage=True)
    return _tell(event)


def _boxes(tellings: Iterable[Passage | Screen]) -> tuple[Box, ...]:
    """Lay events out. Neighbouring notes of one colour share a box, since each box costs two lines."""
    boxes: list[Box] = []
    for each in boxes_of(tellings):
        if boxes and boxes[-1].colour == each.colour and each.colour in (Colour.GOLD, Colour.PLAIN):
            each = box(each.colour, *boxes.pop().blocks, *each.blocks)
        boxes.append(each)
    return tuple(boxes)


def _told(old: Sequence[Model] = (), new: Sequence[Model] = ()) -> tuple[Box, ...]:
    return _boxes([*map(_tell_again, old), *(tell_safely(_tell_new, event) for event in new)])


def _newly_told(unseen: Sequence[Model]) -> tuple[Box, ...]:
    """What these entries add to the screen. A scene has been there already, up to its last roll."""
    if unseen and isinstance(unseen[0], events.Attempted):
        ending = tell_safely(lambda event: note(scenes.last_moment(event)), unseen[0])
        return _boxes([ending, *(tell_safely(_tell_new, event) for event in unseen[1:])])
    return _told(new=unseen)


def _without_do_over(unseen: list[Model]) -> list[Model]:
    """Leave out a spell that re-rolled a scene's last test. The roll itself names it."""
    match unseen:
        case [events.Cast(killed=False), events.Attempted(attempt=Attempt(tests=[*_, last])), *_] if (
            last.rerolls
        ):
            return unseen[1:]
    return unseen


def _height_above(sent: Sequence[Model]) -> float:
    """How much of the message above the stage must be on screen: its last entry, but not a room's map."""
    boxes = _told(sent[-1:])
    return phone.height(
        box(each.colour, *(block for block in each.blocks if not isinstance(block, Beside))) for each in boxes
    )


def _with_question(boxes: tuple[Box, ...], colour: int, question: Sequence[Block]) -> tuple[Box, ...]:
    """Put a question under the story. If the colours match it shares the last box, to save two lines."""
    if boxes and boxes[-1].colour == colour:
        return (*boxes[:-1], box(colour, *boxes[-1].blocks, Divider(), *question))
    return (*boxes, box(colour, *question))


# The question.


def _writing_room(game: Game) -> str:
    """The invitation, and who has yet to finish their post-its."""
    ready = [seat.name for seat in game.humans if seat.reviewed]
    return lines(
        "You each build part of this dungeon. Take a few minutes over it, or use the bot's rooms.",
        f"✍️ Still writing: {fragments.names([seat.name for seat in game.humans if not seat.reviewed])}",
        f"✅ Ready: {fragments.names(ready)}" if ready else "",
    )


def _private_question(table: DrowningTable) -> Iterator[Block]:
    """Say who is busy with what, with a button that opens each one's own panel.

    That button is blurple while the table sets up. Later, blurple takes the suggestion and saves a press.
    """
    game = table.game
    awaited = table.awaited
    firsts = waiting_for.first_each(awaited)
    for ask in dict.fromkeys(duty.ask for duty in firsts):
        asked = [duty for duty in firsts if duty.ask is ask]
        yield f"{fragments.mentions(game, asked)} **{view_of(ask).deed.capitalize()}**, in private"
    labels = {view_of(duty.ask).private_button or "" for duty in firsts}
    label = labels.pop() if len(labels) == 1 else "Get ready"
    if any(duty.ask is Ask.HAND for duty in awaited):
        yield _writing_room(game)
    unseen = view_of(awaited[0].ask).unseen_button
    if unseen and len(awaited) == 1 and (game.map or awaited[0].ask is Ask.POSTIT):
        route = routes.Answer(token=table.token, key=awaited[0].key, choice=SUGGESTED)
        yield from rows(
            [Button(unseen, route, style=Style.PRIMARY), Button(label, routes.OpenSecret(), "🤫")]
        )
    else:
        yield from rows([Button(label, routes.OpenSecret(), "🤫", Style.PRIMARY)])


def _question(table: DrowningTable) -> list[Block]:
    game = table.game
    awaited = table.awaited
    if table.paused:
        everyone = " ".join(f"<@{seat.user}>" for seat in game.humans)
        until = f"<@{table.host_user}> resumes it" if table.paused == "host" else f"one of {everyone} is back"
        return [f"⏸️ **Paused** until {until}.", *rows([fragments.resume_button(table.token), fragments.MORE])]
    view = view_of(awaited[0].ask)
    if view.private_button:
        return fragments.with_more(list(_private_question(table)))
    return fragments.with_more(view.question(question_for(table, awaited[0], tuple(awaited))))


def _ask_to_continue(table: DrowningTable, entry: int) -> list[Block]:
    """Name whoever will be asked next or, before the final card, everyone who is here."""
    game = table.game
    present = " ".join(f"<@{seat.user}>" for seat in game.humans if not seat.away)
    button = Button("Continue", routes.Continue(token=table.token, entry=entry), style=Style.PRIMARY)
    return [
        f"{fragments.mentions(game, table.awaited) or present} **Ready?**",
        *rows([button, fragments.MORE]),
    ]


def _score(game: Game) -> str:
    """Between rooms: who is winning, and how much of the dungeon is left."""
    if game.open_challenge or not game.postits_left:
        return ""
    return lines(fragments.standings_line(standings.so_far(game)), small(fragments.cards_left(game)))


# The scene.


def _scene_asked_about(table: DrowningTable) -> Attempt | None:
    attempt = table.game.spotlight
    if attempt is None or not attempt.rolling:
        return None
    is_asked = any(
        duty.ask in _IN_THE_SCENE and attempt.seat in (duty.subject, duty.seat) for duty in table.awaited
    )
    return attempt if is_asked else None


def _place(game: Game, attempt: Attempt) -> str:
    """Name the room and its dangers in small print, since its own message is soon out of sight."""
    postit = game.challenge.postit if game.challenge else None
    if postit is None:
        return small(dotted("Bicker", content().hazards[attempt.hazard].name))
    finale = "🏁 Finale" if game.is_finale else ""
    title = f"{fragments.PERIL_EMOJI[postit.hazard.peril]} {plain(postit.title)}"
    return small(dotted(finale, title, fragments.dangers(postit)))


def _interruptions(attempt: Attempt, new: Sequence[Model]) -> int:
    """Count the new entries, such as a spell, that go between a scene and its question until seen."""
    if not attempt.tests[0].firm_picks:
        return 0
    return len(list(takewhile(lambda event: not isinstance(event, _BeforeAScene), reversed(new))))


# Laying it out.


class _Page(NamedTuple):
    boxes: tuple[Box, ...]
    told: list[Model]
    """The entries and any open scene whose written lines can be read in the boxes, from the top."""


class _Layout:
    """The stage's entries, split by whether the last press caused them."""

    def __init__(self, table: DrowningTable) -> None:
        self.table = table
        self.entries = stage_progress.newest(table, table.entries_on_stage)
        self.unseen = _without_do_over(stage_progress.newest(table, table.stage.unseen))
        self.sent = max(0, len(self.unseen) - len(self.entries))
        """How many of the unseen entries are in messages of their own, above the stage."""
        self.room = _SCREEN - _height_above(self.unseen[: self.sent])
        self.new = self.unseen[self.sent :]
        self.old = self.entries[: len(self.entries) - len(self.new)]

    def _fits(self, boxes: tuple[Box, ...]) -> bool:
        return phone.height(boxes) <= self.room

    def with_question(self) -> _Page | None:
        """Every entry and the question, or None if the new ones don't fit on a screen with it."""
        table = self.table
        if table.stage.held:
            return None
        question = _question(table)
        split = loot.standing_split_on_stage(table)
        if attempt := _scene_asked_about(table):
            page, fits = self._in_scene(attempt, [*question, *split])
            if split and not fits:  # It has been shown between the rooms, and is back at the next press.
                page, fits = self._in_scene(attempt, question)
        else:
            page, fits = self._between_scenes([*question, *split])
        cannot_wait = any(duty.ask in URGENT for duty in table.awaited)
        return page if fits or cannot_wait else None

    def _between_scenes(self, question: list[Block]) -> tuple[_Page, bool]:
        new = _newly_told(self.new)
        with_score = [*question, _score(self.table.game)]
        if self._fits(_with_question(new, Colour.GOLD, with_score)):
            question = with_score
        fits = not self.unseen or self._fits(_with_question(new, Colour.GOLD, question))
        return _Page(_with_question(_told(self.old, self.new), Colour.GOLD, question), self.entries), fits

    def _in_scene(self, attempt: Attempt, question: list[Block]) -> tuple[_Page, bool]:
        game = self.table.game
        colour = fragments.PERIL_COLOUR[content().hazards[attempt.hazard].peril]
        above = self.new[: len(self.new) - _interruptions(attempt, self.new)]
        below = self.new[len(above) :]
        between = _told(new=below)

        def scene_box(text: str) -> tuple[Box, ...]:
            return _with_question((box(colour, text), *between), colour, question)

        # The scene is shortened to the space that is left, and the room is named if there is still some.
        new_above = _newly_told(above)
        space = self.room - phone.height((*new_above, *scene_box("")))
        scene = scenes.so_far(game, attempt, attempt.index, space)
        placed = lines(_place(game, attempt), scene)
        if not self.sent and phone.text_height(placed) <= space:
            scene = placed
        if above or self.sent:
            fits = phone.text_height(scene) <= space
        else:  # Only the top of the scene, which has been seen, can be out of sight.
            fits = not between or self._fits(_with_question(between, colour, question))
        quoted = [attempt] if scenes.quotes_a_player(scene, attempt) else []
        boxes = (*_told(self.old, above), *scene_box(scene))
        return _Page(boxes, [*self.old, *above, *quoted, *below]), fits

    def with_continue(self) -> _Page:
        """As many of the new entries as fit on a screen, and Continue."""
        table = self.table

        def paused(boxes: tuple[Box, ...], count: int, *extra: Block) -> tuple[Box, ...]:
            question = [*_ask_to_continue(table, table.entries - len(self.new) + count), *extra]
            return _with_question(boxes, boxes[-1].colour if boxes else Colour.PLAIN, question)

        count = len(self.new) - table.stage.held
        fewest = 0 if self.sent else 1
        while count > fewest and not self._fits(paused(_newly_told(self.new[:count]), count)):
            count -= 1
        split = loot.standing_split_on_stage(table) if count == len(self.new) - table.stage.held else []
        if not self._fits(paused(_newly_told(self.new[:count]), count, *split)):
            split = []
        shown = [*self.old, *self.new[:count]]
        return _Page(paused(_told(self.old, self.new[:count]), count, *split), shown)


def _within_discords_limits(shown: Screen) -> bool:
    text = sum(length(text) for each in shown.boxes for text in each.texts)
    return text <= MOST_TEXT and shown.components <= MOST_COMPONENTS


def awaits_continue(table: DrowningTable) -> bool:
    """Whether the stage is showing Continue, and not yet its question."""
    return bool(table.stage.unseen) and _Layout(table).with_question() is None


def _trait_emoji(table: DrowningTable, has_scene: bool) -> tuple[str, ...] | None:
    """The bot's own reactions. Between scenes they are left as they are."""
    if table.reactions.missing_permissions or (table.reactions.shown and not has_scene):
        return None
    return tuple(map(fragments.emoji, Trait)) if table.reactions.shown else ()


def stage(table: DrowningTable) -> Screen:
    layout = _Layout(table)
    asking = layout.with_question()
    boxes, told = asking or layout.with_continue()
    has_scene = asking is not None and _scene_asked_about(table) is not None
    footer = tuple(rows(waiting_for.stand_ins(table)))
    # Any boxes that are left out are told when the message is finished.
    while len(boxes) > 1 and not _within_discords_limits(Screen(boxes, footer)):
        boxes = boxes[1:]
    first = table.entries - table.entries_on_stage + 1 - table.first_entry
    newest_line = written_lines.newest((first, each) for each in told)
    return Screen(boxes, footer, reactions=_trait_emoji(table, has_scene), newest_line=newest_line)
