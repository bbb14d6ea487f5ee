"""A git repository and its checkouts, read from git's own files.

Anyone can write a `.git` file that names somebody else's repository, so a link counts only if it is mutual.
"""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Self

_MAX_BYTES = 256 * 1024  # Of a link or of git's settings. A real one is far smaller.
_WORKTREE_SETTING = re.compile(r'^\s*worktree\s*=\s*"?(.*?)"?\s*$', re.MULTILINE)
_IS_BARE = re.compile(r"^\s*bare\s*=\s*true\s*$", re.MULTILINE)


@dataclass(frozen=True)
class Repository:
    """A repository, seen from one folder in each of its checkouts."""

    git_dir: Path
    """The one that all of its checkouts share."""
    subfolder: Path
    """The way from the top of a checkout to that folder; usually `.`."""

    @classmethod
    def at(cls, folder: Path) -> Self | None:
        top = top_of(folder)
        if top is None or (git_dir := _shared_git_dir(top)) is None:
            return None
        return cls(git_dir, folder.relative_to(top))

    @property
    def home(self) -> Path | None:
        """The folder in the checkout that is not a linked worktree. A bare repository has none."""
        top = _own_checkout(self.git_dir)
        return top / self.subfolder if top else None

    @property
    def main_checkout(self) -> Path | None:
        """The folder in its own checkout or, if it is bare, in the worktree that has its default branch."""
        if top := _own_checkout(self.git_dir):
            return self.folder_in(top)
        branch = read_small_file(self.git_dir / "HEAD")
        tops = (top for entry, top in self._worktrees().items() if read_small_file(entry / "HEAD") == branch)
        return next(filter(None, map(self.folder_in, tops)), None)

    @property
    def checkouts(self) -> list[Path]:
        tops = filter(None, (_own_checkout(self.git_dir), *self._worktrees().values()))
        return list(filter(None, map(self.folder_in, tops)))

    def folder_in(self, top: Path) -> Path | None:
        """On another branch the folder may be missing, a link, or a repository of its own."""
        folder = top / self.subfolder
        return folder if os.path.isdir(folder) and real_path(folder) == folder and top_of(folder) == top else None

    def _worktrees(self) -> dict[Path, Path]:
        """Return the top of each linked worktree, by git's entry for it."""
        try:
            entries = sorted((self.git_dir / "worktrees").iterdir())
        except OSError:
            return {}
        tops = {entry: _worktree_of(entry) for entry in entries}
        return {entry: top for entry, top in tops.items() if top and _named_git_dir(top) == entry}


def top_of(folder: Path) -> Path | None:
    """Return the nearest folder at or above this one that has `.git`."""
    return next((top for top in (folder, *folder.parents) if os.path.exists(top / ".git")), None)


def anchors_of(folder: Path) -> list[Path]:
    """Return the paths whose stamps change when the repository at a folder does, and seldom otherwise."""
    top = top_of(folder)
    anchors = [below / ".git" for below in (folder, *folder.parents) if not (top and top.is_relative_to(below))]
    if top is None or (named := _named_git_dir(top)) is None:
        return [*anchors, top or folder]
    if named != top / ".git":
        anchors += [top / ".git", named / "gitdir"]
    git_dir = _shared_git_dir(top) or named
    # Nearly every git command changes the stamp of the git folder itself.
    keepsake = keepsake_in(git_dir)
    return [*anchors, keepsake if os.path.exists(keepsake) else git_dir, git_dir / "worktrees"]


def keepsake_in(git_dir: Path) -> Path:
    """Return the file that git writes when it makes a repository, and never again."""
    return git_dir / "description"


def real_path(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _shared_git_dir(top: Path) -> Path | None:
    named = _named_git_dir(top)
    if named is None or named.parent == top or _own_checkout(named) == top:
        return named
    shared = named.parent.parent
    is_entry = named.parent.name == "worktrees" and os.path.isdir(shared / "objects")
    return shared if is_entry and _worktree_of(named) == top else None


def _named_git_dir(top: Path) -> Path | None:
    """Return where a checkout's `.git` leads, which proves nothing yet."""
    dot_git = top / ".git"
    if os.path.isdir(dot_git):
        return real_path(dot_git)
    label, _, path = read_small_file(dot_git).partition(": ")
    return real_path(top / path) if label == "gitdir" and path else None


def _own_checkout(git_dir: Path) -> Path | None:
    """Return the folder around a `.git`, or the one that a submodule's settings name."""
    config = read_small_file(git_dir / "config")
    if _IS_BARE.search(config):
        return None
    setting = _WORKTREE_SETTING.search(config)
    tops = [git_dir.parent, *([real_path(git_dir / setting[1])] if setting else [])]
    return next((top for top in tops if _named_git_dir(top) == git_dir), None)


def _worktree_of(entry: Path) -> Path | None:
    dot_git = read_small_file(entry / "gitdir")
    return real_path((entry / dot_git).parent) if dot_git else None


def read_small_file(file: Path) -> str:
    """Return a small file's text, or nothing. A pipe is never opened, since that could block."""
    try:
        content = file.read_bytes() if file.is_file() and file.stat().st_size <= _MAX_BYTES else b""
        return "" if b"\0" in content else os.fsdecode(content).strip()
    except (OSError, UnicodeError):
        return ""
