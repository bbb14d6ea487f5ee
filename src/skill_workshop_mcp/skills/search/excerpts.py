"""Picks the words of a skill to show for a query."""

import re

from skill_workshop_mcp.skills.passages import passages
from skill_workshop_mcp.skills.search.query import Query
from skill_workshop_mcp.text.words import terms

MAX_EXCERPT = 300
_MAX_PARSED = 50_000  # Characters. Past them, a match is shown by its line.
_STEP = 100  # A long passage is tried in overlapping windows, so that no match is cut in two.
_WIDTH = MAX_EXCERPT - len("……")


def excerpt(query: Query, text: str, description: str) -> str:
    """Return the passage of a `SKILL.md` that best matches; else the line, which may be code; else the description."""
    wanted = {term for phrase in query.spellings() for term in phrase.split()}

    def match(piece: str) -> float:
        found = terms(piece)
        return 0.0 if wanted.isdisjoint(found) else query.overlap(found)

    best = max([*passages(text[:_MAX_PARSED]), description], key=match)
    if not match(best):
        lines = (line for line in text.split("\n") if not line.startswith("name:") and match(line))
        best = next(lines, description or best)
    return max(_windows(" ".join(best.split())), key=match)


def _windows(text: str) -> list[str]:
    if len(text) <= MAX_EXCERPT:
        return [text]
    return [_window(text, start) for start in range(0, len(text) - _WIDTH + _STEP, _STEP)]


def _window(text: str, start: int) -> str:
    window = text[start : start + _WIDTH]
    if start:
        window = re.sub(r"^(?:\S{0,30} )?", "…", window)
    if start + _WIDTH < len(text):
        window = re.sub(r"(?: \S{0,30})?$", "…", window, count=1)
    return window
