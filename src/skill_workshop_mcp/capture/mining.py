"""Ranks what a person said in past conversations, and queues the rules in it."""

import json
import logging
import sqlite3
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import islice
from typing import NamedTuple

from skill_workshop_mcp.capture.corrections.finder import Correction, find_corrections
from skill_workshop_mcp.capture.corrections.masking import mask_eagerly
from skill_workshop_mcp.capture.gate import may_hold_correction, score
from skill_workshop_mcp.capture.intake import Capture, rule_of
from skill_workshop_mcp.errors import StoreError, WorkshopError
from skill_workshop_mcp.hosts.transcripts import Prompt
from skill_workshop_mcp.proposals.decisions import refusal_of
from skill_workshop_mcp.proposals.rule_drafts import title_of
from skill_workshop_mcp.proposals.workshop import Workshop
from skill_workshop_mcp.rules.conflicts import contradicts
from skill_workshop_mcp.rules.identity import rule_id
from skill_workshop_mcp.rules.instructions import stated_rules
from skill_workshop_mcp.rules.rule import Rule
from skill_workshop_mcp.safety.secrets import MASK_MARGIN
from skill_workshop_mcp.store.proposal import Notes, Proposal, Source
from skill_workshop_mcp.text.display import counted
from skill_workshop_mcp.text.words import terms

logger = logging.getLogger(__name__)

_COMPARED = 500  # The best so many are compared with each other, to find one thing said in other words.
_ALIKE = 0.5  # The share of their terms that two such sayings have in common.
_RETYPED = 200  # Characters. A longer message that recurs is a task's template, pasted in again.
_END = 400  # Characters kept of each end of a long message. What a person says about a paste stands there.
_BEFORE = 150  # The same, of what it answers.

# Beside max(), SQLite takes the plain columns from the latest row.
_GROUPED = """
    SELECT key, text, score, correction, before, session, host, count(*), group_concat(DISTINCT conversation) FROM said
    WHERE (correction NOT NULL) = ? GROUP BY key
    ORDER BY count(DISTINCT conversation) DESC, score DESC, count(*) DESC, max(rowid) DESC
"""
_LATER_RULES = f"""
    SELECT DISTINCT text FROM said WHERE correction NOT NULL
    AND rowid > (SELECT max(rowid) FROM said WHERE key = ? AND correction NOT NULL) LIMIT {_COMPARED}
"""


class Saying(NamedTuple):
    """A clear rule or a masked message, and where it was last said."""

    key: str
    text: str
    score: float
    correction: str | None
    before: str | None
    """For a message, a JSON object of what it answers."""
    session: str
    host: str
    times: int
    conversations: frozenset[str]


class History:
    """What is worth a look in some prompts. It spills to a nameless file, so memory stays flat. Close it after use."""

    def __init__(self) -> None:
        self.prompts = 0
        self._said = sqlite3.connect("")
        self._said.execute("CREATE TABLE said (key, text, score, correction, before, session, host, conversation)")
        self._said.execute("CREATE TABLE seen (digest INTEGER PRIMARY KEY)")

    def close(self) -> None:
        self._said.close()

    def read(self, prompts: Iterable[Prompt], *, finds_rules: bool = True) -> None:
        """Take in prompts, the oldest first."""
        for prompt in filter(self._is_new, prompts):
            self.prompts += 1
            text, session = (part.encode(errors="replace").decode() for part in (prompt.text, prompt.conversation))
            rows: list[tuple[str, float, str | None, str | None]] = []
            if finds_rules:
                rows += [(found.rule, 0, json.dumps(found), None) for found in find_corrections(text)]
            if (likelihood := score(text)) > 0 or prompt.is_refusal:
                before = {who: _excerpt(words, _BEFORE) for who, words in prompt.before._asdict().items() if words}
                rows.append((_excerpt(text, _END), likelihood, None, json.dumps(before)))
            where = (session, prompt.host, hash((session, prompt.host)))
            statement = "INSERT INTO said VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
            self._said.executemany(statement, [(rule_id(row[0]), *row, *where) for row in rows])

    def ranked(self, *, rules: bool) -> Iterator[Saying]:
        """Yield each clear rule, or else each message that the gate picks. Those of most conversations come first."""
        rows = self._said.execute(_GROUPED, (rules,))
        sayings = (Saying._make((*row, frozenset(conversations.split(",")))) for *row, conversations in rows)
        best = [(saying, set(terms(saying.text))) for saying in islice(sayings, _COMPARED)]
        ranks = {saying: (_reach(saying, own, best), saying.score) for saying, own in best}
        yield from sorted(ranks, key=ranks.__getitem__, reverse=True)
        yield from sayings

    def was_overturned(self, rule: str) -> bool:
        """Whether the person changed their mind after they last gave a rule."""
        return any(contradicts(later, rule) for (later,) in self._said.execute(_LATER_RULES, (rule_id(rule),)))

    def _is_new(self, prompt: Prompt) -> bool:
        statement = "INSERT OR IGNORE INTO seen VALUES (?)"
        return not prompt.id or bool(self._said.execute(statement, (hash((prompt.id, prompt.text)),)).rowcount)


