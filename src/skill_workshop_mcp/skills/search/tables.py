"""The index on disk. Text arrives as terms, so FTS5 only has to split it at spaces."""

import sqlite3
from collections.abc import Collection, Iterable
from typing import NamedTuple

from skill_workshop_mcp.skills.search.entry import MAX_RULES, Entry

_TERMS = "tokenize = \"ascii tokenchars '+#'\""
SCHEMA = (
    "CREATE TABLE IF NOT EXISTS skills (id INTEGER PRIMARY KEY, path TEXT UNIQUE, digest TEXT, is_collection INTEGER)",
    f"CREATE VIRTUAL TABLE IF NOT EXISTS texts USING fts5(name, description, body, {_TERMS})",
    f"CREATE VIRTUAL TABLE IF NOT EXISTS subjects USING fts5(name, description, {_TERMS})",
    f"CREATE VIRTUAL TABLE IF NOT EXISTS rules USING fts5(terms, text UNINDEXED, {_TERMS})",
    "CREATE VIRTUAL TABLE IF NOT EXISTS text_terms USING fts5vocab(texts, row)",
)


class Text(NamedTuple):
    path: str
    is_collection: bool
    name: str
    description: str
    body: str


def digests(db: sqlite3.Connection) -> dict[str, str]:
    return dict(db.execute("SELECT path, digest FROM skills"))


def put(db: sqlite3.Connection, path: str, digest: str, entry: Entry) -> None:
    remove(db, path)
    key = db.execute("INSERT INTO skills VALUES (NULL, ?, ?, ?)", (path, digest, bool(entry.rules))).lastrowid or 0
    subject = (key, entry.name, entry.description)
    db.execute("INSERT INTO subjects (rowid, name, description) VALUES (?, ?, ?)", subject)
    db.execute("INSERT INTO texts (rowid, name, description, body) VALUES (?, ?, ?, ?)", (*subject, entry.body))
    rules = [(number, *rule) for number, rule in enumerate(entry.rules, key * MAX_RULES)]
    db.executemany("INSERT INTO rules (rowid, terms, text) VALUES (?, ?, ?)", rules)


def remove(db: sqlite3.Connection, path: str) -> None:
    for (key,) in db.execute("SELECT id FROM skills WHERE path = ?", (path,)).fetchall():
        for table in ("skills", "subjects", "texts"):
            db.execute(f"DELETE FROM {table} WHERE rowid = ?", (key,))
        db.execute("DELETE FROM rules WHERE rowid >= ? AND rowid < ?", (key * MAX_RULES, (key + 1) * MAX_RULES))


def texts(db: sqlite3.Connection, wanted: Collection[str], limit: int) -> list[Text]:
    rows = db.execute(
        """
        SELECT path, is_collection, name, description, body
        FROM (SELECT rowid AS id FROM texts WHERE texts MATCH ? ORDER BY bm25(texts, 3, 2, 0.1) LIMIT ?)
        JOIN skills USING (id) JOIN texts ON texts.rowid = id
        """,
        (_any_of(wanted), limit),
    )
    return [Text(*row) for row in rows]


def rules(db: sqlite3.Connection, wanted: Collection[str], limit: int) -> list[tuple[str, str, str]]:
    query = "SELECT path, terms, text FROM rules JOIN skills ON id = rules.rowid / ? WHERE rules MATCH ? ORDER BY rank LIMIT ?"
    return db.execute(query, (MAX_RULES, _any_of(wanted), limit)).fetchall()


def _any_of(wanted: Iterable[str]) -> str:
    return " OR ".join(f'"{term}"' for term in wanted) or '""'
