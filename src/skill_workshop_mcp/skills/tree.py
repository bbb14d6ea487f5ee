"""Finds the skills on disk and reads their files, without leaving a skill's folder."""

import hashlib
import os
import stat
from collections.abc import Callable, Iterator
from pathlib import Path

from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.skills.names import SUPPORT_FOLDERS, is_skill_file
from skill_workshop_mcp.skills.stamps import stamp

MAX_READ_BYTES = 16 * 1024 * 1024  # The Skills extension's limit for a whole skill.
_MAX_DEPTH = 32  # Folders. No real skill is deeper, and a runaway copy must not exhaust the stack.

Stamps = dict[str, int]
"""A number for each file, by its path in the skill, that changes whenever the file does."""


def walk(
    root: Path,
    under: str = "",
    links: set[str] | None = None,
    may_enter: Callable[[str], bool] = lambda _: True,
    may_follow: Callable[[str], bool] = lambda _: True,
) -> Iterator[tuple[str, Stamps]]:
    """Yield the path and files of each skill at or below `under`.

    Args:
        links: Gains the linked folders on the way.
        may_enter: Is asked about each folder, before that is read.
        may_follow: Is asked about each link to a skill or to a group of skills.
    """
    walker = _Walker(set() if links is None else links, may_enter, may_follow)
    folder = os.path.join(root, under) if under else str(root)
    return walker.linked_skills(folder, under) if under and os.path.islink(folder) else walker.skills(folder, under)


def skill_file_in(folder: Path) -> str | None:
    """Return the name of a folder's `SKILL.md`, in the case it has on disk."""
    return min((entry.name for entry in _entries(str(folder)) if is_skill_file(entry.name)), default=None)


def is_listed(name: str) -> bool:
    """False for a dotfile, and for a name that is not UTF-8 (Python holds it as lone surrogates) and so has no URI."""
    return not name.startswith(".") and (name.isascii() or not any("\ud800" <= c <= "\udfff" for c in name))


def is_served(real: str, real_top: str) -> bool:
    """Whether a resolved path lies inside the skill and not behind a dotfile."""
    return real.startswith(real_top + os.sep) and os.sep + "." not in real[len(real_top) :]


def read_file(folder: Path, relative_path: str) -> bytes:
    """Return a file's bytes. It is checked again here, because it may have been swapped since it was listed."""
    try:
        real = os.path.join(folder, relative_path)
        status, is_inside = os.lstat(real), True
        # Resolving is most of a read's cost, and a plain file right in the folder needs none.
        if os.path.dirname(relative_path) or not is_listed(relative_path) or _is_link(status):
            real = os.path.realpath(real)
            status, is_inside = os.stat(real), is_served(real, os.path.realpath(folder))
        if not stat.S_ISREG(status.st_mode) or not is_inside:
            raise WorkshopError(f"{relative_path} is not a regular file inside its skill, so it is not served.")
        if status.st_size > MAX_READ_BYTES:
            raise WorkshopError(f"{relative_path} is over 16 MiB, the limit for a read. Open it in {folder}.")
        with open(real, "rb") as file:
            return file.read()
    except (OSError, ValueError) as exc:
        cause = getattr(exc, "strerror", exc)
        raise WorkshopError(f"Cannot read {relative_path} in {folder}: {cause}. Check the file.") from None


def digest_of(content: bytes) -> str:
    return f"sha256:{hashlib.sha256(content).hexdigest()}"


class _Walker:
    """Each linked group of skills is entered once, since a maze of links has more paths than could ever be walked."""

    def __init__(self, links: set[str], may_enter: Callable[[str], bool], may_follow: Callable[[str], bool]) -> None:
        self._links = links
        self._may_enter = may_enter
        self._may_follow = may_follow
        self._entered: set[str] = set()

    def skills(self, folder: str, path: str) -> Iterator[tuple[str, Stamps]]:
        entries = _entries(folder) if self._may_enter(folder) else []
        if path and any(is_skill_file(entry.name) for entry in entries):
            files = dict(_files(entries, "", folder, set()))
            if any(map(is_skill_file, files)):
                yield path, files
                yield from _nested(path, files)
                return
        for entry in filter(_is_folder, entries if path.count("/") < _MAX_DEPTH else ()):
            visit = self.linked_skills if entry.is_symlink() else self.skills
            yield from visit(entry.path, f"{path}/{entry.name}" if path else entry.name)

    def linked_skills(self, link: str, path: str) -> Iterator[tuple[str, Stamps]]:
        real = os.path.realpath(link)
        is_new = real not in self._entered or skill_file_in(Path(real))
        if is_new and os.path.isdir(real) and not _leads_back(link, real) and self._may_follow(link):
            self._entered.add(real)
            self._links.add(path)
            yield from self.skills(link, path)


def _nested(path: str, files: Stamps) -> Iterator[tuple[str, Stamps]]:
    """Yield the skills inside a skill. A `SKILL.md` among the support files is only a template."""
    for file in files:
        folder, _, name = file.rpartition("/")
        if folder and is_skill_file(name) and not set(folder.split("/")).intersection(SUPPORT_FOLDERS):
            prefix = folder + "/"
            yield f"{path}/{folder}", {f.removeprefix(prefix): s for f, s in files.items() if f.startswith(prefix)}


def _files(entries: list[os.DirEntry[str]], prefix: str, top: str, entered: set[str]) -> Iterator[tuple[str, int]]:
    for entry in entries:
        try:
            status, real = entry.stat(follow_symlinks=False), ""
            if _is_link(status):
                status, real = entry.stat(), os.path.realpath(entry)
        except OSError:
            continue
        if real and (real in entered or _leads_back(entry.path, real) or not is_served(real, os.path.realpath(top))):
            continue
        if stat.S_ISDIR(status.st_mode) and prefix.count("/") < _MAX_DEPTH:
            entered.add(real)
            yield from _files(_entries(entry.path), f"{prefix}{entry.name}/", top, entered)
        elif stat.S_ISREG(status.st_mode):
            yield prefix + entry.name, stamp(status)


def _is_link(status: os.stat_result) -> bool:
    """A Windows junction is a link too, though not a symlink."""
    return stat.S_ISLNK(status.st_mode) or bool(getattr(status, "st_reparse_tag", 0))


def _leads_back(link: str, real: str) -> bool:
    return Path(os.path.realpath(os.path.dirname(link))).is_relative_to(real)


def _entries(folder: str) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return [entry for entry in entries if is_listed(entry.name)]
    except OSError:
        return []


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:
        return False
