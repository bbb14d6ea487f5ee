"""Orders skills for a query. FTS5 proposes candidates, and these are scored field by field."""

import math
import sqlite3
from typing import NamedTuple

from skill_workshop_mcp.skills.search import lexicon, tables
from skill_workshop_mcp.skills.search.query import Concept, Query

_CANDIDATES = 30  # Beyond the number asked for. More changes few results.

# What one occurrence counts for in each place. The lead is the start of the body, which says when to use the skill.
_NAME = 10.0
_DESCRIPTION = 10.0
_LEAD = 1.7
_LEAD_TERMS = 120
_USUAL_BODY_TERMS = 800  # One occurrence in a body of this length counts for 1.
_SHORTEST_BODY_TERMS = 200  # Or a word in a tiny body would outweigh the description.
_WHOLE_NAME_BONUS = 0.3

# A few skills cannot show which words are rare, so they are counted with imaginary ones that follow the word lists.
_IMAGINARY_SKILLS = 30
_SHARE_WITH_A_WORD = 0.02
_SHARE_WITH_A_COMMON_WORD = 0.25
_ENOUGH_SKILLS = 330  # With fewer, rarity is less sure and scores are lower. With more, they keep their scale.
_RARITY_EXPONENT = 0.7  # Below 1, because a request's rarest words are often incidental.


class Ranked(NamedTuple):
    path: str
    score: float
    """A word that few skills have gives up to 0.7 for one mention in a usual body, and 2.4 in the description."""
    fit: float
    """The score as a share of what a skill that was all about the query would get."""
    stated: float
    """The weight of the query's words that the name and description hold."""
    is_named: bool


def rank(db: sqlite3.Connection, query: Query, limit: int) -> list[Ranked]:
    """Return the skills that match any of `query`, best first."""
    texts = tables.best_texts(db, tables.any_of(query.telling_spellings()), limit + _CANDIDATES)
    texts = texts or tables.best_texts(db, tables.any_of(query.spellings()), limit + _CANDIDATES)
    scorer = _Scorer(db, query)
    return sorted(map(scorer.score, texts), key=lambda ranked: (-ranked.score, ranked.path))[:limit]


class _Fields:
    """Counts a phrase in one skill."""

    def __init__(self, text: tables.Text) -> None:
        body = text.body.split()
        self.name = text.name.split()
        self.subject = [*self.name, *text.description.split()]
        self._vocabulary = {*self.subject, *body}
        self._fields = (
            (f" {text.name} ", _NAME),
            (f" {text.description} ", _DESCRIPTION),
            (f" {' '.join(body[:_LEAD_TERMS])} ", _LEAD),
            (f" {text.body} ", _USUAL_BODY_TERMS / max(len(body), _SHORTEST_BODY_TERMS)),
        )

    def count(self, phrase: str) -> float:
        if not self._vocabulary.issuperset(phrase.split()):
            return 0.0
        return sum(field.count(f" {phrase} ") * worth for field, worth in self._fields)


class _Scorer:
    def __init__(self, db: sqlite3.Connection, query: Query) -> None:
        self._db = db
        self._query = query
        self._skills = tables.count_skills(db) + _IMAGINARY_SKILLS
        self._rarities: dict[str, float] = {}

    def score(self, text: tables.Text) -> Ranked:
        fields = _Fields(text)
        score = sum(self._evidence(concept, fields) for concept in self._query.concepts)
        score *= 1 + _WHOLE_NAME_BONUS * len(self._query.said.intersection(fields.name)) / max(len(fields.name), 1)
        ideal = math.log1p(_NAME + _DESCRIPTION) * sum(self._worth(word, word.phrase) for word in self._query.words)
        is_named = self._query.names([term for term in fields.name if not lexicon.is_generic(term)])
        return Ranked(text.path, score, score / ideal, self._query.overlap(fields.subject), is_named)

    def _evidence(self, concept: Concept, fields: _Fields) -> float:
        counts = ((phrase, strength, fields.count(phrase)) for phrase, strength in concept.spellings.items())
        found = (
            strength * self._worth(concept, phrase) * math.log1p(count) for phrase, strength, count in counts if count
        )
        return max(found, default=0.0)

    def _worth(self, concept: Concept, phrase: str) -> float:
        # A rare synonym must not count for more than the word that was typed.
        rarity = self._rarity(phrase) if concept.is_pair else min(self._rarity(phrase), self._rarity(concept.phrase))
        return rarity * (lexicon.FILLER if concept.weight == lexicon.FILLER else 1)

    def _rarity(self, phrase: str) -> float:
        if phrase not in self._rarities:
            share = _SHARE_WITH_A_COMMON_WORD if lexicon.weight(phrase) <= lexicon.COMMON else _SHARE_WITH_A_WORD
            holders = tables.count_texts(self._db, phrase) + share * _IMAGINARY_SKILLS
            rarity = math.log(self._skills / holders) / math.log(max(self._skills, _ENOUGH_SKILLS))
            self._rarities[phrase] = rarity**_RARITY_EXPONENT
        return self._rarities[phrase]
