"""Durable moves a second on real games, beside a store that loads, changes, saves and commits each move."""

import asyncio
import shutil
import time

import aiosqlite

from bot.store.database import Database
from bot.tables import codec
from bot.tables.base import Change
from bot.tables.drowning.table import DrowningTable
from bot.tables.service import Tables
from tests.bench import Figure, _tables, scratch_database


async def timed(tables, moves, move):
    async def play(channel):
        for duty, answer in moves[channel]:
            await move(channel, duty, answer)

    start = time.perf_counter()
    await asyncio.gather(*map(play, range(1, tables + 1)))
    return sum(map(len, moves.values())) / (time.perf_counter() - start)


async def ours(database, tables, moves):
    service = Tables(await Database.open(database), time.time)

    async def move(channel, duty, answer):
        async with service.change(channel, DrowningTable) as change:
            _tables.press(change, duty, answer)

    try:
        return await timed(tables, moves, move)
    finally:
        await service.db.close()


async def plain(database, tables, moves):
    """The same file, rows and durability. One connection can hold one transaction, hence the lock."""
    async with aiosqlite.connect(database) as db:
        await db.execute_fetchall("PRAGMA synchronous = FULL")
        lock = asyncio.Lock()

        async def move(channel, duty, answer):
            async with lock:
                [row] = await db.execute_fetchall(
                    "SELECT snapshot, format FROM tables WHERE channel = ?", [channel]
                )
                change = Change(table := codec.read_table(*row), time.time())
                _tables.press(change, duty, answer)
                table.settle(change.now)
                for event in change.events:
                    table.entries += 1
                    sql = "INSERT INTO journal (channel, seq, revision, event) VALUES (?, ?, 0, ?)"
                    await db.execute_fetchall(sql, [channel, table.entries, event.model_dump_json()])
                sql = "UPDATE tables SET snapshot = ?, deadline = ? WHERE channel = ?"
                await db.execute_fetchall(sql, [table.model_dump_json(), table.deadline, channel])
                await db.commit()

        return await timed(tables, moves, move)


async def compare(database, count, each):
    positions = _tables.positions(count)
    await _tables.store(database, positions, lambda channel: 1)
    size = sum(len(table.model_dump_json()) for table, _ in positions) / count
    moves = {table.channel: [_tables.rehearse(table) for _ in range(each)] for table, _ in positions}
    del positions
    copy = shutil.copy(database, database.with_name("plain.db"))
    baseline, rate = await plain(copy, count, moves), await ours(database, count, moves)
    return [
        Figure("Mean snapshot", size / 1000, " KB"),
        Figure("Load, change, save, commit", baseline, " moves a second"),
        Figure("The bot's store", rate, " moves a second"),
        Figure("Against the baseline", rate / baseline, "×", at_least=5),
    ]


def run(quick):
    with scratch_database() as database:
        return asyncio.run(compare(database, *((100, 10) if quick else (500, 20))))
