"""The workspace's SQLite file: its schema, and its failures as sentences."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from skill_workshop_mcp import sqlite
from skill_workshop_mcp.errors import StoreError, WorkshopError
from skill_workshop_mcp.store.migrations import MIGRATIONS

# Checking reads the whole file. Up to this size that costs a millisecond or two, which a hook can spare.
_QUICKLY_CHECKED_BYTES = 512 * 1024


class Database:
    """One connection, opened on first use and shared by a process's threads."""

    def __init__(self, path: Path, patience: float) -> None:
        self.path = path
        self._patience = patience
        self._connection: sqlite3.Connection | None = None
        self._is_checked = False
        self._lock = threading.RLock()

    def execute(self, statement: str, *parameters: object) -> list[Any]:
        with self._use() as connection:
            return connection.execute(statement, parameters).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._use() as connection, sqlite.transaction(connection):
            yield

    def verify(self) -> None:
        """Raise `StoreError` unless the file is whole and of this version. Only the first call reads all of it."""
        with self._use() as connection:
            self._version(connection)
            if not self._is_checked:
                self._check(connection)

    @contextmanager
    def exclusive(self, name: str, *, wait: bool = True) -> Iterator[None]:
        """Hold a lock across transactions, against other threads and processes. It dies with its holder."""
        with ExitStack() as stack:
            with self._explained():
                path = self.path.with_suffix(f".{name}-lock")
                lock = stack.enter_context(closing(sqlite.connect(path, self._patience if wait else 0)))
                lock.execute("PRAGMA journal_mode = OFF")
                lock.execute("BEGIN EXCLUSIVE")
            yield

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    @contextmanager
    def _use(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._explained():
            self._connection = self._connection or self._open()
            yield self._connection

    def _open(self) -> sqlite3.Connection:
        with ExitStack() as on_failure:
            connection = on_failure.enter_context(closing(sqlite.connect(self.path, self._patience)))
            # Nothing is written until the file is known to be ours.
            version = self._version(connection)
            if version < len(MIGRATIONS) or self.path.stat().st_size <= _QUICKLY_CHECKED_BYTES:
                self._check(connection)
            sqlite.use_rollback_journal(connection)
            connection.execute("PRAGMA synchronous = EXTRA")
            if version < len(MIGRATIONS):
                self._migrate(connection, has_data=version > 0)
            on_failure.pop_all()
        return connection

    def _migrate(self, connection: sqlite3.Connection, *, has_data: bool) -> None:
        with sqlite.transaction(connection):
            for migration in MIGRATIONS[self._version(connection) :]:
                for step in migration:
                    if isinstance(step, str):
                        connection.execute(step)
                    else:
                        step(connection, self.path)
            connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
        if has_data:
            # What was taken out, now or by an earlier release, would otherwise stay in free pages and in the log.
            connection.execute("VACUUM")
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def _check(self, connection: sqlite3.Connection) -> None:
        if (verdict := connection.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise self._damaged(verdict.splitlines()[-1])
        self._is_checked = True

    def _version(self, connection: sqlite3.Connection) -> int:
        query = "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        version, tables = connection.execute(query).fetchone()
        if version > len(MIGRATIONS):
            raise StoreError(
                f"The store {self.path} has schema version {version}, newer than this release's {len(MIGRATIONS)}. "
                "It was left untouched. Upgrade skill-workshop-mcp."
            )
        if version <= 0 and tables:
            raise self._damaged("it belongs to another program")
        return int(version)

    def _damaged(self, cause: object) -> StoreError:
        return StoreError(
            f"The store {self.path} is damaged ({cause}) and was left untouched. "
            "Restore it from a backup, or move it away to start an empty one; your skills are not affected."
        )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as exc:
            if sqlite.is_damage(exc):
                raise self._damaged(exc) from None
            if sqlite.is_busy(exc):
                raise StoreError(f"The store {self.path} is locked by another process. Try again.") from None
            raise self._unusable(exc) from None
        except OSError as exc:
            raise self._unusable(exc.strerror) from None
        except UnicodeEncodeError:
            raise WorkshopError("Some of the text is not valid Unicode. Send it as UTF-8.") from None

    def _unusable(self, cause: object) -> StoreError:
        return StoreError(f"Cannot use the store {self.path}: {cause}. Check the disk, or pass another --state-dir.")
