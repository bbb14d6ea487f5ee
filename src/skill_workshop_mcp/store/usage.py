"""How each skill has fared. It is counted in the store, never in the skill's file."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from skill_workshop_mcp.clock import DAY_MS, now_ms
from skill_workshop_mcp.safety.secrets import mask
from skill_workshop_mcp.store.store import Store
from skill_workshop_mcp.text.json_data import Json

Feedback = Literal["helped", "wrong", "outdated"]
Kind = Feedback | Literal["recall", "read", "repeat", "repeat-after-recall"]

_MAX_NOTE = 500  # Characters. A note is shown on one line of a report.


class Note(NamedTuple):
    kind: Kind
    at: int
    text: str


@dataclass(frozen=True)
class Usage:
    recalls: int = 0
    reads: int = 0
    helped: int = 0
    wrong: int = 0
    outdated: int = 0
    repeats: int = 0
    """How often a person gave a correction that the skill already states."""
    repeats_after_recall: int = 0
    """Those of them in a conversation where the agent had been given the rule."""
    complaints: list[Note] = field(default_factory=list)
    repeated: list[Note] = field(default_factory=list)
    """Each holds the passage that was repeated."""

    def to_json(self) -> Json:
        return {
            "recalls": self.recalls,
            "reads": self.reads,
            "helped": self.helped,
            "wrong": self.wrong,
            "outdated": self.outdated,
            "repeats": self.repeats,
            "repeatsAfterRecall": self.repeats_after_recall,
        }


class UsageLog:
    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, kind: Kind, path: str, note: str = "") -> None:
        self._store.execute("INSERT INTO outcomes VALUES (?, ?, ?, ?)", path, kind, now_ms(), as_note(note))

    def observe(self, paths: Iterable[str]) -> None:
        """Count today as a day on which these skills could have been used."""
        today = now_ms() // DAY_MS
        if self._store.execute("SELECT 1 FROM active_days WHERE day = ?", today):
            return
        with self._store.transaction():
            self._store.execute("REPLACE INTO active_days VALUES (?)", today)
            self._store.execute(
                """INSERT INTO outcomes SELECT value, 'seen', ?, '' FROM json_each(?)
                   WHERE value NOT IN (SELECT folder FROM outcomes WHERE kind = 'seen')""",
                now_ms(),
                json.dumps(list(paths)),
            )

    def usage_of(self, path: str) -> Usage:
        counts = self._store.execute("SELECT kind, count(*) FROM outcomes WHERE folder = ? GROUP BY kind", path)
        noted = "kind NOT IN ('seen', 'recall', 'read', 'helped')"
        notes = self._store.execute(f"SELECT kind, at, note FROM outcomes WHERE folder = ? AND {noted}", path)
        return _usage(dict(counts), [Note(*note) for note in notes])

    def idle_days(self, path: str, changed_at: int = 0) -> int:
        """Return the days of observed use since a skill was first seen, last used, or last changed."""
        since = "max(?, (SELECT max(at) FROM outcomes WHERE folder = ?))"
        query = f"SELECT count(*) FROM active_days WHERE day > {since} / {DAY_MS}"
        return int(self._store.execute(query, changed_at, path)[0][0])


def as_note(text: str) -> str:
    return mask(text)[:_MAX_NOTE]


def _usage(counts: Mapping[str, int], notes: list[Note]) -> Usage:
    after_recall = counts.get("repeat-after-recall", 0)
    return Usage(
        recalls=counts.get("recall", 0),
        reads=counts.get("read", 0),
        helped=counts.get("helped", 0),
        wrong=counts.get("wrong", 0),
        outdated=counts.get("outdated", 0),
        repeats=counts.get("repeat", 0) + after_recall,
        repeats_after_recall=after_recall,
        complaints=[note for note in notes if note.kind in ("wrong", "outdated")],
        repeated=[note for note in notes if note.kind in ("repeat", "repeat-after-recall")],
    )
