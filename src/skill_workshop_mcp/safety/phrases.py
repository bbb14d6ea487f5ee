"""Phrases as data, and finding them among a text's words.

Matching works on words and bounded gaps, so it takes linear time and compiles nothing.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, product
from typing import NamedTuple

from skill_workshop_mcp.safety.characters import fold
from skill_workshop_mcp.safety.rules import Rule

# Scripts without spaces between words are read a character at a time.
_WORD = re.compile(r"[a-z0-9]+(?:['_][a-z0-9]+)*|\.(?=[a-z0-9/])[a-z]*|\.\.\.|://|[^\s\[\]]|\n")
_CHOICE = re.compile(r"\(([^()]*)\)")
_SENTENCE_ENDS = frozenset(".!?。\n")

Span = tuple[int, int]


class Terms:
    """Comma-separated wordings of one idea. `rule(s)` has an optional part, and `(set|put) aside` a choice."""

    def __init__(self, source: str) -> None:
        self._source = source

    def __or__(self, other: "Terms") -> "Terms":
        return Terms(f"{self._source}, {other._source}")

    @cached_property
    def by_first_word(self) -> dict[str, list[list[str]]]:
        """The wordings as lists of words, shortest first."""
        wordings = (
            _WORD.findall(wording) for entry in fold(self._source).casefold().split(",") for wording in _expand(entry)
        )
        index = defaultdict(list)
        for words in sorted(filter(None, wordings), key=len):
            index[words[0]].append(words)
        return dict(index)


class Phrase(NamedTuple):
    """Terms in order within one sentence. A number between two is how many other words may stand there."""

    rule: Rule
    name: str
    example: str
    parts: tuple[Terms | int, ...]
    given: Terms | None = None
    """It counts only with one of these nearby."""
    unless: Terms | None = None
    """It does not count with one of these nearby."""
    negative: bool = False
    """Its wording is itself a negation, so that negation does not make it a prohibition."""


class Words:
    """A text as words and marks, with the place of each."""

    def __init__(self, text: str) -> None:
        self._matches = list(_WORD.finditer(text))
        self.words = [match[0] for match in self._matches]
        self.places: dict[str, list[int]] = defaultdict(list)
        for place, word in enumerate(self.words):
            self.places[word].append(place)
        self._found: dict[Terms, dict[int, int]] = {}

    def offset(self, place: int) -> int:
        return self._matches[place].start()

    def find(self, terms: Terms) -> dict[int, int]:
        """Where each occurrence starts, and where its longest wording ends."""
        if terms not in self._found:
            self._found[terms] = {
                place: place + len(wording)
                for first in terms.by_first_word.keys() & self.places.keys()
                for wording in terms.by_first_word[first]
                for place in self.places[first]
                if self.words[place : place + len(wording)] == wording
            }
        return self._found[terms]

    def has(self, terms: Terms, start: int, end: int) -> bool:
        return not self.find(terms).keys().isdisjoint(range(start, end))

    def matches(self, phrase: Phrase) -> list[Span]:
        """The phrase's occurrences in order, the shortest from each start."""
        spans: set[Span] | None = None
        gap = 0
        for part in phrase.parts:
            if isinstance(part, int):
                gap = part
                continue
            spans = set(self.find(part).items() if spans is None else self._extend(spans, gap, self.find(part)))
            if not spans:
                return []
            gap = 0
        return sorted(dict(sorted(spans or (), reverse=True)).items())

    @cached_property
    def sentence_of(self) -> list[int]:
        """For each word, the place where its sentence starts."""
        starts = (place if self._starts_sentence(place) else 0 for place in range(len(self.words)))
        return list(accumulate(starts, max))

    def _starts_sentence(self, place: int) -> bool:
        return self.words[place - 1] in _SENTENCE_ENDS and self.words[place - 2] != ".g"  # as in "e.g."

    def _extend(self, spans: set[Span], gap: int, following: dict[int, int]) -> Iterator[Span]:
        for start, end in spans:
            for place in range(end, end + gap + 1):
                if place in following and self.sentence_of[place] == self.sentence_of[start]:
                    yield start, following[place]


def _expand(entry: str) -> Iterator[str]:
    pieces = _CHOICE.split(entry.strip())
    choices = [_choices(piece) if index % 2 else [piece] for index, piece in enumerate(pieces)]
    return map("".join, product(*choices))


def _choices(group: str) -> list[str]:
    return group.split("|") if "|" in group else [group, ""]
