"""When a folder was made. A rename keeps that, and no copy, archive or reused inode has it."""

import os
import struct
import sys
from pathlib import Path

_AT_FDCWD = -100
_STATX_BTIME = 0x800
_STATX = struct.Struct("I76xqI164x")  # Of Linux's `struct statx`: which fields are filled, and the time of birth.
_NANOSECONDS = 10**9


def birth_time(path: Path) -> int:
    """Return it in nanoseconds, or 0 where the filesystem keeps none."""
    if sys.platform == "linux":
        return _from_statx(path)
    status = path.stat()
    seconds = getattr(status, "st_birthtime", status.st_ctime if os.name == "nt" else 0)
    return int(seconds * _NANOSECONDS)


def _from_statx(path: Path) -> int:
    """Python's `stat` leaves it out on Linux."""
    try:
        import ctypes  # Here, because a Python can be built without it.

        statx = ctypes.CDLL(None).statx
    except (ImportError, OSError, AttributeError):
        return 0
    answer = ctypes.create_string_buffer(_STATX.size)
    statx(_AT_FDCWD, os.fsencode(path), 0, _STATX_BTIME, answer)
    filled, seconds, nanoseconds = _STATX.unpack(answer.raw)
    return int(seconds * _NANOSECONDS + nanoseconds) if filled & _STATX_BTIME else 0
