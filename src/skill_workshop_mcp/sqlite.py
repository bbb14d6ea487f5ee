"""Opens the SQLite files that several processes share."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from itertools import takewhile
from pathlib import Path

LACKS_FTS5 = (
    "Skills cannot be searched, because this Python's SQLite was built without FTS5. "
    "Install skill-workshop-mcp with another Python, such as one from python.org or uv."
)


def connect(path: Path, patience: float) -> sqlite3.Connection:
    """Open a database that only its owner can read, waiting up to `patience` seconds for each lock.

    The connection commits each statement by itself, and callers serialise their threads' use of it.
    """
    for folder in reversed(list(takewhile(lambda folder: not folder.exists(), path.parents))):
        folder.mkdir(mode=0o700, exist_ok=True)
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)
    return sqlite3.connect(path, timeout=patience, isolation_level=None, check_same_thread=False)


def use_rollback_journal(connection: sqlite3.Connection) -> None:
    """Choose the journal that works on every filesystem. A write-ahead log needs memory that machines cannot share."""
    try:
        connection.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.OperationalError as exc:
        # A file that has such a log keeps it for as long as another process has the file open.
        if not is_busy(exc) or connection.execute("PRAGMA journal_mode").fetchone()[0] != "wal":
            raise


@cache
def has_fts5() -> bool:
    with closing(sqlite3.connect(":memory:")) as connection:
        try:
            connection.execute("CREATE VIRTUAL TABLE probe USING fts5(words)")
        except sqlite3.DatabaseError:
            return False
    return True


def delete(path: Path) -> None:
    """Remove a database with its journals, which hold some of its text."""
    for suffix in ("", "-journal", "-wal", "-shm"):
        Path(f"{path}{suffix}").unlink(missing_ok=True)


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    """Hold the write lock for the block, and commit all of it or nothing. Blocks may nest."""
    if connection.in_transaction:
        yield
        return
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


def is_busy(exc: sqlite3.Error) -> bool:
    return _code(exc) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)


def is_damage(exc: sqlite3.Error) -> bool:
    return _code(exc) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _code(exc: sqlite3.Error) -> int:
    """Return the primary result code. Errors raised by the `sqlite3` module itself have none."""
    return int(getattr(exc, "sqlite_errorcode", 0)) & 0xFF
