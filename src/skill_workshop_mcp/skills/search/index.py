"""The search index of a catalog, shared on disk by the server, the hook and the command line."""

import sqlite3
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from skill_workshop_mcp import sqlite
from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.skills.cache import Cache
from skill_workshop_mcp.skills.catalog import Catalog, Skill
from skill_workshop_mcp.skills.search import ranking, subjects, tables
from skill_workshop_mcp.skills.search.backlog import Backlog
from skill_workshop_mcp.skills.search.entry import MAX_TEXT, read_entry
from skill_workshop_mcp.skills.search.excerpts import MAX_EXCERPT, excerpt
from skill_workshop_mcp.skills.search.query import Query
from skill_workshop_mcp.skills.search.tables import Entry

_BATCH = 32  # Skills in one transaction, which then holds the write lock for some tens of milliseconds.
_UNINDEXED = 64  # How many of the skills that wait for the index are compared in memory.


@dataclass(frozen=True, slots=True)
class Hit:
    skill: Skill
    excerpt: str
    score: float


class SearchIndex:
    """Opens on first use, and may be used from any thread. Only `sync` and `search` write to it.

    On a Python whose SQLite lacks FTS5 it is empty, and `search` says why.

    Args:
        patience: Seconds to wait for another process's lock.
        is_shared: If false, it is built in memory for this process alone.
    """

    def __init__(self, catalog: Catalog, settings: Settings, *, patience: float = 10.0, is_shared: bool = True) -> None:
        self.catalog = catalog
        self._cache = Cache(index_file(settings) if is_shared else None, tables.SCHEMA, patience)
        self._backlog = Backlog(self._cache)
        self._batch_lock = threading.Lock()

    def sync(self, *, keep_going: Callable[[], bool] = lambda: True) -> None:
        """Bring the index in step with the catalog. It stops when `keep_going` is false, and a later call continues."""
        if not sqlite.has_fts5():
            return
        generation = None
        while generation != self._cache.generation:  # Damage that shows on the way empties the database.
            generation = self._cache.generation
            self._backlog.update(self.catalog.skills)
            while self._index_batch(keep_going):
                pass

    def search(self, query: str, limit: int = 5) -> list[Hit]:
        """Return the skills that best match any text, best first."""
        if not sqlite.has_fts5():
            raise WorkshopError(sqlite.LACKS_FTS5)
        parsed = Query.parse(query)
        self.sync()
        generation = self._cache.generation
        found = self.rank(parsed, limit)
        if generation != self._cache.generation:
            self.sync()
            found = self.rank(parsed, limit)
        return [
            Hit(skill, excerpt(parsed, self.catalog.text(skill)[:MAX_TEXT], skill.description), ranked.score)
            for skill, ranked in found
        ]

    def similar(self, text: str, *, limit: int = 3) -> list[Hit]:
        """Return the skills that clearly have the subject of `text`: a name, then a description and a body."""
        if not self.catalog.is_loaded:
            return []
        proposed = subjects.Proposed(text)
        hits = [
            Hit(skill, skill.description[:MAX_EXCERPT], score)
            for skill in self.nearby(proposed.terms)
            if (score := proposed.likeness(skill))
        ]
        return sorted(hits, key=lambda hit: (-hit.score, hit.skill.path))[:limit]

    def nearby(self, found: list[str]) -> list[Skill]:
        """Return a few skills whose subjects may be that of the terms in `found`, indexed yet or not."""
        skills = self.catalog.skills
        if not sqlite.has_fts5():
            return list(skills.values())[:_UNINDEXED]
        self._backlog.update(skills)
        paths = [path for path, _ in self._backlog.peek(_UNINDEXED)]
        paths += self._cache.run(lambda db: subjects.nearby(db, found))
        return [skills[path] for path in dict.fromkeys(paths) if path in skills]

    def rank(self, query: Query, limit: int) -> list[tuple[Skill, ranking.Ranked]]:
        """Return the indexed skills that best match, best first."""
        if not sqlite.has_fts5():
            return []
        skills = self.catalog.skills
        found = self._cache.run(lambda db: ranking.rank(db, query, max(0, min(limit, len(skills)))))
        return [(skills[ranked.path], ranked) for ranked in found if ranked.path in skills]

    def close(self) -> None:
        self._cache.close()
        self._backlog.forget()

    def _is_current(self, skill: Skill) -> bool:
        return skill.digest == self._cache.run(partial(tables.digest, path=skill.path))

    def _index_batch(self, keep_going: Callable[[], bool]) -> bool:
        """Index the next few skills, and return whether to go on."""
        with self._batch_lock:
            batch = self._backlog.peek(_BATCH)
            taken = []
            entries: dict[str, Entry | None] = {}
            for path, skill in batch:
                if not keep_going():
                    break
                taken.append((path, skill))
                if skill is None:
                    entries[path] = None
                elif not self._is_current(skill):  # Another process may have got there first.
                    entries[path] = read_entry(self.catalog, skill)
            if entries:
                self._cache.run(partial(_write, entries=entries))
            for path, skill in taken:
                self._backlog.finish(path, skill)
            return len(taken) == _BATCH


def index_file(settings: Settings) -> Path:
    return settings.cache_file("search-3")


def _write(db: sqlite3.Connection, entries: Mapping[str, Entry | None]) -> None:
    with sqlite.transaction(db):
        for path in entries:
            tables.remove(db, path)
        for path, entry in entries.items():
            if entry:
                tables.add(db, path, entry)
