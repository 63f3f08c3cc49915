"""What a player has missed: what bears on their next move, then what happened to them, then the rest."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.rules.drowning import events
from bot.rules.drowning.content.vocabulary import Outcome, Role
from bot.rules.drowning.state import Game, Phase, Seat
from bot.rules.model import Model
from bot.screens.drowning import fragments, routes
from bot.screens.drowning.events import magic_events, play_events, scenes
from bot.screens.drowning.public import final_card
from bot.screens.layout import Button, Colour, Screen, with_note_above
from bot.screens.markdown import bold, lines, listed, plain, some
from bot.screens.shared import common_events
from bot.tables.core.events import PlayerPost, Undone
from bot.tables.drowning.events import PostedForTest, StoodIn

_MOST_ABOUT_YOU = 5
_MOST_ABOUT_OTHERS = 3
_MOST_CHANGED_PICKS = 3
_POST_OPENING = 80


class Recap(NamedTuple):
    text: str
    last_entry: int

    def above(self, shown: Screen, with_button: bool = True) -> Screen:
        dismiss = Button("Got it", routes.DismissRecap(entry=self.last_entry))
        return with_note_above(shown, Colour.GOLD, self.text, *([dismiss] if with_button else []))


class _Item(NamedTuple):
    weight: int
    """How much it matters to the reader."""
    line: str
    about_you: bool = False
    room: str = ""
    """Where it happened, if it needs saying."""


def _offer_line(event: events.Offered) -> str:
    shares = listed(f"{some(share.items, 3)} to {bold(share.who.name)}" for share in event.shares)
    return f"⚖️ {bold(event.who.player)} offers another split: {shares}."


def _post_line(event: PlayerPost) -> str:
    opening = event.writing.markdown(_POST_OPENING).partition("\n")[0]
    return f"💬 {bold(event.speaker)}: {opening}"


def _causes(event: events.Attempted) -> Iterator[str]:
    """Why an attempt went as it did: the drink, the traits that decided it, and the damage."""
    attempt = event.attempt
    if attempt.drunk:
        effect = "settled it" if attempt.outright else f"made it {attempt.tier.name.lower()}"
        yield f"Drunk, which {effect}."
    if failed := [test for test in attempt.tests if not test.passed]:
        harm = max(failed, key=lambda test: test.damage).picks[Role.HARM]
        picker = "your own" if harm.seat == attempt.seat else f"{plain(harm.player)}'s"
        lost = "Lost a test" if len(failed) == 1 else f"Lost {len(failed)} tests, the worst"
        yield f"{lost} to {picker} {harm.trait.title()}."
    elif attempt.tests:
        yield f"Passed with {listed(test.picks[Role.OWN].trait.title() for test in attempt.tests)}."
    if damage := sum(test.damage - test.guarded for test in attempt.tests):
        yield f"Took {damage} damage."


def _own_attempt_line(event: events.Attempted) -> str:
    return " ".join([f"{scenes.headline(event)}.", *_causes(event)])


def _introduction(event: events.Entered) -> str:
    article = "an" if event.alignment == "evil" else "a"
    return f"{bold(event.who.name)}, {article} {event.alignment} {event.klass}"


def _item(event: Model, seat: Seat, room: str) -> _Item | None:
    """An event's line in the recap. None if it is not worth one, or the reader did it themselves."""
    match event:
        case events.Attempted():
            is_mine = event.attempt.seat == seat.id
            weight = 9 if event.attempt.outcome is Outcome.DIED else 5 if is_mine else 3
            line = _own_attempt_line(event) if is_mine else scenes.headline(event)
            return _Item(weight, line, is_mine, room if event.room else "In a bicker")
        case events.Entered() if room and event.who.seat != seat.id:
            return _Item(8, f"{plain(event.who.player)} now plays {_introduction(event)}.")
        case events.Cast() if event.who.seat != seat.id:
            on_me = any(each.who.seat == seat.id for each in event.touched)
            told = f"{magic_events.headline(event)} {magic_events.result(event)}"
            return _Item(9 if event.killed else 7, told, on_me, room)
        case events.Landed():
            on_me = event.hit.who.seat == seat.id
            return _Item(9 if event.killed else 7, magic_events.landing_line(event), on_me, room)
        case events.Offered() if event.who.seat != seat.id:
            return _Item(8, _offer_line(event), about_you=True)
        case events.Shared():
            on_me = any(share.who.seat == seat.id for share in event.shares)
            return _Item(4, play_events.takings(event), on_me)
        case events.Ended():
            return _Item(10, final_card.title(event))
        case events.LastRoom():
            return _Item(10, play_events.last_room_line(event))
        case Undone():
            return _Item(10, common_events.undone_line(event), event.mover.by == seat.user)
        case events.Bickered() if event.who.seat != seat.id:
            return _Item(6, play_events.bicker_line(event))
        case events.Left():
            return _Item(5, play_events.left_line(event))
        case events.Joined() if not event.bot:
            return _Item(5, play_events.joined_line(event))
        case events.Replaced() if event.new.by != seat.user:
            return _Item(5, f"{bold(event.new)} takes over the seat of {bold(event.old)}.")
        case PlayerPost() if event.player.by != seat.user:
            on_me = isinstance(event, PostedForTest) and event.occasion.subject.seat == seat.id
            return _Item(2 if on_me else 4, _post_line(event), on_me)
        case events.TreasureLost():
            return _Item(2, play_events.loss_line(event))
        case events.Engraved():
            return _Item(2, play_events.epitaph_line(event))
        case StoodIn() if event.player.by != seat.user:
            return _Item(2, play_events.stand_in_line(event))
    return None


