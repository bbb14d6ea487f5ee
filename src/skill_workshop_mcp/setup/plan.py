"""What setup will do, worked out in full before any of it is done."""

import difflib
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.safety.secrets import mask
from skill_workshop_mcp.setup import files
from skill_workshop_mcp.setup.files import TextFile
from skill_workshop_mcp.setup.receipt import Receipt, Undo, receipt_file

Rewrite = Callable[[str], str]


@dataclass(frozen=True)
class Change:
    path: Path
    summary: str
    """In the past tense, to follow the path."""
    diff: str
    make: Callable[[], None]


@dataclass(frozen=True)
class Manual:
    """A file that is left alone, and what the user can paste into it or take out of it."""

    path: Path
    reason: str
    snippet: str


@dataclass
class Plan:
    host: str
    settings: Settings
    receipt: Receipt
    removing: bool
    changes: list[Change] = field(default_factory=list)
    manual: list[Manual] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    spare_folders: list[Path] = field(default_factory=list)
    """Deleted at the end, if they are empty by then."""

    def carry_out(self) -> None:
        # The receipt covers a change from before it is made until after it is undone, so a failure can be retried.
        try:
            if not self.removing:
                self._note_new_folders()
                self.receipt.save(self.settings)
            for change in self.changes:
                change.make()
            self.receipt.save(self.settings)
        except OSError as exc:
            path = exc.filename2 or exc.filename
            raise WorkshopError(f"Cannot change {path}: {exc.strerror}. Fix that and run setup again.") from None
        for folder in sorted(self.spare_folders, reverse=True):
            with suppress(OSError):
                folder.rmdir()

    def to_json(self) -> dict[str, Any]:
        return {
            "host": self.host,
            "workspaceDir": str(self.settings.workspace),
            "changes": [{"path": str(c.path), "summary": c.summary, "diff": c.diff} for c in self.changes],
            "manual": [{"path": str(m.path), "reason": m.reason, "snippet": m.snippet} for m in self.manual],
            "notes": self.notes,
        }

    def edit(self, path: Path, summary: str, *, change: Rewrite, strip: Rewrite) -> None:
        """Plan a `change` to a file, and remember the way back. `strip` takes this program's entries out of a text."""
        file = TextFile.read(path)
        content = file.saved(change(file.text))
        if content == (file.content or ""):
            return
        self.receipt.undos[str(path)] = Undo.between(self._original(path, file, strip), content)
        self._write(path, summary, file, content)

    def restore(self, path: Path, summary: str, *, strip: Rewrite) -> None:
        """Plan to put a file back as it was or, if it has changed since, to `strip` this program's entries from it."""
        file = TextFile.read(path)
        original = self._original(path, file, strip)
        self.receipt.undos.pop(str(path), None)
        if original != file.content:
            self._write(path, summary, file, original)

    def _original(self, path: Path, file: TextFile, strip: Rewrite) -> str | None:
        undo = self.receipt.undos.get(str(path))
        if undo and file.content is not None and undo.fits(file.content):
            return undo.original(file.content)
        text = strip(file.text)
        if text == file.text:
            return file.content
        was_created = undo.splices is None if undo else not path.is_symlink()
        return None if was_created and text.strip() in ("", "{}") else file.saved(text)

    def _write(self, path: Path, summary: str, file: TextFile, content: str | None) -> None:
        diff = _diff(path, file.text, TextFile(content).text)
        summary += " (new file)" if file.content is None else " (file deleted)" if content is None else ""
        self.changes.append(Change(path, summary, diff, partial(files.write, path, content)))

    def _note_new_folders(self) -> None:
        if self.changes:
            paths = [receipt_file(self.settings), *(change.path for change in self.changes)]
            self.receipt.created_folders = sorted({*self.receipt.created_folders, *_missing_parents(paths)})


def _missing_parents(paths: Iterable[Path]) -> set[str]:
    return {str(folder) for path in paths for folder in path.parents if not os.path.lexists(folder)}


def _diff(path: Path, before: str, after: str) -> str:
    lines = difflib.unified_diff(before.splitlines(), after.splitlines(), str(path), str(path), lineterm="")
    # The lines around an entry are often another server's credentials.
    return mask("".join(line + "\n" for line in lines))
