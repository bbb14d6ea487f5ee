"""What this machine knows about rules beyond their files. Delivery reads it, so it is apart from the store."""

import logging
from collections.abc import Iterable
from typing import Literal

from skill_workshop_mcp.config import Settings

logger = logging.getLogger(__name__)

Mark = Literal["repeated", "forgotten", "written"]


class Marks:
    """A file of lines such as `forgotten abc2def`, which is only ever added to."""

    def __init__(self, settings: Settings) -> None:
        self.path = settings.state_file(".marks")

    def add(self, mark: Mark, rule_ids: Iterable[str]) -> None:
        lines = "".join(f"{mark} {rule_id}\n" for rule_id in rule_ids)
        if not lines:
            return
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.touch(mode=0o600)
            with self.path.open("a", encoding="ascii") as file:
                file.write(lines)
        except OSError as exc:
            logger.warning("cannot write %s: %s", self.path, exc.strerror)

    def repeated(self) -> set[str]:
        """Return the rules that a person had to give again."""
        return {rule_id for mark, rule_id in self._read() if mark == "repeated"}

    def forgotten(self) -> set[str]:
        """Return the rules that a proposal took out, and that none has written since."""
        latest = {rule_id: mark for mark, rule_id in self._read() if mark != "repeated"}
        return {rule_id for rule_id, mark in latest.items() if mark == "forgotten"}

    def _read(self) -> list[tuple[str, str]]:
        try:
            lines = self.path.read_text(encoding="ascii", errors="replace").splitlines()
        except OSError:
            return []
        return [(mark, rule_id) for mark, _, rule_id in (line.partition(" ") for line in lines)]