def _weightiest(items: list[_Item], most: int) -> list[_Item]:
    """Keep the items that matter most, in the order in which they happened. Of equals, the newer is kept."""
    by_weight = sorted(range(len(items)), key=lambda at: items[at].weight)
    return [items[at] for at in sorted(by_weight[-most:])]


def _section(heading: str, told: Iterable[str]) -> str:
    bullets = [f"- {line}" for line in told]
    return lines(f"**{heading}**", *bullets) if bullets else ""


def _with_rooms(items: list[_Item]) -> Iterator[str]:
    """Name a room before the first of each run of lines about it."""
    named = ""
    for item in items:
        yield f"{item.room}: {item.line}" if item.room not in ("", named) else item.line
        named = item.room or named


def _room_name(number: int, title: str) -> str:
    return f"Room {number}, {plain(title)}" if title else f"Room {number}"


def _drink(game: Game, seat: Seat) -> Iterator[str]:
    attempt = game.open_attempt(seat)
    if seat.character is None or game.phase is not Phase.PLAYING:
        return
    name = bold(seat.hero.name)
    if attempt and attempt.outcome is None and attempt.drunk and not attempt.outright:
        yield f"🍺 {name} is drunk, which makes this room {attempt.tier.name.lower()}."
    elif seat.hero.drunk:
        yield f"🍺 {name} is drunk for the next room: falling is easier, drowning harder."


class Notes:
    """The little that a recap needs from the events that one seat has missed. More can be added later."""

    def __init__(self) -> None:
        self._about_you: list[_Item] = []
        self._about_others: list[_Item] = []
        self._changed_picks: list[str] = []
        self._newcomer: events.Entered | None = None
        self._room: str | None = None
        self._rooms_opened = 0

    def add(self, missed: list[Model], game: Game, seat: Seat) -> None:
        """Take in the next events. `game` is as the last of them left it."""
        if self._room is None:
            self._room = _room_before(missed, game)
        for event in missed:
            if isinstance(event, events.RoomOpened):
                self._room = _room_name(event.number, event.postit.title.text)
                self._rooms_opened += 1
            elif isinstance(event, events.Gathered):
                self._room = ""
            elif isinstance(event, events.Entered) and event.who.seat == seat.id:
                self._newcomer = event if self._room else None
            elif isinstance(event, events.PickMoved) and event.picker == seat.id:
                self._changed_picks.append(
                    f"{event.old.title()} became {event.new.title()} for {plain(event.who.name)}"
                )
            elif item := _item(event, seat, self._room):
                (self._about_you if item.about_you else self._about_others).append(item)
        self._about_you = _weightiest(self._about_you, _MOST_ABOUT_YOU)
        self._about_others = _weightiest(self._about_others, _MOST_ABOUT_OTHERS)

    def _news(self, seat: Seat) -> Iterator[str]:
        new = self._newcomer
        if new and seat.character and seat.hero.name == new.who.name:
            yield f"You now play {_introduction(new)}, with {seat.hero.hp}/{seat.hero.max_hp} hp."
        if changed := self._changed_picks:
            earlier = len(changed) - _MOST_CHANGED_PICKS
            told = listed([*changed[-_MOST_CHANGED_PICKS:], *([f"{earlier} earlier"] if earlier > 0 else [])])
            yield f"✏️ Picks that you left ahead were changed, since the owner took the trait: {told}."

    def _whereabouts(self, game: Game) -> Iterator[str]:
        """Say where the party is, to someone who has missed a whole room."""
        if self._rooms_opened > 1 and game.challenge and (postit := game.challenge.postit):
            yield f"You are now in {self._room}: {fragments.rating(postit).lower()}."

    def recap(self, game: Game, seat: Seat, last_entry: int) -> Recap | None:
        news = list(self._news(seat))
        if not (news or self._about_you or self._about_others):
            return None
        sections = (
            _section("Before your next move", [*news, *self._whereabouts(game), *_drink(game, seat)]),
            _section("What happened to you", _with_rooms(self._about_you)),
            _section("Meanwhile", _with_rooms(self._about_others)),
        )
        return Recap("\n\n".join(filter(None, sections)), last_entry)  # A blank line ends a list.


def _room_before(missed: list[Model], game: Game) -> str:
    """Name the room that the party was in before these events."""
    number = len(game.map)
    titles = [square.title.text for square in game.map]
    for event in reversed(missed):
        if isinstance(event, events.RoomOpened):
            number = event.number - 1
        elif isinstance(event, events.Gathered):
            number = 0
            titles = []
        elif isinstance(event, events.Ended):
            number = len(event.map)
            titles = [square.title.text for square in event.map]
    return _room_name(number, "".join(titles[number - 1 : number])) if number else ""
