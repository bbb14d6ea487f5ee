"""The findings that a person has read and accepted, on this machine, each until its line changes."""

import os
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.config.settings import APP_NAME
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.safety.finding import Finding
from skill_workshop_mcp.safety.scanner import passages
from skill_workshop_mcp.text.digests import digest


class Accepted:
    """A file of digests, one on a line. It is apart from the store, because delivery must not depend on that."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.path = settings.state_dir / APP_NAME / "accepted"

    def findings(self, file: Path, text: str) -> list[Finding]:
        """Scan a file's text, and return what nobody has accepted."""
        found = passages(text)
        if not self._digests:
            return list(found)
        return [f for f, lines in found.items() if self._digests.isdisjoint(self._keys(file, f, lines))]

    def accept(self, file: Path, text: str, line: int) -> list[Finding]:
        """Accept the findings on one line, and return them."""
        found = {finding: lines for finding, lines in passages(text).items() if finding.line == line}
        if not found:
            raise WorkshopError(f"{file}:{line} has no finding. Take a PATH:LINE from `skill-workshop scan`.")
        keys = {key for finding, lines in found.items() for key in self._keys(file, finding, lines)}
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.touch(mode=0o600)
            with self.path.open("a", encoding="ascii") as digests:
                digests.writelines(key + "\n" for key in sorted(keys - self._digests))
        except OSError as exc:
            raise WorkshopError(f"Cannot write {self.path}: {exc.strerror}. Pass another --state-dir.") from None
        self._digests.update(keys)
        return list(found)

    @cached_property
    def _digests(self) -> set[str]:
        try:
            return set(self.path.read_text(encoding="ascii", errors="replace").split())
        except OSError:
            return set()

    def _keys(self, file: Path, finding: Finding, lines: list[str]) -> list[str]:
        words = [line.strip() for line in lines]
        return [digest(place, finding.rule_id, finding.severity, words) for place in self._places(file)]

    def _places(self, file: Path) -> Iterator[tuple[str, str]]:
        """A file is known by its path. A project's is also the same file in each checkout, and after a move."""
        real = Path(os.path.realpath(file))
        yield "", str(real)
        for checkout in (self._settings.workspace, self._settings.main_checkout):
            if real.is_relative_to(checkout):
                yield self._settings.state_file("").name, real.relative_to(checkout).as_posix()
