"""Compares a text with what skills say they are about: their names and descriptions."""

import math
import sqlite3
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from skill_workshop_mcp.skills.catalog import Skill
from skill_workshop_mcp.skills.search import lexicon, tables
from skill_workshop_mcp.skills.search.query import Query
from skill_workshop_mcp.text.words import phrases_in, terms

_SUBJECT_CHARACTERS = 1024  # The longest description that the Agent Skills format allows.
_SUBJECT_TERMS = 32
_OPENING_TERMS = 8

_CANDIDATES = 10
_LOOKUPS = 14
_LOOKUP_PAIRS_FROM = 3
_MAX_MATCHES = 300  # FTS5 ranks every match, so a lookup with more would slow down as skills are added.

# How much two subjects must share. It is less when one opens with more of the other's name.
_ALIKE_WITH_NO_NAME = 0.65
_ALIKE_WITH_PART_OF_NAME = 0.48
_ALIKE_WITH_NAME = 0.28
_MOST_OF_NAME = 0.6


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


class Proposed:
    """The subject of a skill that does not exist yet, from a text that opens with its name."""

    def __init__(self, text: str) -> None:
        self.terms = subject_terms(text)
        self._whole = Query.of(self.terms)
        self._opening = Query.of(self.terms[:_OPENING_TERMS])

    def likeness(self, skill: Skill) -> float:
        """Return the share of their weight that the two subjects have in common, or 0 if they are not clearly alike."""
        subject = subject_of(skill)
        theirs = subject.name + subject.description
        phrases = phrases_in(theirs)
        shared = sum(word.weight * word.strength(phrases) for word in self._whole.words)
        share = shared and shared / math.sqrt(self._whole.weight * lexicon.total_weight(theirs))
        return share if share >= self._needed(subject.name) else 0.0

    def _needed(self, name: list[str]) -> float:
        named = lexicon.total_weight(self._opening.said.intersection(name))
        if named <= lexicon.COMMON:
            return _ALIKE_WITH_NO_NAME
        return _ALIKE_WITH_NAME if named >= _MOST_OF_NAME * lexicon.total_weight(name) else _ALIKE_WITH_PART_OF_NAME


@lru_cache(maxsize=512)
def _subject(name: str, description: str) -> Subject:
    return Subject(subject_terms(name), subject_terms(description))
