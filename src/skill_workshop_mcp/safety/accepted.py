"""The findings that a person has read and accepted, on this machine, each until its line changes."""

import os
from functools import cached_property
from pathlib import Path

from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.config.settings import APP_NAME
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.safety.finding import Finding
from skill_workshop_mcp.safety.scanner import scan
from skill_workshop_mcp.text.digests import digest
from skill_workshop_mcp.text.lines import split_lines


class Accepted:
    """A file of digests, one on a line. It is apart from the store, because delivery must not depend on that."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.path = settings.state_dir / APP_NAME / "accepted"

    def findings(self, file: Path, text: str) -> list[Finding]:
        """Scan a file's text, and return what nobody has accepted."""
        found = scan(text)
        lines = split_lines(text) if found and self._digests else []
        return [finding for finding in found if not lines or self._key(file, lines, finding) not in self._digests]

    def accept(self, file: Path, text: str, line: int) -> list[Finding]:
        """Accept the findings on one line, and return them."""
        found = [finding for finding in scan(text) if finding.line == line]
        if not found:
            raise WorkshopError(f"{file}:{line} has no finding. Take a PATH:LINE from `skill-workshop scan`.")
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.touch(mode=0o600)
            with self.path.open("a", encoding="ascii") as digests:
                digests.writelines(self._key(file, split_lines(text), finding) + "\n" for finding in found)
        except OSError as exc:
            raise WorkshopError(f"Cannot write {self.path}: {exc.strerror}. Pass another --state-dir.") from None
        return found

    @cached_property
    def _digests(self) -> set[str]:
        try:
            return set(self.path.read_text(encoding="ascii", errors="replace").split())
        except OSError:
            return set()

    def _key(self, file: Path, lines: list[str], finding: Finding) -> str:
        # A finding is reported where it starts, so the lines that continue its command are part of it.
        stop = finding.line
        while stop < len(lines) and lines[stop - 1].rstrip().endswith(("\\", "|", "&&")):
            stop += 1
        return digest(self._place(file), finding.rule_id, [line.strip() for line in lines[finding.line - 1 : stop]])

    def _place(self, file: Path) -> tuple[str, str]:
        """A project's file is the same file in each of its checkouts, and after a move."""
        real = Path(os.path.realpath(file))
        for checkout in (self._settings.workspace, self._settings.main_checkout):
            if real.is_relative_to(checkout):
                return self._settings.state_file("").name, real.relative_to(checkout).as_posix()
        return "", str(real)
