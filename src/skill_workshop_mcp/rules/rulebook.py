"""Looks a rule up among many, whatever its wording."""

import re
from collections import defaultdict
from itertools import islice
from typing import Generic, TypeVar

from skill_workshop_mcp.rules.sameness import rule_terms, same_rule
from skill_workshop_mcp.skills.passages import Passage, passages
from skill_workshop_mcp.text.words import terms

T = TypeVar("T")

_MAX_NEIGHBOURS = 2
_NEAR = 0.5  # The share of two rules' terms that both have.
_SENTENCE_END = re.compile(r"(?<=[.!])\s+(?=[A-Z])")


class RuleBook(Generic[T]):
    """A mapping whose keys are equal when they are the same rule."""

    def __init__(self) -> None:
        self._by_terms: defaultdict[frozenset[str], list[tuple[str, T]]] = defaultdict(list)

    def add(self, passage: str, value: T) -> None:
        """File `value` under a passage and under each of its sentences."""
        for text in dict.fromkeys((passage, *_SENTENCE_END.split(passage))):
            self._by_terms[rule_terms(text)].append((text, value))

    def find(self, rule: str) -> T | None:
        return next((value for text, value in self._by_terms.get(rule_terms(rule), ()) if same_rule(rule, text)), None)


def neighbours(body: str, skill_text: str) -> list[Passage]:
    """Return the passages of a skill that a new rule may repeat or contradict. Only a person can tell which."""
    new = [set(terms(passage.text)) for passage in passages(body)]
    old = ((passage, set(terms(passage.text))) for passage in passages(skill_text))
    near = (passage for passage, words in old if words and any(len(words & n) >= _NEAR * len(words | n) for n in new))
    return list(islice(near, _MAX_NEIGHBOURS))
