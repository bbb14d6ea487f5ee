"""Tells whether a file has changed, without reading it."""

import os


def stamp(status: os.stat_result) -> int:
    return hash((status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino))


def stamp_of(path: str | os.PathLike[str]) -> int:
    """Return the stamp of a file, or of a folder's list of names; 0 if there is nothing there."""
    try:
        return stamp(os.stat(path))
    except (OSError, ValueError):
        return 0
