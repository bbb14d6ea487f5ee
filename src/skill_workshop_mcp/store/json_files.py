"""Small JSON files that several processes change. A light module, and one that never fails its caller.

What the hook remembers is kept here and not in SQLite, so that rules arrive whatever state the store is in.
"""

import json
import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from skill_workshop_mcp.text.json_data import Json

_PATIENCE = 0.5  # Seconds. A lock is held for a millisecond or two.


class Record:
    def __init__(self, values: Json, *, is_kept: bool) -> None:
        self.values = values
        self.is_kept = is_kept
        """False if changes will be lost, because the folder is read-only or its lock is never released."""


@contextmanager
def edited(path: str, lock: str) -> Iterator[Record]:
    """Read a record and save what the block makes of it, while holding the file `lock`."""
    with ExitStack() as stack:
        try:
            stack.enter_context(locked(lock))
            is_kept = True
        except OSError:
            is_kept = False
        before = read_text(path)
        yield (record := Record(_parsed(before), is_kept=is_kept))
        after = json.dumps(record.values, separators=(",", ":"))
        if is_kept and after != before:
            write_privately(path, after)


@contextmanager
def locked(path: str) -> Iterator[None]:
    make_private_folder(os.path.dirname(path))
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        deadline = time.monotonic() + _PATIENCE
        while not _take(descriptor):
            if time.monotonic() > deadline:
                raise TimeoutError(path)
            time.sleep(0.002)
        yield
    finally:
        os.close(descriptor)


def read(path: str) -> Json:
    """Return a record, or an empty one if it is missing or damaged."""
    return _parsed(read_text(path))


def read_text(path: str) -> str:
    with suppress(OSError), open(path, encoding="utf-8", errors="replace") as file:
        return file.read()
    return ""


def write_privately(path: str, text: str) -> None:
    """Replace a file in one step, if it can be written."""
    temporary = f"{path}.{os.getpid()}.tmp"
    try:
        make_private_folder(os.path.dirname(path))
        with open(os.open(temporary, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
            file.write(text.encode(errors="replace"))
        os.replace(temporary, path)
    except OSError:
        remove(temporary)


def make_private_folder(folder: str) -> None:
    if not os.path.isdir(folder):
        if os.path.dirname(folder) != folder:
            make_private_folder(os.path.dirname(folder))
        with suppress(FileExistsError):
            os.mkdir(folder, 0o700)


def remove(path: str) -> None:
    with suppress(OSError):
        os.unlink(path)


def names_in(folder: str) -> list[str]:
    with suppress(OSError):
        return os.listdir(folder)
    return []


def newest_first(folder: str) -> list[tuple[float, str]]:
    """Return the time and the path of each file in a folder."""
    found = []
    for name in names_in(folder):
        with suppress(OSError):
            found.append((os.path.getmtime(path := os.path.join(folder, name)), path))
    return sorted(found, reverse=True)


def _parsed(text: str) -> Json:
    with suppress(ValueError):
        if isinstance(values := json.loads(text), dict):
            return values
    return {}


def _take(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