class Mining:
    """Queues the rules of a history beside what is waiting. It writes no skill, whatever the policy."""

    def __init__(self, workshop: Workshop, history: History) -> None:
        self.workshop = workshop
        self.history = history
        self.capture = Capture(workshop)
        self._stated = cache(partial(stated_rules, workshop.settings))
        self.queued: list[Proposal] = []
        self.known = 0
        """Rules that stand already, are waiting, or that the person turned down or took back."""
        self.remaining = 0
        """Rules for which the queue had no room."""
        self.failed = 0

    @property
    def is_full(self) -> bool:
        counts = self.workshop.store.counts()
        return counts["pending"] + counts["quarantined"] >= self.workshop.settings.max_pending

    def queue_clear_rules(self) -> None:
        for saying in self.history.ranked(rules=True):
            self.queue(Correction(*json.loads(saying.correction or "")), saying, "agent_end")

    def queue(self, correction: Correction, saying: Saying, source: Source) -> None:
        try:
            self._queue(correction, saying, source)
        except StoreError:
            raise
        except WorkshopError as exc:
            logger.warning("“%s” was not queued. %s", title_of(correction.rule), exc)
            self.failed += 1

    def candidates(self) -> Iterator[Saying]:
        """Yield the messages that a model should word, the best first. One that only states a known rule is none."""
        for saying in self.history.ranked(rules=False):
            rest = whole = " ".join(saying.text.split())
            for correction in find_corrections(saying.text):
                if self._is_settled(correction, saying.host):
                    rest = rest.replace(correction.evidence, "")
            if rest == whole or may_hold_correction(rest):
                yield saying

    def _queue(self, correction: Correction, saying: Saying, source: Source) -> None:
        rule, drafts = rule_of(correction), self.capture.drafts
        if self._is_known(rule, saying.host):
            self.known += 1
        elif self.is_full:
            self.remaining += 1
        else:
            conversations = counted(len(saying.conversations), "conversation")
            said = f"Correction said {counted(saying.times, 'time')} in {conversations}"
            notes = Notes(
                reason=f"{said}, and worded by a model." if source == "reviewer" else f"{said}.",
                source=source,
                evidence=correction.evidence,
                agent_id=saying.host,
                session_id=saying.session,
            )
            outcome = drafts.propose(drafts.drafts(rule, notes, replaces=drafts.contradicted(rule)))
            self.queued += [outcome.proposal] if outcome.is_new else []
            self.known += not outcome.is_new

    def _is_settled(self, correction: Correction, host: str) -> bool:
        try:
            return self._is_known(rule_of(correction), host)
        except StoreError:
            raise
        except WorkshopError:
            return False

    def _is_known(self, rule: Rule, host: str) -> bool:
        """Old words do not bring back a rule that the person has since forgotten or replaced, as new ones would."""
        if rule.scope == "project" and rule.id in self._stated(host).ids:
            return True
        if self.capture.why_not_new(rule) or refusal_of(rule, self.workshop.store):
            return True
        # This is slow, so it is left until it could keep a rule out of the queue.
        return not self.is_full and self.history.was_overturned(rule.text)


def _reach(saying: Saying, own: set[str], others: list[tuple[Saying, set[str]]]) -> int:
    """Count the conversations that have it, or something much like it."""
    if len(saying.text) > _RETYPED and not saying.correction:
        return 1
    echoes = (other for other, theirs in others if len(own & theirs) > _ALIKE * len(own | theirs))
    return len(saying.conversations.union(*(echo.conversations for echo in echoes)))


def _excerpt(text: str, length: int) -> str:
    whole = _ends(text, length + MASK_MARGIN).encode(errors="replace").decode()
    return _ends(mask_eagerly(whole), length)


def _ends(text: str, length: int) -> str:
    return text if len(text) <= 2 * length else f"{text[:length]}\n[…]\n{text[-length:]}"
