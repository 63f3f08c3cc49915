"""Striking a player's text out of a table, its journal and so every message that showed it."""

from hashlib import blake2b

from bot.rules.refusal import Refusal
from bot.rules.words import Words, all_words, tidy
from bot.store import hall, journal
from bot.store.database import Database
from bot.tables import codec
from bot.tables.base import Change, Person, Struck, T, Table

STRUCK = "(struck out)"


def handle(text: str) -> str:
    """A short name for a text, which may be too long for a menu's value."""
    return blake2b(text.encode(), digest_size=8).hexdigest()


async def candidates(db: Database, table: Table, typed: str) -> list[str]:
    """The players' public texts that fit what was typed, newest first."""
    found = [words.text for words in all_words(table.public()) if words.by]
    found = await journal.written(db, table.channel, table.first_entry) + found
    texts, wanted = list(dict.fromkeys(found)), tidy(typed).casefold()
    exact = [text for text in texts if typed == handle(text) or wanted == text.casefold()]
    return exact or [text for text in texts if wanted in text.casefold()]


def _blank(node: object, text: str) -> bool:
    matches: list[Words] = [words for words in all_words(node) if words.by and words.text == text]
    for words in matches:
        words.text, words.by = STRUCK, None
    return bool(matches)


async def strike(db: Database, change: Change[T], typed: str, by: Person) -> None:
    table = change.table
    texts = await candidates(db, table, typed)
    if len(texts) != 1:
        problem = "More than one text fits that" if texts else "No player here has written that"
        raise Refusal(f"{problem}. Choose one from the list that appears as you type.")
    _blank(table, texts[0])
    for row in await journal.quoting(db, table.channel, texts[0]):
        event = codec.read_event(row.event)
        if _blank(event, texts[0]):
            change.also.append(journal.rewrite(table.channel, row.seq, event.model_dump_json()))
    for key, text in await hall.quoting(db, table.guild, texts[0]):
        entry = codec.read_event(text)
        if _blank(entry, texts[0]):
            change.also.append(hall.rewrite(key, entry.model_dump_json()))
    table.rewrites += 1
    table.seal()
    change.events.append(Struck(player=by.called))
