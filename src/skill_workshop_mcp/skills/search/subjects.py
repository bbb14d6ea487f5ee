"""Compares a text with what skills say they are about: their names and descriptions."""

import math
import sqlite3
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from skill_workshop_mcp.skills.catalog import Skill
from skill_workshop_mcp.skills.search import lexicon, tables
from skill_workshop_mcp.skills.search.query import Query, phrases_in
from skill_workshop_mcp.skills.words import terms

_SUBJECT_CHARACTERS = 1024  # The longest description that the Agent Skills format allows.
_SUBJECT_TERMS = 32
_OPENING_TERMS = 8

_CANDIDATES = 10
_LOOKUPS = 14
_LOOKUP_PAIRS_FROM = 3
_MAX_MATCHES = 300  # FTS5 ranks every match, so a lookup with more would slow down as skills are added.

# Two subjects are alike if they share this much, or the smaller share when one opens with the other's name.
_ALIKE = 0.5
_ALIKE_WHEN_NAMED = 0.3


@dataclass(frozen=True, slots=True)
class Subject:
    """What a skill says it is about, in terms."""

    name: list[str]
    description: list[str]


def subject_of(skill: Skill) -> Subject:
    return _subject(skill.name, skill.description)


def subject_terms(text: str) -> list[str]:
    """Return the first terms of `text`, without those that any skill might use of itself."""
    return [term for term in terms(text[:_SUBJECT_CHARACTERS]) if not lexicon.is_generic(term)][:_SUBJECT_TERMS]


def nearby(db: sqlite3.Connection, found: list[str]) -> list[str]:
    """Return the paths of a few skills whose subjects hold the rarer of `found`, or two of its first terms."""
    telling = [term for term in dict.fromkeys(found) if lexicon.weight(term) > lexicon.FILLER]
    lookups = [tables.all_of(pair) for pair in combinations(telling[:_LOOKUP_PAIRS_FROM], 2)]
    lookups += [tables.any_of([term, *lexicon.aliases(term)]) for term in telling]
    room = _MAX_MATCHES
    chosen = []
    for count, lookup in sorted(
        (tables.count_subjects(db, each, _MAX_MATCHES + 1), each) for each in lookups[:_LOOKUPS]
    ):
        room -= count
        if count and room >= 0:
            chosen.append(f"({lookup})")
    return tables.best_subjects(db, " OR ".join(chosen), _CANDIDATES) if chosen else []


def likeness(proposed: Query, opening: list[str], subject: Subject) -> float:
    """Return the share of their weight that two subjects have in common, or 0 if they are not clearly alike."""
    theirs = subject.name + subject.description
    total = math.sqrt(proposed.weight * lexicon.total_weight(theirs))
    phrases = phrases_in(theirs)
    shared = sum(word.weight * word.strength(phrases) for word in proposed.words) / total if total else 0.0
    if shared < _ALIKE_WHEN_NAMED:
        return 0.0
    return shared if shared >= _ALIKE or named_share(subject, opening[:_OPENING_TERMS]) == 1 else 0.0


def named_share(subject: Subject, found: list[str]) -> float:
    """Return the share of a skill's name that `found` holds, in any of its spellings."""
    said = {term for phrase in Query.of(found).spellings(lexicon.ALIAS) for term in phrase.split()}
    total = lexicon.total_weight(subject.name)
    return lexicon.total_weight(term for term in subject.name if term in said) / total if total else 0.0


@lru_cache(maxsize=512)
def _subject(name: str, description: str) -> Subject:
    return Subject(subject_terms(name), subject_terms(description))
