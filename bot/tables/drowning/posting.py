"""The posts that go with moves by post, and ordinary messages that are added to the story.

A post is shown at once, so it is kept whatever becomes of the test that it is for. In a live game the words
that go with a move are no post, but one line of the scene.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot import prose
from bot.dice.parsing.parser import Saved
from bot.rules.drowning.challenge import picks
from bot.rules.drowning.content.vocabulary import TESTS, Trait
from bot.rules.drowning.play import Answer, Ask, Duty
from bot.rules.drowning.state import Game
from bot.rules.refusal import NotAllowed, Refusal, Stale
from bot.rules.words import Words, name_as_words, written
from bot.store import journal
from bot.tables.core.service import Tables
from bot.tables.core.table import Person, TableChange
from bot.tables.core.writing import POST_LENGTH, Writing, write
from bot.tables.drowning import actions
from bot.tables.drowning.events import Added, Occasion, PostedForTest
from bot.tables.drowning.paces import pace_of
from bot.tables.drowning.panel_state import CastLine
from bot.tables.drowning.table import DrowningTable
from bot.tables.shared import posts, seating

Change = TableChange[DrowningTable]


class Message(NamedTuple):
    """An ordinary Discord message."""

    link: str
    author: int | None
    """None for a bot's or a webhook's, such as a proxy's."""
    name: str
    text: str


def _post_with_move(
    change: Change, person: Person, text: str, saved: Saved | None, occasion: Occasion | None = None
) -> bool:
    """Post the words for a move that is about to be made. Return whether there were any."""
    writing = write(text, person.user, POST_LENGTH, saved)
    if writing is None:
        return False
    post = posts.new_post(change.table, person, writing)
    change.events.append(PostedForTest(**post.field_values(), occasion=occasion) if occasion else post)
    return True


def _occasion(game: Game, duty: Duty, choice: str) -> Occasion:
    occasion = Occasion(challenge=game.challenges, subject=game.seat(duty.subject).who, test=duty.test)
    if duty.ask is Ask.PICK:
        occasion.role = duty.role
        occasion.trait = Trait(choice)
    return occasion


def answer(change: Change, person: Person, key: str, given: Answer, saved: Saved | None) -> None:
    """Answer a duty. By post, the words that come with a pick or a re-roll are posted first."""
    table = change.table
    duty = actions.duty_of(table, person, key)
    if not table.game.is_live and duty.ask in (Ask.PICK, Ask.REROLL) and given.choice in duty.options:
        posted = _post_with_move(change, person, given.text, saved, _occasion(table.game, duty, given.choice))
        given = replace(given, text="", posted=posted)
    actions.answer(change, person, key, given)


def plan(change: Change, person: Person, key: str, answers: list[Answer], saved: Saved | None) -> None:
    """Make a character's first picks for all three tests."""
    first = actions.duty_of(change.table, person, key)
    if len({each.choice for each in answers}) != TESTS:
        raise Refusal("Each test needs a different trait.")
    for given in answers:
        owed = change.table.owed(actions.seat_of(change.table, person))
        alike = (d for d in owed if d.ask is Ask.PICK and (d.subject, d.role) == (first.subject, first.role))
        duty = next(alike, None)
        if duty is None:
            raise Stale("Some of those picks have been made already.")
        answer(change, person, duty.key, given, saved)


def cast(change: Change, person: Person, move: Callable[..., None], text: str, saved: Saved | None) -> None:
    """Make a move that takes its line as `text`. By post, that is posted first."""
    if not change.table.game.is_live:
        _post_with_move(change, person, text, saved)
        text = ""
    actions.move(change, person, partial(move, text=text))


def keep_cast_line(change: Change, person: Person, power: str, text: str) -> None:
    """Hold on to the line given to `/cast` while its player aims the power."""
    table = change.table
    seat = actions.seat_of(table, person)
    actions.open_panel(change, person)
    if line := written(text, person.user, pace_of(table.game).longest_move_text, "A line"):
        table.panels.cast_lines[person.user] = CastLine(casts=seat.casts, power=power, line=line)
    else:
        table.panels.cast_lines.pop(person.user, None)


def posts_on(table: DrowningTable, subject: int, test: int) -> dict[int, PostedForTest]:
    """The posts for one of a character's tests in the open challenge, by entry number."""
    return {
        number: post
        for number, post in table.pinned.items()
        if isinstance(post, PostedForTest)
        and not post.undone
        and (post.occasion.subject.seat, post.occasion.test) == (subject, test)
    }


def own_post(table: DrowningTable, duty: Duty) -> posts.Entry | None:
    """The post that went with a pick, if its author may still edit it."""
    user = table.game.seat(duty.seat).user
    for number, post in reversed(posts_on(table, duty.subject, duty.test).items()):
        words = post.writing.words
        if post.occasion.role is duty.role and words.by == user and not words.is_erased:
            return posts.Entry(number, post)
    return None


def changeable_pick(table: DrowningTable, person: Person, key: str) -> Duty:
    for duty in picks.changeable(table.game, actions.seat_of(table, person)):
        if duty.key == key:
            return duty
    raise Stale("That pick can no longer be changed.")


def repick(change: Change, person: Person, key: str, given: Answer, saved: Saved | None) -> None:
    """Change a pick, and with it any post that was written for it."""
    table = change.table
    duty = changeable_pick(table, person, key)
    if not table.game.is_live and given.choice in duty.options:
        occasion = _occasion(table.game, duty, given.choice)
        if old := own_post(table, duty):
            moved = old.post.replaced(occasion=occasion)
            posts.revise(change, person, posts.Entry(old.number, moved), given.text, saved)
            posted = True
        else:
            posted = _post_with_move(change, person, given.text, saved, occasion)
        given = replace(given, text="", posted=posted)
    actions.move(change, person, partial(picks.repick, key=key, answer=given))


async def add_to_story(tables: Tables, change: Change, person: Person, message: Message) -> None:
    """Copy a message into the journal. A proxy's words count as those of whoever adds them."""
    table = change.table
    if not table.is_run_by(person):
        seating.require_seat(table, person)
        if message.author != person.user:
            raise NotAllowed("Only the host or a moderator can add a message that is not their own.")
    text = prose.paragraphs(message.text)
    if not text:
        raise Refusal("That message has no text to add.")
    async for _ in journal.containing(
        tables.db, table.channel, [f'"link":"{message.link}"'], table.first_entry
    ):
        raise Refusal("That message is in the story already.")
    author = message.author or person.user
    if message.author in table.users:
        speaker = table.speaker_for(Person(author, message.name), chosen_name=None).name
    else:
        speaker = name_as_words(author, message.name)
    added = Added(
        link=message.link,
        speaker=speaker,
        writing=Writing(words=Words(text=text, by=author)),
        player=table.name_for(person),
    )
    follows = await journal.last_told_before(tables.db, table.channel, table.first_entry, added.original)
    added.late_by = table.entries + len(change.events) - follows
    change.events.append(added)
