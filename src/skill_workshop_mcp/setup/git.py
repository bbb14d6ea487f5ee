"""What git tracks, and the block in `.git/info/exclude` that keeps setup's own files out of its sight."""

import os
import re
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Self

from skill_workshop_mcp.config.repository import Repository, real_path, top_of

_SECONDS = 20  # For reading the index of the largest repositories, from a cold disk.
_SPECIAL = re.compile(r"[\\*?\[]| $")


def is_tracked(path: Path) -> bool:
    """Whether git has the file, or the one that it is a link to."""
    return any(map(is_tracked_itself, {path, real_path(path)}))


def is_tracked_itself(path: Path) -> bool:
    """If git cannot say, whatever is there in a repository with an index is taken to be tracked."""
    path = real_path(path.parent) / path.name
    top = top_of(path.parent)
    if top is None:
        return False
    # A repository's own settings could name a program as its monitor.
    command = ["git", "-c", "core.fsmonitor=false", "--literal-pathspecs", "ls-files", "--", path.relative_to(top)]
    try:
        return bool(
            subprocess.run(list(map(str, command)), cwd=top, capture_output=True, check=True, timeout=_SECONDS).stdout
        )
    except (OSError, subprocess.SubprocessError):
        repository = Repository.at(top)
        return os.path.lexists(path) and repository is not None and os.path.exists(repository.git_dir / "index")


@dataclass(frozen=True)
class Exclusions:
    """One workspace's block. The file holds for all of the repository's worktrees."""

    file: Path
    subfolder: PurePosixPath

    @classmethod
    def of(cls, workspace: Path) -> Self | None:
        if (repository := Repository.at(workspace)) is None:
            return None
        return cls(repository.git_dir / "info" / "exclude", PurePosixPath(repository.subfolder.as_posix()))

    def with_block(self, text: str, files: Iterable[str], links: Iterable[str]) -> str:
        """It goes first, where it needs no line end added to the user's last line."""
        lines = [self._pattern(name) for name in sorted(set(files))]
        for name in sorted(set(links)):
            # A real folder of that name, now or on another branch, is somebody's work.
            lines += [self._pattern(name), f"!{self._pattern(name)}/"]
        start, end = self._marks
        block = "".join(f"{line}\n" for line in (start, *lines, end)) if lines else ""
        return block + self.without_block(text)

    def without_block(self, text: str) -> str:
        start, end = map(re.escape, self._marks)
        return re.sub(rf"(?ms)^{start}\r?\n.*?^{end}(?:\r?\n|\Z)", "", text)

    @property
    def _marks(self) -> tuple[str, str]:
        title = "skill-workshop setup" + (f" in {self.subfolder}" if self.subfolder.name else "")
        return f"# {title}: start", f"# {title}: end"

    def _pattern(self, name: str) -> str:
        escaped = _SPECIAL.sub(r"\\\g<0>", f"/{self.subfolder / name}")
        # A name may hold what a line of this file cannot.
        return "".join(character if character.isprintable() else "*" for character in escaped)
