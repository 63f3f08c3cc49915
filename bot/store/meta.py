"""A few named values about the bot itself."""

from bot.store.database import Database, Statement


async def get(db: Database, key: str) -> str | None:
    return next((value for (value,) in await db.read("SELECT value FROM meta WHERE key = ?", key)), None)


def put(key: str, value: str) -> Statement:
    return "INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value)
