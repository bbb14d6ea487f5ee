"""Takes in the stores that a repository's worktrees had to themselves."""

import heapq
import logging
import sqlite3
import uuid
from contextlib import closing
from pathlib import Path

from skill_workshop_mcp import sqlite
from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.errors import StoreError
from skill_workshop_mcp.store.glance import TOLD
from skill_workshop_mcp.store.store import EVENT_COLUMNS, Store

logger = logging.getLogger(__name__)

_PATIENCE = 2.0  # Seconds. A store that is busy for longer is merged by the next process.
_TICKET = "merge-ticket"


_PROPOSAL_COLUMNS = "id, status, created_at, folder, fingerprint, text_key, record"


def merge_earlier_stores(settings: Settings, store: Store) -> None:
    """Move their contents into `store`, and delete them. One that cannot be read is left as it is."""
    for path in filter(Path.exists, settings.earlier_files(".db")):
        with store.exclusive("write"):
            store.verify()
            try:
                _merge(path, store)
            except (StoreError, sqlite3.Error, OSError) as exc:
                logger.warning("the store of a worktree, %s, is not merged yet: %s", path, exc)


def _merge(path: Path, store: Store) -> None:
    if not path.exists():
        return  # Another process had the lock first.
    with closing(Store(path, _PATIENCE)) as earlier, earlier.exclusive("write"):
        _drop_conversations(path)
        earlier.verify()
        # After a crash between the copy and the deletion, the ticket shows that the copy was made.
        ticket = earlier.fact(_TICKET) or uuid.uuid4().hex
        earlier.set_fact(_TICKET, ticket)
        with earlier.transaction(), store.transaction():
            if not store.fact(f"merged-{ticket}"):
                _copy_proposals(earlier, store)
                _interleave_events(earlier, store)
                _copy_the_rest(earlier, store)
                store.set_fact(f"merged-{ticket}", True)
        earlier.close()
        sqlite.delete(path)
    for lock in path.parent.glob(f"{path.stem}.*-lock"):
        lock.unlink(missing_ok=True)


def _drop_conversations(path: Path) -> None:
    """A version 1 store holds their text, which its migration would save beside it, where nothing reads it."""
    with closing(sqlite.connect(path, _PATIENCE)) as connection:
        if connection.execute("PRAGMA user_version").fetchone() == (1,):
            connection.execute("DELETE FROM conversations")


def _copy_proposals(earlier: Store, store: Store) -> None:
    """Two stores share an id if both imported it. The later decision stands."""
    statement = f"""
        INSERT INTO proposals ({_PROPOSAL_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET
        status = excluded.status, folder = excluded.folder, fingerprint = excluded.fingerprint, record = excluded.record
        WHERE json_extract(excluded.record, '$.updatedAt') > json_extract(proposals.record, '$.updatedAt')
    """
    for row in earlier.execute(f"SELECT {_PROPOSAL_COLUMNS} FROM proposals ORDER BY seq"):
        store.execute(statement, *row)


def _interleave_events(earlier: Store, store: Store) -> None:
    """Number both histories again in order of time, above any number that a running server has seen."""
    query = f"SELECT seq > ?, {EVENT_COLUMNS} FROM events ORDER BY seq"
    ours, theirs = (source.execute(query, source.fact(TOLD)) for source in (store, earlier))
    last, _ = store.changed_since(None)
    events = list(heapq.merge(ours, theirs, key=lambda event: event[1]))
    store.execute("DELETE FROM events")
    for seq, (_, *row) in enumerate(events, last + 1):
        store.execute(f"INSERT INTO events (seq, {EVENT_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)", seq, *row)
    told = next((index for index, (is_news, *_) in enumerate(events) if is_news), len(events))
    store.set_fact(TOLD, last + told)


def _copy_the_rest(earlier: Store, store: Store) -> None:
    for table in ("intents", "outcomes", "active_days", "facts"):
        for row in earlier.execute(f"SELECT * FROM {table}"):
            store.execute(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(row))})", *row)
    store.execute("DELETE FROM facts WHERE key = ?", _TICKET)
