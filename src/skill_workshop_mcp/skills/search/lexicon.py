"""Answers questions about terms from the word lists in `vocabulary`."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache

from skill_workshop_mcp.skills.search import vocabulary
from skill_workshop_mcp.text.words import terms

ALIAS = 0.9
RELATIVE = 0.5
"""How far one word can stand in for another, out of 1."""

FILLER = 0.15
COMMON = 0.4
"""How much a word says about a subject, out of 1."""

ONE_WORD = 0.7
"""The least weight that counts as one telling word."""

# It takes several n-grams to make a word.
_THAI_GRAM = 0.3
_IDEOGRAPH_GRAM = 0.7


def weight(term: str) -> float:
    """Return how much `term` says about a subject, before any skill is consulted: 1 unless it is known to say less."""
    if known := _weights(term.isascii()).get(term):
        return known
    if term.isdigit() or (len(term) == 1 and term.isascii()):
        return FILLER
    if "\u0e01" <= term[0] <= "\u0eff":
        return _THAI_GRAM
    return _IDEOGRAPH_GRAM if term[0] >= "\u3041" else 1.0


def total_weight(found: Iterable[str]) -> float:
    """Return the weight of the distinct terms in `found`."""
    return math.fsum(map(weight, set(found)))


def is_generic(term: str) -> bool:
    """Whether a skill on any subject might have `term` in its name or description."""
    return term in _terms_of(vocabulary.GENERIC)


def is_ambiguous(term: str) -> bool:
    return term in _terms_of(vocabulary.AMBIGUOUS)


def aliases(phrase: str) -> list[str]:
    return [other for other, closeness in stand_ins(phrase).items() if closeness == ALIAS]


def usual_spelling(term: str) -> str:
    """Return the same one of a term's aliases, whichever is given."""
    return min([term, *aliases(term)])


def stand_ins(phrase: str) -> Mapping[str, float]:
    """Return the other ways to say one or two terms, each with how close it is."""
    return _stand_ins().get(phrase, {})


@cache
def _weights(is_ascii: bool) -> dict[str, float]:
    """Other scripts have a table of their own, since the first word in one takes milliseconds to read."""
    if not is_ascii:
        return dict.fromkeys(terms(vocabulary.FILLER_WITHOUT_SPACES), FILLER)
    return dict.fromkeys(terms(vocabulary.COMMON), COMMON) | dict.fromkeys(terms(vocabulary.FILLER), FILLER)


@cache
def _terms_of(words: str) -> frozenset[str]:
    return frozenset(terms(words))


@cache
def _stand_ins() -> dict[str, dict[str, float]]:
    table: dict[str, dict[str, float]] = defaultdict(dict)
    for groups, closeness in ((vocabulary.RELATIVES, RELATIVE), (vocabulary.ALIASES, ALIAS)):
        for group in groups.split(";"):
            phrases = _phrases(group)
            for phrase in phrases:
                table[phrase] |= {other: closeness for other in phrases if other != phrase}
    return table


def _phrases(group: str) -> list[str]:
    return [" ".join(terms(phrase)) for phrase in group.split(",")]
