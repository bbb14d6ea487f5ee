"""The search index of a catalog, shared on disk by the server, the hook and the command line."""

import sqlite3
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from skill_workshop_mcp import sqlite
from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.skills.cache import Cache
from skill_workshop_mcp.skills.catalog import Catalog, Skill
from skill_workshop_mcp.skills.passages import passages
from skill_workshop_mcp.skills.search import tables
from skill_workshop_mcp.skills.search.entry import Entry
from skill_workshop_mcp.skills.words import terms


@dataclass(frozen=True, slots=True)
class Hit:
    skill: Skill
    excerpt: str
    score: float


class SearchIndex:
    def __init__(self, catalog: Catalog, settings: Settings, *, patience: float = 10.0) -> None:
        self.catalog = catalog
        self._cache = Cache(settings.cache_file("search-1"), tables.SCHEMA, patience)
        self._synced: Mapping[str, Skill] | None = None
        self._lock = threading.Lock()

    def sync(self, *, keep_going: Callable[[], bool] = lambda: True) -> None:
        skills = self.catalog.skills
        if skills is self._synced:
            return
        known = self._cache.run(tables.digests)
        for path in known.keys() | skills.keys():
            skill = skills.get(path)
            if known.get(path) == (skill and skill.digest):
                continue
            if not keep_going():
                return

            def write(db: sqlite3.Connection, path: str = path, skill: Skill | None = skill) -> None:
                with sqlite.transaction(db):
                    if skill:
                        tables.put(db, path, skill.digest, Entry.of(skill, self.catalog.text(skill)))
                    else:
                        tables.remove(db, path)

            self._cache.run(write)
        self._synced = skills

    def search(self, query: str, limit: int = 5) -> list[Hit]:
        self.sync()
        wanted = set(terms(query)[:64])
        hits = []
        for rank, text in enumerate(self._cache.run(lambda db: tables.texts(db, wanted, limit)), 1):
            if skill := self.catalog.skills.get(text.path):
                quotes = [*(passage.text for passage in passages(self.catalog.text(skill))), skill.description]
                hits.append(Hit(skill, max(quotes, key=lambda q: len(wanted.intersection(terms(q))))[:300], 1 / rank))
        return hits

    def rules(self, query: str) -> list[Hit]:
        wanted = set(terms(query)[:64])
        rows = self._cache.run(lambda db: tables.rules(db, wanted, 8))
        scored = [(path, text, len(wanted.intersection(found.split()))) for path, found, text in rows]
        return [
            Hit(self.catalog.skills[path], text, score) for path, text, score in scored if path in self.catalog.skills
        ]

    def similar(self, text: str, *, limit: int = 3) -> list[Hit]:
        if not self.catalog.is_loaded:
            return []
        wanted = set(terms(text))
        named = [skill for skill in self.catalog.skills.values() if wanted.issuperset(terms(skill.name))]
        return [Hit(skill, skill.description[:300], 1.0) for skill in named[:limit]]

    def close(self) -> None:
        self._cache.close()
