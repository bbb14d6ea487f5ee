"""A quick, read-only look at the store, which tells the hook whether loading the rest is worth it. A light module."""

import os
from contextlib import closing, suppress
from typing import NamedTuple

A_PERSON = "a person"
"""How the history's name for a person begins, wherever they decided."""
TOLD = "told"
"""The key of the store's note of the last event that a person has been told about."""
RULES_TO_MOVE = "rules-to-move"
"""The key of a note that rules which were captured before they had a heading of their own are still to be sought."""

_PATIENCE = 0.05  # Seconds. Whatever is missed now is seen at the next event.
_QUERY = f"""
    SELECT (SELECT count(*) FROM proposals WHERE status IN ('pending', 'quarantined')),
           NOT EXISTS (SELECT 1 FROM facts WHERE key = '{TOLD}')
           OR EXISTS (SELECT 1 FROM facts WHERE key = '{RULES_TO_MOVE}' AND value = 'true')
           OR EXISTS (SELECT 1 FROM events WHERE who NOT LIKE '{A_PERSON}%'
                      AND seq > (SELECT CAST(value AS INTEGER) FROM facts WHERE key = '{TOLD}'))
"""


class Glance(NamedTuple):
    waiting: int = 0
    has_news: bool = False


def glance_at(stem: str) -> Glance:
    """A store that is missing, locked or damaged has nothing to say."""
    if os.path.exists(path := f"{stem}.db"):
        import sqlite3  # Here, because a tool call has no use for it.

        with suppress(sqlite3.Error), closing(sqlite3.connect(path, _PATIENCE)) as connection:
            waiting, has_news = connection.execute(_QUERY).fetchone()
            return Glance(waiting, bool(has_news))
    return Glance()
