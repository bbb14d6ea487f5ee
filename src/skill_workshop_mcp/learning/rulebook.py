"""Looks a rule up among many, whatever its wording."""

import re
from collections import defaultdict
from typing import Generic, TypeVar

from skill_workshop_mcp.learning.sameness import rule_terms, same_rule

T = TypeVar("T")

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
