"""Opens the SQLite files that several processes share."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path


def connect(path: Path, patience: float) -> sqlite3.Connection:
    """Open a database that only its owner can read, waiting up to `patience` seconds for each lock.

    The connection commits each statement by itself, and callers serialise their threads' use of it.
    """
    for folder in reversed(list(takewhile(lambda folder: not folder.exists(), path.parents))):
        folder.mkdir(mode=0o700, exist_ok=True)
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)
    return sqlite3.connect(path, timeout=patience, isolation_level=None, check_same_thread=False)


def use_wal(connection: sqlite3.Connection, patience: float) -> None:
    """Switch to write-ahead logging, retrying by hand: this one statement ignores the busy timeout."""
    deadline = time.monotonic() + patience
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
        except sqlite3.OperationalError as exc:
            if not is_busy(exc) or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
        else:
            return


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
