"""What is kept of each conversation between turns. Conversations never mix."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from typing import Literal, NamedTuple

from skill_workshop_mcp.clock import now_ms
from skill_workshop_mcp.store.store import Store
from skill_workshop_mcp.text.digests import digest
from skill_workshop_mcp.text.json_data import Json

_MAX_CONVERSATIONS = 200  # Older ones are forgotten, so that the kept text stays bounded.


class ConversationId(NamedTuple):
    """Either part is empty when the caller gave none."""

    session: str = ""
    agent: str = ""


class Message(NamedTuple):
    role: str
    content: str
    tool_calls: int = 0


@dataclass
class Conversation:
    text: str = ""
    """The masked end of it, for the reviewer."""
    turns: int = 0
    tool_calls: int = 0
    """Both count from the start of the last review."""
    step: int = 0
    """Rises with each prompt and each turn."""
    recalled: dict[str, int] = field(default_factory=dict)
    """The step at which each reminder was given."""
    seen_count: int = 0
    seen_digest: str = ""

    def unseen(self, messages: Sequence[Message]) -> Sequence[Message]:
        """Return the new messages: some callers send only those, and some the whole history each time."""
        count = self.seen_count
        is_history = count < len(messages) and digest(messages[:count]) == self.seen_digest
        self.seen_count, self.seen_digest = len(messages), digest(messages)
        return messages[count:] if is_history else messages

    def has_recalled(self, skill_path: str, rule: str | None) -> bool:
        return digest(skill_path, rule) in self.recalled

    def note_recall(self, skill_path: str, rule: str | None) -> None:
        self.recalled[digest(skill_path, rule)] = self.step

    def recalled_earlier(self, skill_path: str, rule: str) -> bool:
        """Whether the agent had a rule, or its skill, before the latest prompt. A correction recalls its own rule."""
        return any(self.recalled.get(digest(skill_path, what), self.step) < self.step for what in (rule, None))


class Conversations:
    """Each `with` block here is one transaction: keep it short, and make no proposal inside it."""

    def __init__(self, store: Store) -> None:
        self._store = store

    @contextmanager
    def edit(self, conversation_id: ConversationId) -> Iterator[Conversation]:
        with self._column(conversation_id, "record") as record:
            yield (conversation := Conversation(**record))
            record.update(asdict(conversation))

    @contextmanager
    def notes(self, conversation_id: ConversationId) -> Iterator[Json]:
        """Give a host's hook somewhere to remember things from one event to the next."""
        with self._column(conversation_id, "notes") as notes:
            yield notes

    def latest(self, session: str | None = None, agent: str | None = None) -> ConversationId | None:
        """Return the most recently active conversation that fits what is given."""
        rows = self._store.execute(
            """SELECT session, agent FROM conversations WHERE session = coalesce(?, session)
               AND agent = coalesce(?, agent) ORDER BY at DESC, rowid DESC LIMIT 1""",
            session,
            agent,
        )
        return ConversationId(*rows[0]) if rows else None

    @contextmanager
    def _column(self, key: ConversationId, column: Literal["record", "notes"]) -> Iterator[Json]:
        where = "WHERE session = ? AND agent = ?"
        with self._store.transaction():
            rows = self._store.execute(f"SELECT {column} FROM conversations {where}", *key)
            if not rows:
                self._start(key)
            yield (values := json.loads(rows[0][0]) if rows else {})
            self._store.execute(
                f"UPDATE conversations SET {column} = ?, at = ? {where}", json.dumps(values), now_ms(), *key
            )

    def _start(self, key: ConversationId) -> None:
        self._store.execute("INSERT INTO conversations (session, agent, at) VALUES (?, ?, ?)", *key, now_ms())
        oldest = "SELECT rowid FROM conversations ORDER BY at DESC LIMIT -1 OFFSET ?"
        self._store.execute(f"DELETE FROM conversations WHERE rowid IN ({oldest})", _MAX_CONVERSATIONS)
