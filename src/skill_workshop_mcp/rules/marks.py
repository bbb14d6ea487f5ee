"""What this machine knows about rules beyond their files. A light module, and apart from the store."""

import os
from collections.abc import Iterable
from contextlib import suppress
from typing import Literal

from skill_workshop_mcp.store import json_files

Mark = Literal["repeated", "forgotten", "written"]


class Marks:
    """A file of lines such as `forgotten abc2def`, which is only ever added to.

    Args:
        stem: The path of the workspace's state files, without a suffix.
    """

    def __init__(self, stem: str | os.PathLike[str]) -> None:
        self.path = f"{os.fspath(stem)}.marks"

    @classmethod
    def personal(cls, stem: str | os.PathLike[str]) -> "Marks":
        """Return those of the personal rules, which any project may change."""
        return cls(os.path.join(os.path.dirname(stem), "personal"))

    def add(self, mark: Mark, rule_ids: Iterable[str]) -> None:
        if lines := "".join(f"{mark} {rule_id}\n" for rule_id in rule_ids):
            with suppress(OSError):
                json_files.make_private_folder(os.path.dirname(self.path))
                with open(os.open(self.path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600), "wb") as file:
                    file.write(lines.encode())

    def repeated(self) -> set[str]:
        """Return the rules that a person had to give again."""
        return {rule_id for mark, rule_id in self._read() if mark == "repeated"}

    def forgotten(self) -> set[str]:
        """Return the rules that a proposal took out, and that none has written since."""
        latest = {rule_id: mark for mark, rule_id in self._read() if mark != "repeated"}
        return {rule_id for rule_id, mark in latest.items() if mark == "forgotten"}

    def changed_since(self, offset: int) -> tuple[set[str], int]:
        """Return the rules that proposals have changed after `offset`, and the offset to ask from next."""
        marks = self._read()
        return {rule_id for mark, rule_id in marks[offset:] if mark != "repeated"}, len(marks)

    def _read(self) -> list[tuple[str, str]]:
        lines = json_files.read_text(self.path).splitlines()
        return [(mark, rule_id) for mark, _, rule_id in (line.partition(" ") for line in lines)]
