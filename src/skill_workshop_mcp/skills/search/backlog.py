"""Knows which skills the index on disk has not caught up with."""

import threading
from collections.abc import Mapping
from itertools import islice, zip_longest

from skill_workshop_mcp.skills.cache import Cache
from skill_workshop_mcp.skills.catalog import Skill
from skill_workshop_mcp.skills.search import tables


class Backlog:
    """Compares with the database only when another process has written to it; otherwise, with the last catalog."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._version: tuple[int, int] | None = None
        self._seen: Mapping[str, Skill] = {}
        # By path, the latest change last. None stands for a skill that has gone.
        self._work: dict[str, Skill | None] = {}
        self._lock = threading.Lock()

    def update(self, skills: Mapping[str, Skill]) -> None:
        with self._lock:
            version = (self._cache.run(tables.version), self._cache.generation)
            if version != self._version:
                self._work = _differences(self._cache.run(tables.digests), skills)
            elif skills is not self._seen:
                self._work |= _changes(self._seen, skills)
            self._version, self._seen = version, skills

    def peek(self, count: int) -> list[tuple[str, Skill | None]]:
        with self._lock:
            return list(islice(reversed(self._work.items()), count))

    def finish(self, path: str, skill: Skill | None) -> None:
        """Take a skill off the list, unless it has changed again."""
        with self._lock:
            if self._work.get(path) is skill:
                self._work.pop(path, None)

    def forget(self) -> None:
        with self._lock:
            self._version = None


def _differences(digests: Mapping[str, str], skills: Mapping[str, Skill]) -> dict[str, Skill | None]:
    stale = [skill for path, skill in skills.items() if digests.get(path) != skill.digest]
    return dict.fromkeys(digests.keys() - skills.keys()) | {skill.path: skill for skill in stale}


def _changes(old: Mapping[str, Skill], new: Mapping[str, Skill]) -> dict[str, Skill | None]:
    # The catalog keeps its order, and walking in step is several times quicker than looking each skill up.
    moved = [pair for pair in zip_longest(old.values(), new.values()) if pair[0] is not pair[1]]
    paths = (skill.path for pair in moved for skill in pair if skill)
    return {path: new.get(path) for path in paths if new.get(path) is not old.get(path)}
