"""Each server's hall of fame, which outlasts its tables."""

from bot.store.database import Database, Statement


def put(key: str, guild: int, user: int, kind: str, score: int, entry: str) -> Statement:
    return "INSERT OR REPLACE INTO hall VALUES (?, ?, ?, ?, ?, ?)", (key, guild, user, kind, score, entry)


def rewrite(key: str, entry: str) -> Statement:
    return "UPDATE hall SET entry = ? WHERE key = ?", (entry, key)


async def best(db: Database, guild: int, kind: str, limit: int) -> list[str]:
    sql = "SELECT entry FROM hall WHERE guild = ? AND kind = ? ORDER BY score DESC, rowid DESC LIMIT ?"
    return [entry for (entry,) in await db.read(sql, guild, kind, limit)]


async def totals(db: Database, guild: int, kind: str, limit: int) -> list[tuple[str, int]]:
    """Each user's newest entry and the sum of their scores, highest first."""
    sql = """
    SELECT entry, sum(score) AS total, max(rowid) FROM hall WHERE guild = ? AND kind = ?
    GROUP BY user HAVING total ORDER BY total DESC LIMIT ?
    """
    return [(entry, total) for entry, total, _ in await db.read(sql, guild, kind, limit)]


async def containing(db: Database, guild: int, text: str) -> list[tuple[str, str]]:
    sql = "SELECT key, entry FROM hall WHERE guild = ? AND instr(entry, ?)"
    return await db.read(sql, guild, text)


async def written(db: Database, guild: int) -> list[str]:
    """Every text that a person wrote."""
    sql = """
    SELECT DISTINCT json_extract(entry, node.path || '.text') FROM hall, json_tree(entry) AS node
    WHERE guild = ? AND node.key = 'by' AND node.type = 'integer'
    """
    return [text for (text,) in await db.read(sql, guild)]
