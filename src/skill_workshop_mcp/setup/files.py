"""Reads and writes other programs' settings files, keeping how they were saved."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from skill_workshop_mcp.config.repository import real_path

_BOM = "\ufeff"


@dataclass(frozen=True)
class TextFile:
    """A file's exact `content`, or None if there is no file. Edits work on `text` and come back through `saved`."""

    content: str | None

    @classmethod
    def read(cls, path: Path) -> Self:
        """Raises `ValueError` with the reason if the file is there but cannot be read."""
        try:
            return cls(path.read_bytes().decode())
        except FileNotFoundError:
            return cls(None)
        except UnicodeDecodeError:
            raise ValueError("it is not UTF-8") from None
        except OSError as exc:
            raise ValueError(exc.strerror) from None

    @property
    def text(self) -> str:
        return (self.content or "").removeprefix(_BOM).replace(self._newline, "\n")

    def saved(self, text: str) -> str:
        """Return `text` with this file's BOM and line endings."""
        bom = _BOM if self.content and self.content.startswith(_BOM) else ""
        return bom + text.replace("\n", self._newline)

    @property
    def _newline(self) -> str:
        """Mixed endings are left as they are."""
        content = self.content or ""
        return "\r\n" if 0 < content.count("\r\n") == content.count("\n") else "\n"


def write(path: Path, content: str | None, *, is_private: bool = False) -> None:
    """Replace a file in one step, or delete it. A link stays a link, and the mode stays as it was.

    Args:
        is_private: Whether a new file is for its owner's eyes alone.
    """
    real = real_path(path)
    if content is None:
        real.unlink(missing_ok=True)
        return
    real.parent.mkdir(parents=True, exist_ok=True)
    temporary = real.with_name(f".{real.name}.{os.urandom(6).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            if real.exists():
                shutil.copymode(real, temporary)
            elif is_private:
                temporary.chmod(0o600)
            file.write(content.encode())
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(real)
    finally:
        temporary.unlink(missing_ok=True)


def is_inside(path: Path, workspace: Path) -> bool:
    return real_path(path).is_relative_to(workspace)
