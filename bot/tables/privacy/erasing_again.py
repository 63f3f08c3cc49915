"""Repeats, in a backup that is being restored, the erasures that were made after it.

No list of erasures is kept, since it would hold what was erased. They are told from the marks that they left
in the journal of the database that the backup replaces.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from bot.rules.model import Model
from bot.rules.words import FORGOTTEN, STRUCK, Words, all_words
from bot.store.restoring import Rewritten
from bot.tables.core.events import Contribution, Deleted
from bot.tables.core.service import Tables
from bot.tables.privacy import deleting, forgetting, striking


async def erase_again(tables: Tables, entries: Iterable[Rewritten]) -> None:
    forgotten: set[int] = set()
    struck: dict[int, list[tuple[Words, str]]] = defaultdict(list)
    for entry in entries:
        old = tables.codec.read_event(entry.old)
        new = tables.codec.read_event(entry.new)
        if isinstance(old, Contribution) and isinstance(new, Deleted):
            await deleting.delete(tables, entry.channel, old)
        for before, after in _changed_words(old, new):
            if before.by and after == Words(text=FORGOTTEN):
                forgotten.add(before.by)
            elif before.by == after.by and STRUCK in after.text:
                struck[entry.channel].append((before, after.text))
    for channel, texts in struck.items():
        await striking.strike_again(tables, channel, texts)
    for user in forgotten:
        await forgetting.forget(tables, user)


def _changed_words(old: Model, new: Model) -> Iterator[tuple[Words, Words]]:
    """Each text that differs, before and after. There are none if the event has changed its shape."""
    before = all_words(old)
    after = all_words(new)
    if type(old) is type(new) and len(before) == len(after):
        yield from (pair for pair in zip(before, after, strict=True) if pair[0] != pair[1])
