"""The connection that writes. Every method blocks, so `Database` calls them in a thread of its own."""

import logging
import sqlite3
from collections.abc import Sequence
from pathlib import Path

from bot.errors import StoreError
from bot.store import database_file, migrations

log = logging.getLogger(__name__)

Statement = tuple[str, Sequence[object]]

BUSY_SECONDS = 0.5
"""How long to wait for a locked database. It is short because a press must be answered in three seconds."""

REBUILD_AT_NEXT_START: Statement = ("INSERT OR IGNORE INTO meta VALUES ('erased', '')", ())


class Writer:
    def __init__(self, path: Path) -> None:
        database_file.require_recent_sqlite()
        self._path = path
        database_file.keep_private(path)
        self.connection = sqlite3.connect(
            path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        database_file.flush_fully(self.connection)

    def prepare(self) -> None:
        """Refuse a database that can't be trusted, and bring any other up to date."""
        path = self._path
        latest = len(migrations.all_migrations())
        [(version,)] = self.connection.execute("PRAGMA user_version")
        if version > latest:
            raise StoreError(
                f"The database {path} was written by a newer version of the bot. Upgrade the bot."
            )
        database_file.require_sound(self.connection, path)
        if version:
            log.info("Using the database %s", path.absolute())
        else:
            log.warning(
                "Starting a new, empty database at %s. If you expected your games, check DROWNING_DB.",
                path.absolute(),
            )
        if 0 < version < latest:
            self._begin_upgrade(version)
        self.connection.executescript("""
            -- A snapshot is about 13 KB, so large pages save chasing a chain of small ones on every move.
            PRAGMA page_size = 16384;
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = FULL;
            PRAGMA secure_delete = ON;
        """)
        migrations.migrate(self.connection)
        self.connection.execute("DELETE FROM meta WHERE key = 'upgrade backup'")
        if self._noted("erased") is not None:
            self._rebuild()
        self.empty_log()

    def _noted(self, key: str) -> str | None:
        rows = self.connection.execute("SELECT value FROM meta WHERE key = ?", [key]).fetchall()
        return rows[0][0] if rows else None

    def _begin_upgrade(self, version: int) -> None:
        """Back the database up, and note that and the rebuild in it, so that a crash changes neither."""
        path = self._path
        backup = self._noted("upgrade backup")
        if backup is None or not path.with_name(backup).exists():
            backup = f"{path.name}.v{version}.bak"
            database_file.back_up(path, path.with_name(backup))
        with self.connection:
            self.connection.execute("BEGIN")
            self.connection.execute("INSERT OR REPLACE INTO meta VALUES ('upgrade backup', ?)", [backup])
            self.connection.execute(*REBUILD_AT_NEXT_START)

    def _rebuild(self) -> None:
        """Write the whole file afresh, to remove every trace of erased rows. This is too slow during play.

        SQLite overwrites a deleted row, but not always a copy that it left behind when it moved the row
        between pages. The first release overwrote nothing.
        """
        try:
            self.connection.executescript("VACUUM; DELETE FROM meta WHERE key = 'erased'")
        except sqlite3.OperationalError as error:
            log.warning("Can't rebuild the database: %s.", error)

    def commit(self, changes: Sequence[Sequence[Statement]]) -> dict[int, Exception]:
        """Commit many callers' changes at once, each whole or not at all, and each in its own order.

        Return the errors of those that failed, by position. Raise if the transaction itself did.
        """
        failures: dict[int, Exception] = {}
        try:
            while not self._run_all_but(changes, failures):
                self.connection.rollback()
            self.connection.commit()
        finally:
            self.connection.rollback()
        return failures

    def _run_all_but(self, changes: Sequence[Sequence[Statement]], failures: dict[int, Exception]) -> bool:
        """Run the changes that have not failed yet. Stop at the first that does, and add it to the others."""
        self.connection.execute("BEGIN IMMEDIATE")
        for position, statements in enumerate(changes):
            if position in failures:
                continue
            try:
                for sql, params in statements:
                    self.connection.execute(sql, params)
            except Exception as error:  # A value that SQLite can't hold raises one of Python's own errors.
                failures[position] = error
                return False
        return True

    def empty_log(self) -> bool:
        """Move the write-ahead log into the database and cut it to nothing. Return whether that was done."""
        try:
            [(busy, _, _)] = self.connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        except sqlite3.Error as error:
            log.warning("Can't empty the database's log: %s.", error)
            return False
        return not busy
