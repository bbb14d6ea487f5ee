"""Finds the corrections in past conversations, and queues those that were given most."""

import logging
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field

from skill_workshop_mcp.capture.corrections.finder import Correction, judge_instructions
from skill_workshop_mcp.capture.intake import Capture, rule_of
from skill_workshop_mcp.errors import StoreError, WorkshopError
from skill_workshop_mcp.proposals.workshop import Workshop
from skill_workshop_mcp.rules.identity import rule_key
from skill_workshop_mcp.store.conversations import ConversationId
from skill_workshop_mcp.store.proposal import Proposal
from skill_workshop_mcp.text.display import counted

logger = logging.getLogger(__name__)

_HABIT = 3  # Conversations. An instruction that recurs in so many is a rule, though it never said so.

_SCHEMA = """
    CREATE TABLE rules (id INTEGER PRIMARY KEY, terms, rule, evidence, lasts, session, agent);
    CREATE INDEX rules_by_terms ON rules (terms);
    CREATE TABLE said (id, session, agent, times, PRIMARY KEY (id, session, agent)) WITHOUT ROWID;
"""
_RANKED = f"""
    SELECT rule, evidence, rules.session, rules.agent, sum(times), count(*) FROM rules JOIN said USING (id)
    GROUP BY id HAVING lasts OR count(*) >= {_HABIT} ORDER BY count(*) DESC, sum(times) DESC, lasts DESC, id DESC
"""


@dataclass
class Mined:
    prompts: int = 0
    queued: list[Proposal] = field(default_factory=list)
    known: int = 0
    """Rules that a skill has, that are waiting, or that a person turned down."""
    remaining: int = 0
    """Rules for which the queue had no room."""


def mine(workshop: Workshop, prompts: Iterable[tuple[ConversationId, str]]) -> Mined:
    """Queue the best rules that fit beside what is already waiting. Nothing is written, whatever the policy."""
    mined = Mined()
    # A nameless database spills to a temporary file, so memory stays flat however much was said.
    with closing(sqlite3.connect("")) as tally:
        tally.executescript(_SCHEMA)
        for conversation, text in prompts:
            mined.prompts += 1
            for correction, lasts in judge_instructions(text).items():
                _count(tally, correction, conversation, lasts=lasts)
        _queue(workshop, _ranked(tally), mined)
    return mined


def _count(tally: sqlite3.Connection, correction: Correction, conversation: ConversationId, *, lasts: bool) -> None:
    terms = rule_key(correction.rule)
    number, lasted = tally.execute("SELECT id, lasts FROM rules WHERE terms = ?", (terms,)).fetchone() or (None, False)
    if number is None or (lasts and not lasted):
        row = (number, terms, correction.rule, correction.evidence, lasts, *conversation)
        number = tally.execute("REPLACE INTO rules VALUES (?, ?, ?, ?, ?, ?, ?)", row).lastrowid
    statement = "INSERT INTO said VALUES (?, ?, ?, 1) ON CONFLICT (id, session, agent) DO UPDATE SET times = times + 1"
    tally.execute(statement, (number, *conversation))


def _ranked(tally: sqlite3.Connection) -> Iterator[tuple[Correction, ConversationId, str]]:
    for rule, evidence, session, agent, times, conversations in tally.execute(_RANKED):
        reason = f"Correction said {counted(times, 'time')} in {counted(conversations, 'conversation')}."
        yield Correction(rule, evidence), ConversationId(session, agent), reason


def _queue(workshop: Workshop, ranked: Iterable[tuple[Correction, ConversationId, str]], mined: Mined) -> None:
    capture = Capture(workshop)
    for correction, conversation, reason in ranked:
        if capture.why_not_new(rule_of(correction)):
            mined.known += 1
        elif mined.remaining or _is_full(workshop):
            mined.remaining += 1
        else:
            try:
                outcome = capture.propose(correction, conversation, reason)
            except StoreError:
                raise
            except WorkshopError as exc:
                logger.warning("heuristic capture skipped: %s", exc)
            else:
                mined.queued += [outcome.proposal] if outcome.is_new else []


def _is_full(workshop: Workshop) -> bool:
    counts = workshop.store.counts()
    return counts["pending"] + counts["quarantined"] >= workshop.settings.max_pending
