"""How each skill and rule has fared. It is counted on this machine, never in the skill's file."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from skill_workshop_mcp.clock import DAY_MS, now_ms
from skill_workshop_mcp.safety.secrets import mask
from skill_workshop_mcp.store.store import Store
from skill_workshop_mcp.store.tally import LAST_AT, Tally, is_skill_key, skill_key
from skill_workshop_mcp.text.json_data import Json

Feedback = Literal["helped", "wrong", "outdated"]
Kind = Feedback | Literal["read", "repeat", "repeat-after-recall"]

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


class RuleUsage(NamedTuple):
    given: int = 0
    held: int = 0
    """How often its guard stopped a call."""
    allowed: int = 0
    """How often a person lifted its guard."""
    repeats: int = 0
    repeats_after_given: int = 0
    """Those of them in a conversation where the agent had been given the rule."""


class UsageLog:
    def __init__(self, store: Store) -> None:
        self._store = store

    @cached_property
    def _tally(self) -> dict[str, dict[str, int]]:
        return Tally(self._store.path.with_suffix("")).read()

    def of_rules(self) -> dict[str, RuleUsage]:
        """Return the counts of every rule that has any, by id. This works without the store."""
        return {key: RuleUsage(**counts) for key, counts in self._tally.items() if not is_skill_key(key)}

    def add(self, kind: Kind, path: str, note: str = "") -> None:
        self._store.execute("INSERT INTO outcomes VALUES (?, ?, ?, ?)", path, kind, now_ms(), as_note(note))

    def add_repeat(self, rule_id: str, path: str, text: str, *, was_given: bool) -> None:
        tally = Tally(self._store.path.with_suffix(""))
        tally.add("repeats", [rule_id])
        tally.add("repeats_after_given", [rule_id] if was_given else [])
        self.add("repeat-after-recall" if was_given else "repeat", path, text)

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
        given = {"recall": self._tally.get(skill_key(path), {}).get("given", 0)}
        return _usage(Counter(dict(counts)) + Counter(given), [Note(*note) for note in notes])

    def idle_days(self, path: str, changed_at: int = 0) -> int:
        """Return the days of observed use since a skill was first seen, last used, or last changed."""
        since = "max(?, (SELECT max(at) FROM outcomes WHERE folder = ?))"
        query = f"SELECT count(*) FROM active_days WHERE day > {since} / {DAY_MS}"
        given_at = self._tally.get(skill_key(path), {}).get(LAST_AT, 0)
        return int(self._store.execute(query, max(changed_at, given_at), path)[0][0])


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
