"""A text as the things that it asks about."""

from collections.abc import Mapping, Set
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Self

from skill_workshop_mcp.skills.search import lexicon
from skill_workshop_mcp.text.words import phrases_in, terms

# Of a long text only the two ends are read, because that is where people say what they want.
_END_CHARACTERS = 2000
_END_TERMS = 32
_PAIR = 0.3  # What two words earn for also standing together.


class Concept(NamedTuple):
    """A term, or two that stand together."""

    phrase: str
    weight: float
    """How much it says about a subject, out of 1."""
    spellings: Mapping[str, float]
    """The phrases that match it, each with how well, out of 1."""

    @property
    def is_pair(self) -> bool:
        return " " in self.phrase

    def strength(self, phrases: Set[str]) -> float:
        """Return how well the best of `phrases` matches."""
        if phrases.isdisjoint(self.spellings):
            return 0.0
        return max(strength for phrase, strength in self.spellings.items() if phrase in phrases)


class Query:
    def __init__(self, concepts: tuple[Concept, ...]) -> None:
        self.concepts = concepts

    @classmethod
    def parse(cls, text: str) -> Self:
        if len(text) > 2 * _END_CHARACTERS:
            text = f"{text[:_END_CHARACTERS]} {text[-_END_CHARACTERS:]}"
        found = terms(text)
        return cls.of(found[:_END_TERMS] + found[_END_TERMS:][-_END_TERMS:])

    @classmethod
    def of(cls, found: list[str]) -> Self:
        words = [
            Concept(term, lexicon.weight(term), {**lexicon.stand_ins(term), term: 1}) for term in dict.fromkeys(found)
        ]
        return cls((*words, *(_pair(*pair) for pair in dict.fromkeys(pairwise(found)))))

    @cached_property
    def words(self) -> list[Concept]:
        return [concept for concept in self.concepts if not concept.is_pair]

    @cached_property
    def weight(self) -> float:
        return sum(word.weight for word in self.words)

    def spellings(self, at_least: float = lexicon.RELATIVE) -> list[str]:
        """Return the phrases to look up."""
        pairs = (item for concept in self.concepts for item in concept.spellings.items())
        return list(dict.fromkeys(phrase for phrase, strength in pairs if strength >= at_least))

    def telling_spellings(self) -> list[str]:
        """Return the phrases to look up, without words of conversation."""
        return [phrase for phrase in self.spellings() if lexicon.weight(phrase) > lexicon.FILLER]

    @cached_property
    def said(self) -> frozenset[str]:
        """The terms of this and of its other spellings."""
        return frozenset(term for phrase in self.spellings(lexicon.ALIAS) for term in phrase.split())

    def names(self, name: list[str]) -> bool:
        """Whether this holds every term of a name, and that name says something."""
        return lexicon.total_weight(name) >= lexicon.ONE_WORD and self.said.issuperset(name)

    def overlap(self, found: list[str]) -> float:
        """Return the weight of what this shares with the terms of a short text."""
        phrases = phrases_in(found)
        return sum(concept.weight * concept.strength(phrases) for concept in self.concepts)


def _pair(first: str, second: str) -> Concept:
    phrase = f"{first} {second}"
    stand_ins = lexicon.stand_ins(phrase)
    weight = 1.0 if stand_ins else max(lexicon.weight(first), lexicon.weight(second))
    return Concept(phrase, weight, {**stand_ins, first + second: lexicon.ALIAS, phrase: _PAIR})
