"""A file that may be written: where it is, and how to replace it atomically."""

import os
import re
import stat
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.skills import tree
from skill_workshop_mcp.skills.names import SKILL_FILE, SUPPORT_FOLDERS, is_skill_file
from skill_workshop_mcp.text.files import write_successor

_MAX_NAME_BYTES = 255
_MAX_PATH = 400  # With the workspace before it, this stays within the 1,024 that macOS allows.
# What Windows forbids or silently changes, so that a repository written here can be checked out there.
_UNPORTABLE = re.compile(r'[<>:"|?*]|[. ]$|^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)', re.IGNORECASE)


def support_path(raw: str) -> str:
    """Check the path of a support file, and return it with `/` separators."""
    parts = [part for part in re.split(r"[/\\]", raw.strip()) if part != "."]
    if not parts or not parts[0] or ".." in parts:
        raise WorkshopError(f"relativePath {raw[:200]!r} escapes the skill. Use a path such as references/notes.md.")
    if len(raw) > _MAX_PATH:
        raise WorkshopError(f"relativePath is over {_MAX_PATH} characters. Use a shorter one.")
    if len(parts) < 2 or parts[0] not in SUPPORT_FOLDERS:
        folders = ", ".join(f"{folder}/" for folder in SUPPORT_FOLDERS)
        raise WorkshopError(f"relativePath {raw[:200]!r} must name a file under one of {folders}.")
    for part in parts:
        is_plain = part and part.isprintable() and tree.is_listed(part) and len(part.encode()) <= _MAX_NAME_BYTES
        if not is_plain or _UNPORTABLE.search(part) or is_skill_file(part):
            raise WorkshopError(
                f"relativePath cannot hold the name {part[:200]!r}. Use a plain file name that works on every "
                f"system, and is neither a dotfile nor {SKILL_FILE}."
            )
    return "/".join(parts)


@dataclass(frozen=True)
class Target:
    path: Path
    """The file as users know it."""
    real: Path
    """The same with links resolved, so that a write keeps them."""
    root: Path
    """The resolved skills folder."""

    @classmethod
    def locate(cls, workspace: Path, skills_dir: str, folder: str, relative_path: str | None = None) -> Self:
        """Return a skill's `SKILL.md` or a support file, unless a link would take the write elsewhere."""
        skill = workspace / skills_dir / folder
        path = skill / (support_path(relative_path) if relative_path else tree.skill_file_in(skill) or SKILL_FILE)
        real_skill, real = Path(os.path.realpath(skill)), Path(os.path.realpath(path))
        if workspace not in real_skill.parents or _is_in_git(real_skill.relative_to(workspace)):
            raise WorkshopError(
                f"{skill} leads outside the workspace's files, through a link to {real_skill}. "
                "Edit that skill by hand, or replace the link with a copy."
            )
        if real_skill not in real.parents or is_skill_file(real.name) != (relative_path is None):
            raise WorkshopError(f"{path} leads outside its place in the skill, to {real}. Remove the link first.")
        if not os.path.isdir(nearest := next(filter(os.path.lexists, real.parents))):
            raise WorkshopError(f"{nearest} is not a folder, so nothing can go in it. Move it, or use another name.")
        return cls(path, real, Path(os.path.realpath(workspace / skills_dir)))

    @property
    def is_executable(self) -> bool:
        return os.path.isfile(self.real) and bool(
            self.real.stat().st_mode & (stat.S_IXUSR | stat.S_IXGRP | stat.S_IXOTH)
        )

    def read(self) -> str | None:
        """Return the exact text, BOM and line endings included, or None if there is no file."""
        if not os.path.lexists(self.real):
            return None
        try:
            return tree.read_file(self.real.parent, self.real.name).decode()
        except UnicodeDecodeError as exc:
            raise WorkshopError(f"{self.path} is not UTF-8 text (byte {exc.start}). Save it as UTF-8 first.") from None

    def stage(self, text: str, temporary: Path) -> None:
        """Write the new text durably beside the file, with the file's mode."""
        _make_folder(self.real.parent)
        write_successor(self.real, temporary, text)

    def swap(self, temporary: Path | None) -> None:
        """Put a staged file in place, or with None delete the file. Readers see the old text or the new."""
        if temporary:
            temporary.replace(self.real)
        else:
            self.real.unlink()
        _sync_folder(self.real.parent)

    def clean_up(self, temporary: Path) -> None:
        """Remove a staged file, and the folders that are left empty."""
        with suppress(OSError):
            temporary.unlink()
        with suppress(OSError):
            for folder in self.real.parents:
                if self.root not in folder.parents:
                    break
                with suppress(FileNotFoundError):
                    folder.rmdir()


def _is_in_git(path: Path) -> bool:
    return ".git" in map(str.lower, path.parts)


def _make_folder(folder: Path) -> None:
    if not folder.is_dir():
        _make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        _sync_folder(folder.parent)


def _sync_folder(folder: Path) -> None:
    """Make a new or renamed entry survive a power cut, where the system can: Windows and some mounts cannot."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
