"""Counts what the hook does with each rule and skill. A light module."""

import os
from collections.abc import Collection, Iterable
from typing import Literal

from skill_workshop_mcp.clock import now_ms
from skill_workshop_mcp.store import json_files

Deed = Literal["given", "held", "allowed", "repeats", "repeats_after_given"]

LAST_AT = "at"


class Tally:
    """One file of counts, by a rule's id or a skill's key.

    Args:
        stem: The path of the workspace's state files, without a suffix.
    """

    def __init__(self, stem: str | os.PathLike[str]) -> None:
        self._path = f"{os.fspath(stem)}.tally"

    def add(self, deed: Deed, keys: Iterable[str]) -> None:
        if not (distinct := set(keys)):
            return
        now = now_ms()
        with json_files.edited(self._path, f"{self._path}-lock") as record:
            for key in distinct:
                counts = record.values.setdefault(key, {})
                counts[deed] = counts.get(deed, 0) + 1
                if is_skill_key(key):
                    counts[LAST_AT] = now

    def start_again(self, rule_ids: Collection[str]) -> None:
        """What was counted for or against a rule's guard says nothing of the next one."""
        if rule_ids:
            with json_files.edited(self._path, f"{self._path}-lock") as record:
                for counts in filter(None, map(record.values.get, rule_ids)):
                    counts.update(held=0, allowed=0, repeats_after_given=0)

    def read(self) -> dict[str, dict[str, int]]:
        return json_files.read(self._path)


def skill_key(path: str) -> str:
    return f"{path}/"


def is_skill_key(key: str) -> bool:
    return key.endswith("/")
