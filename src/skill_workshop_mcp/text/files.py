"""Reads and replaces a person's own text file. An error gives the cause, and its caller names the file."""

import errno
import os
import stat
from pathlib import Path

from skill_workshop_mcp.errors import WorkshopError


def read_exactly(path: Path, max_bytes: int) -> str | None:
    """Return a file's text with its BOM and line endings, or None if there is no such file."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise WorkshopError("it is not a regular file. Name a Markdown file.")
        if status.st_size > max_bytes:
            raise WorkshopError(f"it is over {max_bytes // 1024:,} KiB. Split it.")
        text = path.read_bytes().decode()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as exc:
        raise WorkshopError(f"{exc.strerror}. Check the file.") from None
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise WorkshopError("it is not UTF-8 text. Save it as UTF-8.")
    return text


def replace_file(path: Path, text: str, *, is_private: bool = False) -> None:
    """Replace a file in one step, or raise `OSError`. A link stays a link."""
    real = Path(os.path.realpath(path))
    real.parent.mkdir(parents=True, exist_ok=True)
    temporary = real.with_name(f".{real.name}.{os.urandom(6).hex()}.tmp")
    try:
        write_successor(real, temporary, text, is_private=is_private)
        temporary.replace(real)
    finally:
        temporary.unlink(missing_ok=True)


def write_successor(real: Path, temporary: Path, text: str, *, is_private: bool = False) -> None:
    """Durably write the file that is to take another's place, with that one's mode.

    Args:
        is_private: Whether it is for its owner's eyes alone, if there is no other yet.
    """
    # A rename would replace a read-only file too.
    if real.exists() and not os.access(real, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only", str(real))
    with temporary.open("xb") as file:
        if real.exists():
            temporary.chmod(stat.S_IMODE(real.stat().st_mode))
        elif is_private:
            temporary.chmod(0o600)
        file.write(text.encode())
        file.flush()
        os.fsync(file.fileno())
