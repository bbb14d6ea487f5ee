"""The block in `.git/info/exclude` that keeps setup's own files out of its sight."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Self

from skill_workshop_mcp.config.repository import Repository

_SPECIAL = re.compile(r"[\\*?\[]| $")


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
