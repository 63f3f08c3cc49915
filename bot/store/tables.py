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


def save(row: Row) -> Statement:
    return "INSERT OR REPLACE INTO tables VALUES (?, ?, ?, ?, ?, ?)", row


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
