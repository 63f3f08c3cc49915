"""Snapshots, one row per channel."""

from typing import NamedTuple

from bot.store.database import Database, Statement


class Row(NamedTuple):
    channel: int
    guild: int
    revision: int
    deadline: float | None
    format: int
    snapshot: str


_SAVE = """
INSERT INTO tables (channel, guild, revision, deadline, format, snapshot) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
ON CONFLICT DO UPDATE SET guild = ?2, revision = ?3, deadline = ?4, format = ?5, snapshot = ?6,
    previous = CASE WHEN ?7 IS NULL OR format != ?5 THEN NULL
                    WHEN ?7 = revision THEN snapshot ELSE previous END
"""


def save(row: Row, undo_to: int | None = None) -> Statement:
    """Store a snapshot, and keep the one of revision `undo_to` beside it."""
    return _SAVE, (*row, undo_to)


async def previous(db: Database, channel: int) -> tuple[str, int] | None:
    """The snapshot that undo goes back to, and its format."""
    sql = "SELECT previous, format FROM tables WHERE channel = ? AND previous IS NOT NULL"
    return next(iter(await db.read(sql, channel)), None)


def seat(user: int, channel: int) -> Statement:
    return "INSERT OR IGNORE INTO seats VALUES (?, ?)", (user, channel)


def unseat(user: int, channel: int) -> Statement:
    return "DELETE FROM seats WHERE user = ? AND channel = ?", (user, channel)


async def channels_of(db: Database, user: int) -> list[int]:
    return [channel for (channel,) in await db.read("SELECT channel FROM seats WHERE user = ?", user)]


async def load(db: Database, channel: int) -> Row | None:
    sql = "SELECT channel, guild, revision, deadline, format, snapshot FROM tables WHERE channel = ?"
    return next((Row(*row) for row in await db.read(sql, channel)), None)


async def soonest(db: Database, limit: int) -> list[tuple[int, float]]:
    """Channels and their deadlines, earliest first."""
    return await db.read(
        "SELECT channel, deadline FROM tables WHERE deadline IS NOT NULL ORDER BY deadline LIMIT ?", limit
    )


def set_deadline(channel: int, deadline: float | None) -> Statement:
    return "UPDATE tables SET deadline = ? WHERE channel = ?", (deadline, channel)
