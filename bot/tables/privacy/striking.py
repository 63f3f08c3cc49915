"""Striking a player's text out of a table, its journal and so every message that showed it.

A strike is named by a phrase. If the phrase is the whole of a text, such as a name, that text goes, and so
does the phrase wherever other texts quote it. Otherwise every text that has the phrase in it goes.
"""

import asyncio
import json
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b
from typing import NamedTuple

from bot.rules import name_matching, phrase_search
from bot.rules.refusal import Refusal, Stale
from bot.rules.words import STRUCK, Words, all_words
from bot.store import journal, privacy, shelf
from bot.store.privacy import Place as Place
from bot.tables.core.events import Notice
from bot.tables.core.service import Tables
from bot.tables.core.table import Person, Table
from bot.tables.privacy import rewriting
from bot.tables.shared import renaming, seating
from bot.text import escape, tidy, unescape

_NO_TABLE = "none"
"""Stands for the table's token in a channel that has never had one."""
_RECENT_ENTRIES = 400
_ANY_WORDS = ['"by":']
"""A clue that spares reading the rows in which nobody is quoted."""


class _Text(NamedTuple):
    """A hashable copy of `Words`."""

    text: str
    by: int | None


class Quote(NamedTuple):
    """A phrase as a span of one text, which is short enough to go in a button's id."""

    digest: str
    start: int
    end: int


class Edit(NamedTuple):
    old: str
    new: str


@dataclass(frozen=True, slots=True)
class Plan:
    """What a strike would do."""

    token: str
    quote: Quote
    phrase: str
    names_a_text: bool
    """The phrase is the whole of some text, so the others that have it lose only the phrase."""
    texts: Collection[_Text]
    """The public texts that it changes."""

    def without_phrase(self, text: str) -> str:
        return phrase_search.replace(text, phrase_search.find(self.phrase, text), STRUCK)

    def new_text(self, text: str) -> str:
        if self.names_a_text and not phrase_search.is_all_of(self.phrase, text):
            return self.without_phrase(text)
        return STRUCK

    def if_listed(self, words: Words) -> Words | None:
        """Replace the words only if the preview listed them. This is for the journal and the records."""
        if _Text(words.text, words.by) in self.texts:
            return words.replaced(text=self.new_text(words.text))
        return None

    def even_if_secret(self, words: Words) -> Words:
        """Replace a table's words. Those not in the preview, such as a hand's, lose only the phrase."""
        return self.if_listed(words) or words.replaced(text=self.without_phrase(words.text))

    @property
    def edits(self) -> list[Edit]:
        """Each text before and after, as players see it, with those that go whole first."""
        texts = dict.fromkeys(words.text for words in self.texts)
        edits = [Edit(unescape(text), unescape(self.new_text(text))) for text in texts]
        return sorted(edits, key=lambda edit: edit.new != STRUCK)


def _digest(text: str) -> str:
    """A short name for a text, which may be too long to be a menu's value itself."""
    return blake2b(text.encode(), digest_size=8).hexdigest()


async def table_to_strike_at(tables: Tables, channel: int, by: Person) -> Table | None:
    """The channel's table, if this person may strike there. A moderator needs none to reach the records."""
    if by.moderator and await tables.find(channel) is None:
        return None
    table = await tables.read(channel, Table)
    _require_may_strike(table, by)
    return table


async def _strikable(
    tables: Tables, place: Place, table: Table | None, by: Person, only_recent: bool = False
) -> list[_Text]:
    """The players' public texts, newest first.

    A host's are those of their own table. A moderator's include earlier tables here, and the server's
    records, such as its hall and its daily dives.
    """
    found = await _at_table(tables, table, by, only_recent) if table else []
    if by.moderator:
        found += await _in_records(tables, place, only_recent)
    return [each for each in dict.fromkeys(found) if each.text != STRUCK]


async def _at_table(tables: Tables, table: Table, by: Person, only_recent: bool) -> list[_Text]:
    in_state = _texts_in([table.public_state(), table.invitations])
    first = await journal.first_entry(tables.db, table.channel) if by.moderator else table.first_entry
    if only_recent:
        first = max(first, table.entries - _RECENT_ENTRIES)
    entries = [row.event async for row in journal.containing(tables.db, table.channel, _ANY_WORDS, first)]
    return await asyncio.to_thread(_texts_in_stored, entries) + in_state


async def _in_records(tables: Tables, place: Place, only_recent: bool) -> list[_Text]:
    """Those of the server and of this channel. Another channel may be hidden from whoever is asking."""
    found: list[_Text] = []
    async for page in privacy.pages_of_cells(tables.db, _ANY_WORDS, place, only_recent):
        in_sight = (cell for cell in page if cell.channel in (None, place.channel))
        listable = [cell.text for cell in in_sight if not cell.sql_table.secret]
        found += await asyncio.to_thread(_texts_in_stored, listable)
    return found


def _texts_in_stored(rows: list[str]) -> list[_Text]:
    return [_Text(words.text, words.by) for words in rewriting.quoted_in(rows) if words.by]


def _texts_in(node: object) -> list[_Text]:
    return [_Text(words.text, words.by) for words in all_words(node) if words.by]


