"""Keeping a room in the server's library, and taking one out."""

from contextlib import suppress
from hashlib import blake2b

from bot.rules.drowning.dungeon import library
from bot.rules.drowning.state import PostIt
from bot.rules.refusal import NotAllowed, Refusal
from bot.store import kept_rooms
from bot.store.kept_rooms import MOST_PER_AUTHOR, MOST_PER_SERVER
from bot.tables.core import names
from bot.tables.core.service import Tables
from bot.tables.core.table import Person, TableChange
from bot.tables.drowning import actions, library_dealing, player_names, unplayed_rooms
from bot.tables.drowning.table import DrowningTable

__all__ = ["MOST_PER_AUTHOR", "MOST_PER_SERVER"]


async def rooms(tables: Tables, guild: int) -> list[PostIt]:
    kept = await library_dealing.read(tables.db, guild)
    names.tell_apart(player_names.under(kept))
    return kept


async def find(tables: Tables, guild: int, key: str) -> PostIt:
    for room in await rooms(tables, guild):
        if room.kept_as == key:
            return room
    raise Refusal("That room is no longer in the library.")


async def table_here(tables: Tables, channel: int) -> DrowningTable | None:
    with suppress(Refusal):
        return await tables.read(channel, DrowningTable)
    return None


def _key(table: DrowningTable, room: PostIt, keeper: Person) -> str:
    """A library key that is the same whenever this person keeps this post-it. It is hashed to hide ids."""
    source = f"{table.id}.{room.id}.{keeper.user}"
    return blake2b(source.encode(), digest_size=8).hexdigest()


async def keep(tables: Tables, change: TableChange[DrowningTable], person: Person, postit_id: int) -> PostIt:
    """Keep a copy of a room as it stands, in place of any earlier copy. A secret one waits at the table."""
    table = change.table
    own = library.keepable(table.game, actions.seat_of(table, person))
    room = next((postit.deep_copy() for postit in own if postit.id == postit_id), None)
    if room is None:
        raise Refusal("You can keep a room of this dungeon whose words are yours and nobody else's.")
    if room.kept_as is None or room.author is None or room.author.by != person.user:
        room.kept_as = _key(table, room, person)
    room.author = table.name_for(person).deep_copy()
    room.signatures = []
    others = [each for each in table.rooms_to_keep if each.kept_as != room.kept_as]
    coming = {each.kept_as or "": each.author.by or 0 for each in (*others, room) if each.author}
    if not await kept_rooms.has_space(tables.db, table.guild, person.user, coming):
        raise Refusal(
            f"The library holds {MOST_PER_AUTHOR} rooms by one author, and {MOST_PER_SERVER} in all. "
            "Make space with `/rooms`."
        )
    if unplayed_rooms.is_secret(table, room):
        table.rooms_to_keep = [*others, room]
    else:
        change.statements.append(unplayed_rooms.storing(table.guild, room))
    return room


def may_remove(room: PostIt, person: Person) -> bool:
    return person.moderator or (room.author is not None and room.author.by == person.user)


async def remove(tables: Tables, guild: int, person: Person, key: str) -> PostIt:
    room = await find(tables, guild, key)
    if not may_remove(room, person):
        raise NotAllowed("Only its author or a moderator can remove a room.")
    await tables.db.write(kept_rooms.remove(key))
    return room
