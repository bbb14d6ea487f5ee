"""The proposals of one workspace, and the history of what was done with them."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from skill_workshop_mcp.clock import now_ms
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.store.changes import Change
from skill_workshop_mcp.store.database import Database
from skill_workshop_mcp.store.glance import A_PERSON, TOLD
from skill_workshop_mcp.store.proposal import STATUSES, Proposal, Status
from skill_workshop_mcp.text.json_data import Json

PAGE_SIZE = 50

_IS_OPEN = "status IN ('pending', 'quarantined')"
_NEWEST_FIRST = "ORDER BY created_at DESC, seq DESC"
_LAST_EVENT = "(SELECT max(seq) FROM events WHERE proposal_id = proposals.id AND what != 'flagged')"
# An imported rejection names nobody, and is taken to be a person's.
_BY_A_PERSON = f"""(SELECT CASE what WHEN 'imported' THEN proposals.status = 'rejected' ELSE who LIKE '{A_PERSON}%' END
    FROM events WHERE seq = {_LAST_EVENT})"""
EVENT_COLUMNS = "at, proposal_id, folder, what, who, title, why"


@dataclass(frozen=True)
class Event:
    at: int
    proposal_id: str
    folder: str
    what: str
    who: str
    title: str
    why: str

    def to_json(self) -> Json:
        return {
            "at": self.at,
            "id": self.proposal_id,
            "skill": self.folder,
            "event": self.what,
            "by": self.who,
            "title": self.title,
            "reason": self.why,
        }


class Store(Database):
    def get(self, id_or_prefix: str) -> Proposal:
        prefix = id_or_prefix.strip()
        if not prefix:
            raise WorkshopError("id required. Take one from the list of proposals.")
        for spelling in (prefix, prefix.lower()):
            found = self._select("id >= ? AND id < ? ORDER BY id LIMIT 5", spelling, spelling + "\U0010ffff")
            if len(found) == 1 or (found and found[0].id == spelling):
                return found[0]
            if found:
                ids = ", ".join(proposal.id for proposal in found)
                raise WorkshopError(f"The id {prefix!r} is ambiguous: it starts {ids}. Give more of it.")
        raise WorkshopError(
            f"proposal not found: {prefix[:80]!r}. Take an id from the list of proposals or the log, not a rule's."
        )

    def has(self, proposal_id: str) -> bool:
        return bool(self.execute("SELECT 1 FROM proposals WHERE id = ?", proposal_id))

    def counts(self) -> dict[Status, int]:
        counts = dict(self.execute("SELECT status, count(*) FROM proposals GROUP BY status"))
        return {status: counts.get(status, 0) for status in STATUSES}

    def page(self, status: Status, cursor: str | None = None) -> tuple[list[Proposal], str | None]:
        """Return proposals newest first, and the cursor of the next page if there is one."""
        if cursor and not self.has(cursor):
            raise WorkshopError(f"invalid cursor {cursor[:80]!r}. Pass the last page's nextCursor, or none.")
        after = "AND (created_at, seq) < (SELECT created_at, seq FROM proposals WHERE id = ?)" if cursor else ""
        query = f"status = ? {after} {_NEWEST_FIRST} LIMIT {PAGE_SIZE + 1}"
        found = self._select(query, status, *([cursor] if cursor else []))
        return found[:PAGE_SIZE], found[PAGE_SIZE - 1].id if len(found) > PAGE_SIZE else None

    def every(self, status: Status) -> Iterator[Proposal]:
        """Yield proposals newest first, holding one page at a time."""
        proposals, cursor = self.page(status)
        yield from proposals
        while cursor:
            proposals, cursor = self.page(status, cursor)
            yield from proposals

    def open_proposals(self) -> list[Proposal]:
        """Return the pending and the quarantined, oldest first."""
        return self._select(f"{_IS_OPEN} ORDER BY created_at, seq")

    def open_twins(self, proposal: Proposal) -> list[Proposal]:
        return self._select(
            f"text_key = ? AND {_IS_OPEN} AND fingerprint = ?", proposal.change.text_key, proposal.fingerprint
        )

    def was_decided_by_person(self, proposal: Proposal) -> bool:
        return not proposal.is_open and bool(self._select(f"id = ? AND {_BY_A_PERSON}", proposal.id))

    def decided_by_person(self, words: Sequence[str] = (), limit: int = -1) -> list[Proposal]:
        """Return the closed proposals that hold all these ASCII words and that a person closed, the latest first."""
        holds = "".join(" AND record LIKE ?" for _ in words)
        condition = f"NOT {_IS_OPEN}{holds} AND {_BY_A_PERSON} ORDER BY {_LAST_EVENT} DESC LIMIT ?"
        return self._select(condition, *(f"%{word}%" for word in words), limit)

    def pending_for(self, folder: str) -> list[Proposal]:
        return self._select("status = 'pending' AND folder = ?", folder)

    def rejected_for(self, folder: str) -> list[Proposal]:
        return self._select("status = 'rejected' AND folder = ?", folder)

    def with_same_words(self, change: Change) -> list[Proposal]:
        """Return the quarantined and rejected proposals that bring in the same text."""
        return self._select("text_key = ? AND status IN ('quarantined', 'rejected')", change.text_key)

    def overflow(self, limit: int, keep: Proposal | None) -> list[Proposal]:
        """Return the open proposals past `limit`, other than `keep`: quarantined ones first, then the oldest.

        A quarantined proposal pushes out only its own kind, so the queue can be one over its limit.
        """
        surplus = self.execute(f"SELECT count(*) FROM proposals WHERE {_IS_OPEN}")[0][0] - limit
        kinds = "status = 'quarantined'" if keep and keep.status == "quarantined" else _IS_OPEN
        query = f"{kinds} AND id IS NOT ? ORDER BY status = 'pending', created_at, seq LIMIT ?"
        return self._select(query, keep and keep.id, surplus) if surplus > 0 else []

    def save(self, proposal: Proposal, what: str, who: str) -> Proposal:
        """Store a proposal's new state, and say in the history who brought it about."""
        record = json.dumps(proposal.to_record(), ensure_ascii=False)
        why = proposal.rejection_reason or proposal.reason
        with self.transaction():
            self.execute(
                """INSERT INTO proposals VALUES (NULL, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET
                   status = excluded.status, folder = excluded.folder,
                   fingerprint = excluded.fingerprint, record = excluded.record""",
                *(proposal.id, proposal.status, proposal.created_at, proposal.folder),
                *(proposal.fingerprint, proposal.change.text_key, record),
            )
            self.execute(
                "INSERT INTO events VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
                *(now_ms(), proposal.id, proposal.folder, what, who, proposal.title, why),
            )
        return proposal

    def history(self, folder: str | None = None) -> list[Event]:
        """Return the events of one skill or of all, newest first."""
        query = f"SELECT {EVENT_COLUMNS} FROM events WHERE folder = coalesce(?, folder) ORDER BY seq DESC"
        return [Event(*row) for row in self.execute(query, folder)]

    def take_untold(self) -> list[Event]:
        """Return, once and oldest first, what was done without a person since a person was last told."""
        query = f"SELECT {EVENT_COLUMNS} FROM events WHERE seq > ? AND who NOT LIKE '{A_PERSON}%' ORDER BY seq"
        with self.transaction():
            rows = self.execute(query, self.fact(TOLD))
            self.set_fact(TOLD, self.changed_since(None)[0])
        return [Event(*row) for row in rows]

    def changed_since(self, revision: int | None) -> tuple[int, set[str]]:
        """Return the store's revision, and the ids of the proposals that changed after `revision`."""
        if revision is None:
            return self.execute("SELECT coalesce(max(seq), 0) FROM events")[0][0], set()
        rows = self.execute("SELECT seq, proposal_id FROM events WHERE seq > ? ORDER BY seq", revision)
        return rows[-1][0] if rows else revision, {proposal_id for _, proposal_id in rows}

    def fact(self, key: str) -> Any:
        rows = self.execute("SELECT value FROM facts WHERE key = ?", key)
        return json.loads(rows[0][0]) if rows else None

    def set_fact(self, key: str, value: object) -> None:
        self.execute("REPLACE INTO facts VALUES (?, ?)", key, json.dumps(value))

    def _select(self, condition: str, *parameters: object) -> list[Proposal]:
        rows = self.execute(f"SELECT record FROM proposals WHERE {condition}", *parameters)
        try:
            return [Proposal.from_record(json.loads(record)) for (record,) in rows]
        except (ValueError, LookupError, TypeError):
            raise self._damaged("a proposal cannot be read") from None
