"""Other programs' settings files, and how they were saved."""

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


def is_inside(path: Path, workspace: Path) -> bool:
    return real_path(path).is_relative_to(workspace)
