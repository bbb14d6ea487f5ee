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
from skill_workshop_mcp.config.repository import real_path
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.hosts.host import Host, Mode
from skill_workshop_mcp.safety.secrets import mask
from skill_workshop_mcp.setup.files import TextFile
from skill_workshop_mcp.setup.receipt import Receipt, Undo
from skill_workshop_mcp.text.files import replace_file

Rewrite = Callable[[str], str]


@dataclass(frozen=True)
class Change:
    path: Path
    summary: str
    """In the past tense, to follow the path."""
    diff: str
    make: Callable[[], object]


@dataclass(frozen=True)
class Manual:
    """A file that is left alone, and what the user can paste into it or take out of it."""

    path: Path
    reason: str
    snippet: str


@dataclass
class Plan:
    host: Host
    mode: Mode
    settings: Settings
    removing: bool
    sites: list["Site"] = field(default_factory=list)
    """The main checkout's comes first."""
    changes: list[Change] = field(default_factory=list)
    manual: list[Manual] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    spare_folders: list[Path] = field(default_factory=list)
    """Deleted at the end, if they are empty by then."""
    last_steps: list[Callable[[], object]] = field(default_factory=list)
    """In the state folder."""
    _found: dict[Path, TextFile] = field(default_factory=dict)
    _written: dict[Path, TextFile] = field(default_factory=dict)

    @property
    def here(self) -> "Site":
        return next(site for site in self.sites if site.folder == self.settings.workspace)

    def carry_out(self) -> None:
        # A receipt covers a change from before it is made until after it is undone, so a failure can be retried.
        try:
            if not self.removing:
                self._save_receipts()
            for change in self.changes:
                change.make()
            self._save_receipts()
            for step in self.last_steps:
                step()
        except OSError as exc:
            path = exc.filename2 or exc.filename
            raise WorkshopError(f"Cannot change {path}: {exc.strerror}. Fix that and run setup again.") from None
        for folder in sorted(self.spare_folders, reverse=True):
            with suppress(OSError):
                folder.rmdir()

    def to_json(self) -> dict[str, Any]:
        return {
            "host": self.host.name,
            "mode": self.mode.value,
            "workspaceDir": str(self.settings.workspace),
            "changes": [{"path": str(c.path), "summary": c.summary, "diff": c.diff} for c in self.changes],
            "manual": [{"path": str(m.path), "reason": m.reason, "snippet": m.snippet} for m in self.manual],
            "notes": self.notes,
        }

    def shown(self, path: Path) -> str:
        is_near = self.mode is not Mode.USER and path.is_relative_to(self.settings.workspace)
        return path.relative_to(self.settings.workspace).as_posix() if is_near else str(path)

    def read(self, path: Path) -> TextFile:
        """Return a file as the changes so far would leave it."""
        return self._written.get(path) or TextFile.read(path)

    def will_change(self, path: Path) -> bool:
        return any(change.path == path for change in self.changes)

    def write(self, path: Path, summary: str, content: str | None, *, is_private: bool) -> None:
        """Plan a file's content. It takes the place of any planned before, so that a file changes once."""
        file = self._found.setdefault(path, self.read(path))
        self._written[path] = TextFile(content)
        self.changes = [change for change in self.changes if change.path != path]
        if content == file.content:
            return
        diff = _diff(path, file.text, TextFile(content).text)
        summary += " (new file)" if file.content is None else " (file deleted)" if content is None else ""
        self.changes.append(Change(path, summary, diff, partial(_replace, path, file, content, is_private)))

    def _save_receipts(self) -> None:
        for site in self.sites:
            site.receipt.save(site.receipt_file)


@dataclass(eq=False)
class Site:
    """A checkout, or the user's own files: the part of a plan that one receipt covers."""

    plan: Plan
    settings: Settings
    receipt: Receipt
    receipt_file: Path

    @property
    def folder(self) -> Path:
        return self.settings.workspace

    @property
    def is_covered_by_main(self) -> bool:
        """Whether it is a worktree that the host gives the main checkout's wiring."""
        return self.plan.mode is Mode.LOCAL and self.plan.host.follows_worktrees and self is not self.plan.sites[0]

    def holds(self, path: Path) -> bool:
        """Whether a file is a project's, and not one of the user's own."""
        return self.plan.mode is not Mode.USER and path.is_relative_to(self.folder)

    def edit(self, path: Path, summary: str, *, change: Rewrite, strip: Rewrite) -> None:
        """Plan a `change` to a file, and remember the way back. `strip` takes this program's entries out of a text."""
        file = self.plan.read(path)
        content = file.saved(change(file.text))
        if content == (file.content or ""):
            return
        self.receipt.undos[str(path)] = Undo.between(self._original(path, file, strip), content)
        self.note_new_folders(path.parents)
        # A host keeps credentials in the user's files.
        self.plan.write(path, summary, content, is_private=not self.holds(path))

    def restore(self, path: Path, summary: str, *, strip: Rewrite, in_place_of_none: str | None = None) -> None:
        """Plan to put a file back as it was or, if it has changed since, to `strip` this program's entries from it."""
        file = self.plan.read(path)
        original = self._original(path, file, strip)
        if original is None and file.content is not None:
            original = in_place_of_none
        has_record = self.receipt.undos.pop(str(path), None) is not None
        if original == file.content:
            return
        self.plan.write(path, summary, original, is_private=False)
        if original is None and not has_record:
            inside = [folder for folder in path.parents if self.folder in folder.parents]
            self.plan.spare_folders += [folder for folder in inside if folder.name != ".git"]

    def is_as_written(self, path: Path) -> bool:
        undo = self.receipt.undos.get(str(path))
        return undo is not None and undo.fits(self.plan.read(path).content)

    def note_new_folders(self, folders: Iterable[Path]) -> None:
        missing = {str(folder) for folder in folders if not os.path.lexists(folder)}
        self.receipt.created_folders = sorted({*self.receipt.created_folders, *missing})

    def _original(self, path: Path, file: TextFile, strip: Rewrite) -> str | None:
        undo = self.receipt.undos.get(str(path))
        if undo and file.content is not None and undo.fits(file.content):
            return undo.original(file.content)
        text = strip(file.text)
        if text == file.text:
            return file.content
        was_created = undo.splices is None if undo else not path.is_symlink()
        return None if was_created and text.strip() in ("", "{}") else file.saved(text)


def _replace(path: Path, expected: TextFile, content: str | None, is_private: bool) -> None:
    # A running host writes to its own files at any moment.
    try:
        has_changed = TextFile.read(path) != expected
    except ValueError:
        has_changed = True
    if has_changed:
        raise WorkshopError(f"Another program changed {path} while setup was at work. Run setup again.")
    if content is None:
        real_path(path).unlink(missing_ok=True)
    else:
        replace_file(path, content, is_private=is_private)


def _diff(path: Path, before: str, after: str) -> str:
    lines = difflib.unified_diff(before.splitlines(), after.splitlines(), str(path), str(path), lineterm="")
    # The lines around an entry are often another server's credentials.
    return mask("".join(line + "\n" for line in lines))