async def suggestions(tables: Tables, place: Place, by: Person, typed: str) -> dict[str, str]:
    """The recent texts that fit what is being typed, by menu value. Older ones are found by whole words."""
    try:
        table = await table_to_strike_at(tables, place.channel, by)
    except Refusal:
        return {}
    texts = await _strikable(tables, place, table, by, only_recent=True)
    return name_matching.all_matches({_digest(words.text): unescape(words.text) for words in texts}, typed)


def _require_may_strike(table: Table, by: Person) -> None:
    seating.require_host(table, by, "strike out text")


def _quote_for(texts: list[_Text], typed: str) -> Quote:
    for words in texts:
        if _digest(words.text) == typed:
            return Quote(typed, 0, len(words.text))
    for words in texts:
        for phrase in (typed, escape(typed)):  # A roll's comment is stored escaped.
            if spans := phrase_search.find(phrase, words.text):
                return Quote(_digest(words.text), *spans[0])
    raise Refusal(
        "No player here has written that. Give whole words, or choose from the list that appears as you type."
    )


def _plan(token: str, texts: list[_Text], wanted: str | Quote) -> Plan:
    quote = wanted if isinstance(wanted, Quote) else _quote_for(texts, tidy(wanted))
    source = next((words.text for words in texts if _digest(words.text) == quote.digest), None)
    if source is None:
        raise Stale("That text has gone already.")
    phrase = source[quote.start : quote.end]
    having = [words for words in texts if phrase_search.find(phrase, words.text)]
    names_a_text = any(phrase_search.is_all_of(phrase, words.text) for words in having)
    return Plan(token, quote, phrase, names_a_text, dict.fromkeys(having))


async def plan(tables: Tables, place: Place, by: Person, wanted: str | Quote) -> Plan:
    """Work out what a strike would do, from typed words, a menu's value or an earlier plan's quote."""
    table = await table_to_strike_at(tables, place.channel, by)
    token = table.token if table else _NO_TABLE
    return await asyncio.to_thread(_plan, token, await _strikable(tables, place, table, by), wanted)


def _as_stored(text: str) -> str:
    """How a piece of text looks inside stored JSON."""
    return json.dumps(text, ensure_ascii=False)[1:-1]


async def strike(tables: Tables, place: Place, token: str, by: Person, quote: Quote) -> None:
    channel = place.channel
    planned = await plan(tables, place, by, quote)
    spellings = {
        _as_stored(words.text[span.start : span.end])
        for words in planned.texts
        for span in phrase_search.find(planned.phrase, words.text)
    }
    struck = partial(rewriting.in_stored, tables.codec, replacement=planned.if_listed)
    if planned.token == _NO_TABLE:
        await tables.db.write(*await privacy.rewrites(tables.db, spellings, place, struck))
        await tables.finish_erasure(await _strike_elsewhere(tables, place, planned, spellings, []))
        return
    async with tables.change(channel, Table, token) as change:
        _require_may_strike(change.table, by)
        text = "{} has struck out a player's text."
        change.events.append(Notice(text=text, names=[change.table.name_for(by)], in_story=True))
        rewriting.in_table(change, planned.even_if_secret)
        async for seq, event in rewriting.in_journal(tables, channel, spellings, planned.if_listed):
            change.rewrite_entry(seq, event)
        renaming.after_strike(change, planned.phrase)
        change.statements += await privacy.rewrites(tables.db, spellings, place, struck)
    # The same texts are in games that were shelved here, and in the channels where this game was played.
    shelved = [row.key for row in await shelf.from_channel(tables.db, channel)]
    others = [*shelved, *change.table.former_channels]
    await tables.finish_erasure(
        [channel, *await _strike_elsewhere(tables, place, planned, spellings, others)]
    )


async def _strike_elsewhere(
    tables: Tables, place: Place, planned: Plan, spellings: set[str], others: list[int]
) -> list[int]:
    """Strike in the records that have their own locks, and at other tables. Return those tables' channels."""
    elsewhere = list(others)
    for eraser in tables.record_erasers:
        elsewhere += await eraser.strike(place.guild, place.channel, planned.phrase, planned.if_listed)
    for place_id in elsewhere:
        with suppress(Refusal):
            async with tables.change(place_id, Table) as other:
                rewriting.in_table(other, planned.if_listed)
                async for seq, event in rewriting.in_journal(tables, place_id, spellings, planned.if_listed):
                    other.rewrite_entry(seq, event)
                renaming.after_strike(other, planned.phrase)
    return elsewhere


async def strike_again(tables: Tables, channel: int, texts: list[tuple[Words, str]]) -> None:
    """Give each of these texts what a strike left of it before, here and in the games shelved from here."""
    left = {_Text(words.text, words.by): text for words, text in texts}
    spellings = [_as_stored(old.text) for old in left]

    def as_struck(words: Words) -> Words | None:
        text = left.get(_Text(words.text, words.by))
        return words.replaced(text=text) if text else None

    struck = partial(rewriting.in_stored, tables.codec, replacement=as_struck)
    shelved = [row.key for row in await shelf.from_channel(tables.db, channel)]
    for place_id in [channel, *shelved]:
        with suppress(Refusal):
            async with tables.change(place_id, Table) as change:
                rewriting.in_table(change, as_struck)
                async for seq, event in rewriting.in_journal(tables, place_id, spellings, as_struck):
                    change.rewrite_entry(seq, event)
                for old in left:
                    renaming.after_strike(change, old.text)
                place = Place(place_id, change.table.guild)
                change.statements += await privacy.rewrites(tables.db, spellings, place, struck)
