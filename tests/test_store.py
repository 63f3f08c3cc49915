import asyncio
import logging
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.errors import StoreError
from bot.rules.words import Words, all_words, authors_in
from bot.store import database, database_file, meta, migrations
from bot.store.database import Database
from bot.store.migrations import json_columns
from bot.store.writer import Writer
from tests.bench import _tables


@pytest.fixture
async def db(tmp_path):
    opened = await Database.open(tmp_path / "new folder" / "test.db")
    yield opened
    await opened.close()


async def test_writes_are_durable_and_share_commits(db):
    statements = []
    db._writer.connection.set_trace_callback(statements.append)
    await asyncio.gather(*(db.write(meta.put(str(n), "x")) for n in range(50)))
    assert statements.count("COMMIT") == 1
    assert await db.read("SELECT count(*) FROM meta") == [(50,)]
    pragmas = "SELECT * FROM pragma_synchronous, pragma_journal_mode, pragma_secure_delete"
    assert db._writer.connection.execute(pragmas).fetchall() == [(2, "wal", 1)]
    assert db._writer.connection.execute("PRAGMA fullfsync").fetchall() == [(1,)]


async def test_closing_leaves_everything_in_the_one_file(tmp_path):
    db = await Database.open(tmp_path / "test.db")
    await db.write(meta.put("a", "1"))
    await db.close()
    assert not (tmp_path / "test.db-wal").exists()


async def test_a_failed_write_leaves_nothing_behind(db):
    with pytest.raises(StoreError):
        await db.write(meta.put("a", "1"), ("INSERT INTO nowhere VALUES (1)", ()))
    await db.write(meta.put("b", "2"))
    assert await db.read("SELECT key FROM meta") == [("b",)]


@pytest.mark.parametrize("bad", [("INSERT INTO nowhere VALUES (1)", ()), meta.put("lone", "\ud800")])
async def test_a_bad_statement_fails_only_its_own_caller(db, bad):
    writes = (db.write(meta.put("a", "")), db.write(meta.put("b", ""), bad), db.write(meta.put("c", "")))
    first, second, third = await asyncio.gather(*writes, return_exceptions=True)
    assert first is None and isinstance(second, StoreError) and third is None
    assert await db.read("SELECT key FROM meta") == [("a",), ("c",)]
    assert not db.unwritable


async def test_statements_run_in_their_callers_order_whatever_shares_the_commit(db):
    delete = "DELETE FROM meta WHERE key = ?"
    await asyncio.gather(db.write(meta.put("a", "")), db.write((delete, ["b"]), meta.put("b", "kept")))
    assert await meta.get(db, "b") == "kept"


def on_disk(folder):
    return b"".join(file.read_bytes() for file in folder.glob("*.db*") if file.suffix != ".bak")


async def test_a_scrub_that_a_backup_holds_up_is_done_later(db, tmp_path, monkeypatch):
    monkeypatch.setattr(database, "_SCRUB_RETRY_SECONDS", 0)
    folder = tmp_path / "new folder"
    await db.write(meta.put("a", "my address"))
    with closing(database_file.read_only(folder / "test.db")) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM meta").fetchall()
        await db.write(meta.put("a", "gone"))
        await db.scrub()
        assert b"my address" in on_disk(folder)
    await asyncio.sleep(0.001)  # The wait of no seconds ends first.
    if db._scrubbing.task:
        await db._scrubbing.task
    assert b"my address" not in on_disk(folder)


async def test_the_file_is_rebuilt_at_the_first_start_after_an_erasure(tmp_path):
    db = await Database.open(tmp_path / "test.db")
    db._writer.connection.execute("PRAGMA secure_delete = OFF")  # To be sure of a stray copy.
    await db.write(meta.put("a", "my address" * 9000))
    await db.write(meta.put("a", "gone"))
    await db.scrub()
    await db.close()
    assert b"my address" in on_disk(tmp_path)
    db = await Database.open(tmp_path / "test.db")
    assert b"my address" not in on_disk(tmp_path) and await db.read("SELECT key FROM meta") == [("a",)]
    await db.close()


async def test_only_its_owner_can_read_the_database_even_one_made_by_the_first_release(tmp_path):
    shutil.copy(Path(__file__).with_name("frozen") / "0.1.0.sqlite3", tmp_path / "old.db")
    (tmp_path / "old.db").chmod(0o644)
    for name in ("old.db", "new.db"):
        db = await Database.open(tmp_path / name)
        await db.write(meta.put("a", "1"))
        modes = [(tmp_path / f"{name}{suffix}").stat().st_mode & 0o777 for suffix in ("", "-wal", "-shm")]
        await db.close()
        assert modes == [0o600] * 3


