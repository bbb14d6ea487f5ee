"""A database of things worked out from the skill files. Losing it costs only time."""

import logging
import sqlite3
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from skill_workshop_mcp import sqlite
from skill_workshop_mcp.errors import WorkshopError

logger = logging.getLogger(__name__)

T = TypeVar("T")


class Cache:
    """Opens on first use. If the file is damaged it starts again, and if it cannot be written it lives in memory.

    Args:
        path: Put a version in the name, so that releases with different schemas do not share a file.
            With None, it lives in memory from the start.
        schema: `CREATE ... IF NOT EXISTS` statements.
        patience: Seconds to wait for another process's lock.
    """

    def __init__(self, path: Path | None, schema: Sequence[str], patience: float) -> None:
        self._path = path
        self._schema = schema
        self._patience = patience
        self._connection: sqlite3.Connection | None = None
        self._lock = threading.RLock()
        self.generation = 0
        """Rises each time the contents are lost."""

    def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Call `work` with the connection, a second time on an empty database if the first one fails."""
        with self._lock:
            try:
                self._connection = self._connection or self._open()
                return work(self._connection)
            except (sqlite3.DatabaseError, OSError) as exc:
                if isinstance(exc, sqlite3.Error) and sqlite.is_busy(exc):
                    raise WorkshopError(f"Another process is holding {self._path}. Try again.") from None
                self._connection = self._start_again(exc)
                return work(self._connection)

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    def _open(self) -> sqlite3.Connection:
        if self._path is None:
            return self._in_memory()
        self._connection = sqlite.connect(self._path, self._patience)
        sqlite.use_rollback_journal(self._connection)
        self._connection.execute("PRAGMA synchronous = NORMAL")
        return self._prepare(self._connection)

    def _start_again(self, cause: Exception) -> sqlite3.Connection:
        self.close()
        self.generation += 1
        if self._path and isinstance(cause, sqlite3.Error) and sqlite.is_damage(cause):
            with suppress(sqlite3.DatabaseError, OSError):
                sqlite.delete(self._path)
                return self._open()
            self.close()
        logger.warning("cannot use %s (%s), so it is kept in memory", self._path, cause)
        return self._in_memory()

    def _in_memory(self) -> sqlite3.Connection:
        return self._prepare(sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False))

    def _prepare(self, connection: sqlite3.Connection) -> sqlite3.Connection:
        for statement in self._schema:
            connection.execute(statement)
        return connection
