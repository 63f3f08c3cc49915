"""Writing and editing a player's post. Each is a journal entry of its own."""

import secrets
from typing import NamedTuple

from bot import prose
from bot.dice.parsing.parser import Saved
from bot.rules.refusal import Refusal
from bot.store import journal
from bot.tables.core.events import PlayerPost, Posted
from bot.tables.core.service import Tables
from bot.tables.core.table import Person, T, Table, TableChange
from bot.tables.core.writing import POST_LENGTH, Writing, write
from bot.tables.shared import seating


class Entry(NamedTuple):
    """A post, and its number in the journal."""

    number: int
    post: PlayerPost


def new_post(table: Table, person: Person, writing: Writing, chosen_name: str | None = None) -> Posted:
    speaker = table.speaker_for(person, chosen_name)
    return Posted(
        key=secrets.token_hex(6),
        speaker=speaker.name,
        player=table.name_of(person.user),
        writing=writing,
        by_referee=speaker.is_referee,
    )


def require_may_speak(table: Table, person: Person, chosen_name: str | None) -> None:
    seating.require_seat(table, person)
    table.speaker_for(person, chosen_name)


def say(change: TableChange[T], person: Person, text: str, chosen_name: str | None, saved: Saved) -> None:
    table = change.table
    require_may_speak(table, person, chosen_name)
    writing = write(text, person.user, table.longest_speech, saved)
    if writing is None:
        raise Refusal("There is nothing in that to say.")
    change.events.append(new_post(table, person, writing, chosen_name))
    change.events += table.note_activity(person, change.now)


async def editable(tables: Tables, table: Table, person: Person, key: str) -> Entry:
    """Find a post by its key, and refuse unless this person may edit it."""
    async for row in journal.containing(tables.db, table.channel, [key], table.first_entry):
        post = tables.codec.read_event(row.event)
        if isinstance(post, PlayerPost) and post.key == key:
            if post.writing.words.by != person.user:
                raise Refusal("Only its author can edit a post.")
            seating.require_seat(table, person)
            if post.writing.words.is_erased:
                raise Refusal("A post that has been struck out can't be edited.")
            return Entry(row.seq, post)
    raise Refusal("That post has been deleted, or belongs to an earlier table.")


def revise(change: TableChange[T], person: Person, entry: Entry, text: str, saved: Saved | None) -> None:
    """Give a post new words. A blank text leaves them as they are."""
    old = entry.post
    writing = write(text, person.user, POST_LENGTH, saved, old=old.writing) or old.writing
    new = old.replaced(writing=writing, edited=old.edited or writing != old.writing)
    change.rewrite_entry(entry.number, new)


async def edit(
    tables: Tables, change: TableChange[T], person: Person, key: str, text: str, saved: Saved
) -> None:
    entry = await editable(tables, change.table, person, key)
    if not prose.paragraphs(text):
        raise Refusal("A post can't be left empty, so it is as it was.")
    revise(change, person, entry, text, saved)
