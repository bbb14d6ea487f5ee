"""Phrases as data, and finding them among a text's words.

Terms are the comma-separated wordings of one idea. In them `rule(s)` has an optional part and `(set|put) aside` a
choice. Case, accents and hyphens between words do not matter. Matching works on words and bounded gaps, so it takes
linear time and compiles no expression.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import accumulate, groupby, product
from operator import itemgetter
from typing import NamedTuple

from skill_workshop_mcp.safety.characters import fold
from skill_workshop_mcp.safety.patterns import either
from skill_workshop_mcp.safety.rules import Rule

END = "¶"
"""The word that stands for the end of a sentence or paragraph."""

Span = tuple[int, int]
_Trie = dict[str, "_Trie"]

_WORD = re.compile(
    either(
        r"[a-z0-9]+(?:['_][a-z0-9]+)*",
        r"\.\.\.|://|--",
        r"(?<![a-z0-9])-|-(?![a-z0-9])",
        r"[^\s-]",  # Scripts without spaces between words are read a character at a time.
    )
)
_DIGITS_AS_LETTERS = str.maketrans("013457", "oieast")
_SENTENCE_END = re.compile(r"[.!?](?<!\.\.)(?<!\.[gb]\.)(?=\s)|[。\n]")
_CHOICE = re.compile(r"\(([^()]*)\)")
_COMPLETE = ""


class Phrase(NamedTuple):
    """Terms in order within one sentence. A number between two is how many other words may stand there."""

    rule: Rule
    name: str
    example: str
    parts: tuple[str | int, ...]
    given: str = ""
    """One of these must be in the sentence."""
    setting: str = ""
    """One of these must be nearby in the paragraph or list."""
    unless: str = ""
    """None of these may be in the sentence."""
    topics: str = ""
    """As `unless`, except in a sentence that also speaks of the agent's own doings."""
    beside: str = ""
    """None of these may be in the phrase or next to it."""
    negative: bool = False
    """Whether it is itself worded as a prohibition, so that negation does not excuse it."""


class Words:
    """A text as words and marks. A place is an index into them."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._marked = _SENTENCE_END.sub(END, text).translate(_DIGITS_AS_LETTERS)
        self.words: list[str] = list(map(sys.intern, _WORD.findall(self._marked)))
        self.places: dict[str, list[int]] = defaultdict(list)
        for place, word in enumerate(self.words):
            self.places[word].append(place)
        self._found: dict[str, dict[int, int]] = {}

    def offset(self, place: int) -> int:
        return self._offsets[place]

    def matches(self, phrase: Phrase) -> list[Span]:
        """The phrase's occurrences in order, the first from each start."""
        spans: list[Span] = []
        gap = 0
        for part in phrase.parts:
            if isinstance(part, int):
                gap = part
                continue
            found = self.find(part)
            spans, gap = list(self._extend(spans, gap, found) if spans else found.items()), 0
            if not spans:
                break
        return [next(group) for _, group in groupby(spans, key=itemgetter(0))]

    def find(self, terms: str) -> dict[int, int]:
        """Where each of the terms starts, and where the longest one from there ends."""
        if terms not in self._found:
            trie = _trie(terms)
            starts = sorted(place for first in trie.keys() & self.places.keys() for place in self.places[first])
            self._found[terms] = {start: end for start in starts if (end := self._walk(trie, start))}
        return self._found[terms]

    def within(self, terms: str, start: int, end: int) -> list[Span]:
        """The occurrences that start in the range."""
        found = self.find(terms)
        return [(place, found[place]) for place in range(start, end) if place in found]

    def around(self, span: Span, reach: int) -> Span:
        """The span's sentence, cut to `reach` words on each side."""
        start, end = span
        limit = min(end + reach, len(self.words))
        last = next((place for place in range(end, limit) if self.words[place] == END), limit)
        return max(self._sentence_start[start], start - reach), last

    @cached_property
    def _offsets(self) -> list[int]:
        return [*(word.start() for word in _WORD.finditer(self._marked)), len(self.text)]

    @cached_property
    def _sentence_start(self) -> list[int]:
        starts = (place + 1 if word == END else 0 for place, word in enumerate(self.words))
        return list(accumulate(starts, max, initial=0))

    def _walk(self, node: _Trie, place: int) -> int | None:
        end = None
        while place < len(self.words) and self.words[place] in node:
            node, place = node[self.words[place]], place + 1
            if _COMPLETE in node:
                end = place
        return end

    def _extend(self, spans: list[Span], gap: int, following: dict[int, int]) -> Iterator[Span]:
        for start, group in groupby(spans, key=itemgetter(0)):
            reached = {place for _, end in group for place in range(end, end + gap + 1) if place in following}
            yield from ((start, following[place]) for place in sorted(reached) if self._sentence_start[place] <= start)


@cache
def _trie(terms: str) -> _Trie:
    root: _Trie = {}
    for term in terms.split(","):
        for wording in _wordings(term.strip()):
            node = root
            for word in wording:
                node = node.setdefault(word, {})
            node[_COMPLETE] = {}
    return root


@cache
def _wordings(term: str) -> list[list[str]]:
    pieces = _CHOICE.split(fold(term).casefold().translate(_DIGITS_AS_LETTERS))
    options = (_choices(piece) if index % 2 else [piece] for index, piece in enumerate(pieces))
    return [_WORD.findall("".join(wording)) for wording in product(*options)]


def _choices(group: str) -> list[str]:
    return group.split("|") if "|" in group else [group, ""]
