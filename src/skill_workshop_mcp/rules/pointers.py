"""Finds the few skills that clearly bear on a prompt. The agent is pointed to each, and reads it whole.

`known_pointers` answers most prompts from what `pointers` saved, and loads no settings, catalog or scanner.
"""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from skill_workshop_mcp.rules import prompt_text
from skill_workshop_mcp.skills.search import lexicon, ranking, tables
from skill_workshop_mcp.skills.search.query import Query
from skill_workshop_mcp.skills.stamps import stamp_of
from skill_workshop_mcp.store import json_files
from skill_workshop_mcp.text.digests import checksum
from skill_workshop_mcp.text.json_data import Json

if TYPE_CHECKING:
    from skill_workshop_mcp.config import Settings

PATIENCE = 0.1  # Seconds to wait for another process's lock.

_MAX_POINTERS = 3
_CANDIDATES = 6

# A skill needs a strong match with part of a prompt, or a modest one with all of it; or with half, if it is named.
# These were tuned with `qa.evaluations.search`.
_STRONG_SCORE = 3.0
_MODEST_SCORE = 1.8
_PARTIAL_FIT = 0.26
_HALF_FIT = 0.5
_FULL_FIT = 1.15
_RUNNER_UP = 0.6  # Of the best skill's score.


class Pointer(NamedTuple):
    skill: str
    """Its path in the catalog."""
    name: str
    description: str
    path: str
    """Its `SKILL.md`, as an agent would name it."""


def pointers(settings: "Settings", typed: str, version: str = "") -> list[Pointer]:
    """Return the procedures that the agent should read for a prompt, best first; usually none.

    Args:
        version: Changes whenever a skill comes, goes or has its `SKILL.md` changed, or a finding is accepted.
    """
    from skill_workshop_mcp.rules.shelf import Shelf

    if not (requests := _requests(typed)):
        return []
    with closing(Shelf(settings, version)) as shelf:
        return _best(_scores(requests, shelf.rank), shelf.pointer_to)


def known_pointers(shelf_file: str, typed: str, version: str) -> list[Pointer] | None:
    """Return what `pointers` would, or None if that must be asked: a skill has changed, or was never vetted."""
    if not (requests := _requests(typed)):
        return []
    saved = json_files.read(shelf_file)
    if saved.get("version") != version or not os.path.isfile(saved["index"]):
        return None
    try:
        with closing(sqlite3.connect(saved["index"], timeout=PATIENCE)) as db:
            if tables.count_skills(db) != saved["count"]:
                return None
            scores = _scores(requests, lambda query, limit: ranking.rank(db, query, limit))
        return _best(scores, lambda skill: saved_pointer(saved["verdicts"], skill))
    except (sqlite3.Error, LookupError):
        return None


def saved_pointer(verdicts: Json, skill: str) -> Pointer | None:
    """Return None for a skill that was refused. Raise `LookupError` if its files are not those that were vetted."""
    folder, stamp, pointer = verdicts[skill]
    if stamp != stamp_of_all(folder):
        raise LookupError(skill)
    return Pointer(*pointer) if pointer else None


def stamp_of_all(folder: str) -> str:
    """Return a text that changes whenever any file in a folder does."""
    return checksum([stamp_of(os.path.join(top, name)) for top, _, names in os.walk(folder) for name in (".", *names)])


def _requests(typed: str) -> list[Query]:
    return [query for query in map(Query.parse, prompt_text.requests(typed)) if query.telling_spellings()]


def _scores(requests: list[Query], rank: Callable[[Query, int], list[ranking.Ranked]]) -> dict[str, float]:
    """Return the skills that clearly match a request."""
    scores: dict[str, float] = {}
    for request in requests:
        for ranked in filter(_is_clear, rank(request, _CANDIDATES)):
            scores[ranked.path] = max(ranked.score, scores.get(ranked.path, 0.0))
    return scores


def _is_clear(ranked: ranking.Ranked) -> bool:
    if ranked.score >= _STRONG_SCORE:
        return ranked.fit >= _PARTIAL_FIT
    is_modest = ranked.score >= _MODEST_SCORE and ranked.stated >= lexicon.ONE_WORD
    return is_modest and ranked.fit >= (_HALF_FIT if ranked.is_named else _FULL_FIT)


def _best(scores: dict[str, float], pointer_to: Callable[[str], Pointer | None]) -> list[Pointer]:
    """Return the best skill that may be pointed to, and those that come close to it."""

    def allowed() -> Iterator[Pointer]:
        needed = 0.0
        for skill in sorted(scores, key=scores.__getitem__, reverse=True):
            if scores[skill] >= needed and (pointer := pointer_to(skill)):
                needed = needed or _RUNNER_UP * scores[skill]
                yield pointer

    return list(islice(allowed(), _MAX_POINTERS))