async def test_a_new_migration_runs_once_after_a_backup_and_keeps_the_data(tmp_path, monkeypatch):
    path = tmp_path / "test.db"
    db = await Database.open(path)
    await db.write(meta.put("a", "1"))
    await db.close()
    scripts = [*migrations.all_migrations(), "ALTER TABLE meta ADD COLUMN note TEXT;"]
    monkeypatch.setattr(migrations, "all_migrations", lambda: scripts)
    for _ in range(2):
        db = await Database.open(path)
        assert await db.read("SELECT * FROM meta") == [("a", "1", None)]
        await db.close()
    with closing(sqlite3.connect(tmp_path / f"test.db.v{len(scripts) - 1}.bak")) as backup:
        assert backup.execute("SELECT * FROM meta").fetchall() == [("a", "1")]


async def test_a_newer_database_and_a_file_that_is_none_are_refused(tmp_path):
    newer = sqlite3.connect(tmp_path / "newer.db")
    newer.execute("PRAGMA user_version = 999")
    newer.close()
    (tmp_path / "notes.txt").write_text("Not a database. " * 100)
    for name, why in (("newer.db", "newer version"), ("notes.txt", "not a database")):
        with pytest.raises(StoreError, match=why):
            await Database.open(tmp_path / name)


def test_a_migration_changes_stored_json_and_leaves_a_damaged_row_alone():
    db = sqlite3.connect(":memory:")
    db.execute("CREATE TABLE journal (event TEXT)")
    rows = ['{"kind":"old","name":"Zoë"}', '{"kind":"old"}', '{"kind":"old",', '{"kind":"other","name":""}']
    db.executemany("INSERT INTO journal VALUES (?)", zip(rows))
    json_columns.rewrite_events(db, "old", lambda event: event.update(kind="new", player=event.pop("name")))
    assert db.execute("SELECT * FROM journal").fetchall() == list(
        zip(['{"kind":"new","player":"Zoë"}', *rows[1:]])
    )


def test_a_process_that_never_closes_the_database_still_exits(tmp_path):
    script = """
import asyncio, pathlib
from bot.store.database import Database
kept = asyncio.run(Database.open(pathlib.Path("test.db")))
"""
    assert subprocess.run([sys.executable, "-c", script], timeout=20).returncode == 0


@pytest.mark.parametrize("crash_at", ["the second migration", "the rebuild"])
async def test_an_upgrade_that_crashes_is_finished_at_the_next_start_with_its_one_backup(
    tmp_path, monkeypatch, crash_at
):
    def crash(*arguments):
        raise KeyboardInterrupt

    path = tmp_path / "test.db"
    db = await Database.open(path)
    db._writer.connection.execute("PRAGMA secure_delete = OFF")  # As in the first release.
    await db.write(meta.put("a", "my address" * 9000))
    await db.write(meta.put("a", "gone"))
    await db.close()
    released = migrations.all_migrations()
    steps = [*released, "SELECT 1;", "SELECT 2;"]
    monkeypatch.setattr(migrations, "all_migrations", lambda: steps)
    with monkeypatch.context() as crashing, closing((writer := Writer(path)).connection):
        if crash_at == "the rebuild":
            crashing.setattr(Writer, "_rebuild", crash)
        else:
            crashing.setattr(migrations, "all_migrations", lambda: [*steps[:-1], crash])
        with pytest.raises(KeyboardInterrupt):
            writer.prepare()
    assert b"my address" in on_disk(tmp_path)
    db = await Database.open(path)
    assert await db.read("SELECT key FROM meta") == [("a",)]
    await db.close()
    assert b"my address" not in on_disk(tmp_path)
    assert [file.name for file in tmp_path.glob("*.bak")] == [f"test.db.v{len(released)}.bak"]


async def test_the_log_names_the_database_and_warns_when_it_is_new(caplog):
    caplog.set_level(logging.INFO, "bot.store")
    for _ in range(2):
        await (await Database.open(Path("typo.db"))).close()
    first, second = caplog.records
    assert first.levelname == "WARNING" and "new, empty" in first.message and "DROWNING_DB" in first.message
    assert second.levelname == "INFO" and "new" not in second.message.replace(str(Path.cwd()), "")
    assert all(str(Path.cwd() / "typo.db") in each.message for each in (first, second))


def test_the_migrations_are_numbered_in_a_row():
    names = sorted(file.name for file in Path(migrations.__file__).parent.glob("v*"))
    assert [int(name[1:4]) for name in names] == list(range(1, len(names) + 1))


def test_the_authors_read_from_a_snapshot_are_those_of_its_words():
    table = _tables.started()
    table.game.seats[0].hand[0].title = Words(text='A sign says "by":9', by=77)
    assert authors_in(table.to_bytes()) == {words.by for words in all_words(table) if words.by} >= {77}
