"""Finds the few skills that clearly bear on a prompt. The agent is pointed to each, and reads it whole."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import islice
from typing import NamedTuple

from skill_workshop_mcp import __version__
from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.rules import prompt_text
from skill_workshop_mcp.safety.accepted import Accepted
from skill_workshop_mcp.skills.cache import Cache
from skill_workshop_mcp.skills.catalog import Catalog, Skill
from skill_workshop_mcp.skills.search import SearchIndex, lexicon, subjects
from skill_workshop_mcp.skills.search.query import Query
from skill_workshop_mcp.skills.search.ranking import Ranked
from skill_workshop_mcp.skills.stamps import stamp_of
from skill_workshop_mcp.text.digests import checksum
from skill_workshop_mcp.text.display import one_line

_MAX_POINTERS = 3
_CANDIDATES = 6
_MAX_DESCRIPTION = 300

# Seconds, while the person waits. The next prompt goes on from where this one stopped.
_FOR_INDEXING = 1.5
_FOR_SCANNING = 1.0
_FOR_A_LOCK = 0.1

# A skill needs a strong match with part of a prompt, or a modest one with all of it; or with half, if it is named.
# These were tuned with `qa.evaluations.search`.
_STRONG_SCORE = 3.0
_MODEST_SCORE = 1.8
_PARTIAL_FIT = 0.26
_HALF_FIT = 0.5
_FULL_FIT = 1.15
_RUNNER_UP = 0.6  # Of the best skill's score.

_SCHEMA = ("CREATE TABLE IF NOT EXISTS verdicts (skill, file, stamp, passes, PRIMARY KEY (skill, file))",)


class Pointer(NamedTuple):
    skill: str
    """Its path in the catalog."""
    name: str
    description: str
    path: str
    """Its `SKILL.md`, from the workspace."""


def pointers(settings: Settings, typed: str) -> list[Pointer]:
    """Return the procedures that the agent should read for a prompt, best first; usually none."""
    requests = [Query.parse(text) for text in prompt_text.requests(typed)]
    if not any(request.telling_spellings() for request in requests):
        return []
    with closing(Catalog(settings)) as catalog, closing(_Verdicts(catalog, settings)) as verdicts:
        try:
            matches = _matches(SearchIndex(catalog, settings, patience=_FOR_A_LOCK), requests)
        except WorkshopError:  # Another process holds the index.
            matches = _matches(SearchIndex(catalog, settings, is_shared=False), requests)
        return [_pointer(catalog, skill) for skill in islice(_best(matches, verdicts), _MAX_POINTERS)]


class _Verdicts:
    """Remembers what `vetting` said of each file until that changes, so that most prompts load no scanner."""

    def __init__(self, catalog: Catalog, settings: Settings) -> None:
        self._catalog = catalog
        self._accepted = Accepted(settings)
        self._cache = Cache(settings.cache_file("verdicts-1"), _SCHEMA, _FOR_A_LOCK)
        self._seconds_left = _FOR_SCANNING

    def allow(self, skill: Skill) -> bool:
        known = {}
        with suppress(WorkshopError):
            known = self._cache.run(lambda db: _known(db, skill))
        grounds = [__version__, stamp_of(self._accepted.path)]
        for file in sorted(skill.files, key=lambda file: file != skill.main):
            # Another file may mark the skill manual-only.
            stamp = checksum(grounds, skill.files if file == skill.main else skill.files[file])
            passes = known[file, stamp] if (file, stamp) in known else self._vet(skill, file, stamp)
            if not passes:
                return False
        return True

    def close(self) -> None:
        self._cache.close()

    def _vet(self, skill: Skill, file: str, stamp: str) -> bool:
        from skill_workshop_mcp.rules import vetting

        if self._seconds_left <= 0:
            return False
        start = time.monotonic()
        row = (skill.path, file, stamp, vetting.passes(self._catalog, self._accepted, skill, file))
        with suppress(WorkshopError):
            self._cache.run(lambda db: db.execute("REPLACE INTO verdicts VALUES (?, ?, ?, ?)", row))
        self._seconds_left -= time.monotonic() - start
        return row[-1]


def _known(db: sqlite3.Connection, skill: Skill) -> dict[tuple[str, str], bool]:
    rows = db.execute("SELECT file, stamp, passes FROM verdicts WHERE skill = ?", (skill.path,))
    return {(file, stamp): bool(passes) for file, stamp, passes in rows}


def _matches(index: SearchIndex, requests: list[Query]) -> list[tuple[Skill, float]]:
    """Return the skills that clearly match a request, each once with its score, best first."""
    deadline = time.monotonic() + _FOR_INDEXING
    with closing(index):
        index.sync(keep_going=lambda: time.monotonic() < deadline)
        found = [
            (skill, ranked.score)
            for request in requests
            for skill, ranked in index.rank(request, _CANDIDATES)
            if _is_clear(ranked, is_named=subjects.is_named(skill, request))
        ]
    best: dict[str, tuple[Skill, float]] = {}
    for skill, score in sorted(found, key=lambda match: -match[1]):
        best.setdefault(skill.path, (skill, score))
    return list(best.values())


def _is_clear(ranked: Ranked, *, is_named: bool) -> bool:
    if ranked.score >= _STRONG_SCORE:
        return ranked.fit >= _PARTIAL_FIT
    is_modest = ranked.score >= _MODEST_SCORE and ranked.stated >= lexicon.ONE_WORD
    return is_modest and ranked.fit >= (_HALF_FIT if is_named else _FULL_FIT)


def _best(matches: list[tuple[Skill, float]], verdicts: _Verdicts) -> Iterator[Skill]:
    """Yield the best skill that is allowed, and those that come close to it."""
    needed = 0.0
    for skill, score in matches:
        if score >= needed and verdicts.allow(skill):
            needed = needed or _RUNNER_UP * score
            yield skill


def _pointer(catalog: Catalog, skill: Skill) -> Pointer:
    path = f"{catalog.skills_dir_of(skill.path)}/{skill.path}/{skill.main}"
    return Pointer(skill.path, skill.name, one_line(skill.description, _MAX_DESCRIPTION), path)
