"""The index on disk. Text arrives as terms, so FTS5 only has to split it at spaces."""

import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

_SPLIT = "tokenize = \"ascii tokenchars '+#'\""
SCHEMA = (
    "CREATE TABLE IF NOT EXISTS skills (id INTEGER PRIMARY KEY, path TEXT UNIQUE, digest TEXT)",
    f"CREATE VIRTUAL TABLE IF NOT EXISTS texts USING fts5(name, description, body, {_SPLIT})",
    f"CREATE VIRTUAL TABLE IF NOT EXISTS subjects USING fts5(terms, {_SPLIT})",
)


class Entry(NamedTuple):
    """A skill's digest, then its fields as terms with spaces between them."""

    digest: str
    name: str
    description: str
    body: str


class Text(NamedTuple):
    path: str
    name: str
    description: str
    body: str


def digests(db: sqlite3.Connection) -> dict[str, str]:
    return dict(db.execute("SELECT path, digest FROM skills"))


def digest(db: sqlite3.Connection, path: str) -> str | None:
    row = db.execute("SELECT digest FROM skills WHERE path = ?", (path,)).fetchone()
    return row[0] if row else None


def version(db: sqlite3.Connection) -> int:
    """Return a number that changes when another connection writes."""
    return _number(db, "PRAGMA data_version")


def add(db: sqlite3.Connection, path: str, entry: Entry) -> None:
    key = db.execute("INSERT INTO skills VALUES (NULL, ?, ?)", (path, entry.digest)).lastrowid or 0
    db.execute("INSERT INTO subjects (rowid, terms) VALUES (?, ?)", (key, f"{entry.name} {entry.description}"))
    db.execute(
        "INSERT INTO texts (rowid, name, description, body) VALUES (?, ?, ?, ?)",
        (key, entry.name, entry.description, entry.body),
    )


def remove(db: sqlite3.Connection, path: str) -> None:
    if key := _id(db, path):
        for table in ("skills", "subjects", "texts"):
            db.execute(f"DELETE FROM {table} WHERE rowid = :id", key)


def count_skills(db: sqlite3.Connection) -> int:
    return _number(db, "SELECT count(*) FROM skills")


def count_texts(db: sqlite3.Connection, phrase: str) -> int:
    return _number(db, "SELECT count(*) FROM texts WHERE texts MATCH ?", any_of([phrase]))


def count_subjects(db: sqlite3.Connection, match: str, limit: int) -> int:
    return _number(db, "SELECT count(*) FROM (SELECT 1 FROM subjects WHERE subjects MATCH ? LIMIT ?)", match, limit)


def best_texts(db: sqlite3.Connection, match: str, limit: int) -> list[Text]:
    query = """
        SELECT path, name, description, body
        FROM (SELECT rowid AS id FROM texts WHERE texts MATCH ? ORDER BY bm25(texts, 2, 2, 0.2) LIMIT ?)
        CROSS JOIN skills USING (id) CROSS JOIN texts ON texts.rowid = id
    """
    return [Text(*row) for row in db.execute(query, (match, limit))]


def best_subjects(db: sqlite3.Connection, match: str, limit: int) -> list[str]:
    query = """
        SELECT path FROM (SELECT rowid AS id FROM subjects WHERE subjects MATCH ? ORDER BY bm25(subjects) LIMIT ?)
        CROSS JOIN skills USING (id)
    """
    return [path for (path,) in db.execute(query, (match, limit))]


def any_of(phrases: Iterable[str]) -> str:
    """Return the FTS5 query for any of `phrases`. Terms never hold a quote, so quoting them is enough."""
    return " OR ".join(f'"{phrase}"' for phrase in phrases) or '""'


def all_of(phrases: Iterable[str]) -> str:
    return " AND ".join(f'"{phrase}"' for phrase in phrases) or '""'


def _id(db: sqlite3.Connection, path: str) -> dict[str, int] | None:
    row = db.execute("SELECT id FROM skills WHERE path = ?", (path,)).fetchone()
    return {"id": row[0]} if row else None


def _number(db: sqlite3.Connection, query: str, *values: str | int) -> int:
    return int(db.execute(query, values).fetchone()[0])
