"""Reads and replaces a person's own text file. An error gives the cause, and its caller names the file."""

import os
import shutil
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


def replace_file(path: Path, text: str) -> None:
    """Replace a file in one step. A link stays a link, and the mode stays as it was."""
    real = Path(os.path.realpath(path))
    # A rename would replace a read-only file too.
    if real.exists() and not os.access(real, os.W_OK):
        raise WorkshopError("it is read-only. Make it writable first.")
    temporary = real.with_name(f".skill-workshop.{os.urandom(6).hex()}.tmp")
    try:
        real.parent.mkdir(parents=True, exist_ok=True)
        try:
            with temporary.open("xb") as file:
                if real.exists():
                    shutil.copymode(real, temporary)
                file.write(text.encode())
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(real)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as exc:
        raise WorkshopError(f"{exc.strerror}. Check its folder.") from None
