"""The store's schema, as the steps that lead to it. Released steps never change."""

import json
import sqlite3
from collections.abc import Callable, Sequence
from pathlib import Path

from skill_workshop_mcp.clock import DAY_MS, now_ms
from skill_workshop_mcp.safety.secrets import mask
from skill_workshop_mcp.store.conversations import ConversationId, Conversations, Message
from skill_workshop_mcp.store.kept_text import KeptText

Step = str | Callable[[sqlite3.Connection, Path], None]


def _move_conversations_out(connection: sqlite3.Connection, path: Path) -> None:
    stem = path.with_suffix("")
    rows = connection.execute("SELECT session, agent, at, record, notes FROM conversations ORDER BY at")
    for session, agent, at, record_json, notes_json in rows:
        key, record, notes = ConversationId(session, agent), json.loads(record_json), json.loads(notes_json)
        with Conversations(stem).edit(key) as conversation:
            conversation.turns += record.get("turns", 0)
            conversation.tool_calls += record.get("tool_calls", 0)
            conversation.history = (record.get("seen_count", 0), record.get("seen_digest", ""))
            conversation.review_is_due = notes.get("review_is_due", False)
        if at > now_ms() - DAY_MS:
            prompts = [Message("user", prompt) for prompt in notes.get("prompts", ())]
            KeptText(stem).add(key, [Message("", record.get("text", "")), *prompts], said_at=at)


def _mask_notes_again(connection: sqlite3.Connection, _path: Path) -> None:
    """Version 1 knew fewer shapes of secret. A proposal's change is left as it is, since its id means that text."""
    connection.create_function("mask", 1, mask)
    connection.execute("UPDATE events SET title = mask(title), why = mask(why)")
    connection.execute("UPDATE outcomes SET note = mask(note) WHERE note != ''")
    for place in ("$.title", "$.reason", "$.evidence", "$.rejectionReason"):
        connection.execute(
            """UPDATE proposals SET record = json_set(record, :place, mask(json_extract(record, :place)))
               WHERE json_valid(record) AND json_type(record, :place) = 'text'""",
            {"place": place},
        )


# Entry N takes a store from version N to N + 1.
MIGRATIONS: Sequence[Sequence[Step]] = (
    (
        """CREATE TABLE proposals (
            seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, created_at INTEGER NOT NULL,
            folder TEXT NOT NULL, fingerprint TEXT NOT NULL, text_key TEXT NOT NULL, record TEXT NOT NULL)""",
        "CREATE INDEX proposals_by_status ON proposals (status, created_at)",
        "CREATE INDEX proposals_by_text ON proposals (text_key, status)",
        """CREATE TABLE events (
            seq INTEGER PRIMARY KEY, at INTEGER NOT NULL, proposal_id TEXT NOT NULL, folder TEXT NOT NULL,
            what TEXT NOT NULL, who TEXT NOT NULL, title TEXT NOT NULL, why TEXT NOT NULL)""",
        "CREATE TABLE intents (temporary TEXT PRIMARY KEY, record TEXT NOT NULL)",
        """CREATE TABLE conversations (
            session TEXT NOT NULL, agent TEXT NOT NULL, at INTEGER NOT NULL,
            record TEXT NOT NULL DEFAULT '{}', notes TEXT NOT NULL DEFAULT '{}', PRIMARY KEY (session, agent))""",
        "CREATE TABLE outcomes (folder TEXT NOT NULL, kind TEXT NOT NULL, at INTEGER NOT NULL, note TEXT NOT NULL)",
        "CREATE INDEX outcomes_by_folder ON outcomes (folder)",
        "CREATE TABLE active_days (day INTEGER PRIMARY KEY)",
        "CREATE TABLE facts (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ),
    (
        _move_conversations_out,
        "DROP TABLE conversations",
        _mask_notes_again,
        "CREATE INDEX events_by_proposal ON events (proposal_id)",
        "INSERT INTO facts SELECT 'told', coalesce(max(seq), 0) FROM events",
        "INSERT INTO facts VALUES ('rules-to-move', 'true')",
    ),
)
