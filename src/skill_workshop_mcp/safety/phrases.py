"""Phrases as data, and finding them among a text's words.

Terms are the comma-separated wordings of one idea. In them `rule(s)` has an optional part and `(set|put) aside` a
choice. Case, accents and hyphens between words do not matter. An `Idea` gathers terms and sequences of them under one
name, so that every way to say a thing meets every way to say what is done to it. Matching works on words and bounded
gaps, so it takes linear time.
"""

import re
import sys
from collections import defaultdict
from functools import cache, cached_property
from itertools import accumulate, product
from typing import NamedTuple, TypeAlias

from skill_workshop_mcp.safety.checks import Check
from skill_workshop_mcp.text.folding import fold
from skill_workshop_mcp.text.patterns import either

END = "¶"
"""The word that stands for the end of a sentence or paragraph."""

Span = tuple[int, int]
Terms: TypeAlias = "str | re.Pattern[str] | Idea"
"""An expression stands for any one word that it matches."""
Parts = tuple["Terms | int", ...]
"""Terms in order within one sentence. A number between two is how many other words may stand there."""
_Ends = dict[int, tuple[int, ...]]  # Sets would burden the garbage collector on a long text.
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


class Idea:
    """Any one of several wordings."""

    def __init__(self, *wordings: "Terms | Parts") -> None:
        self.wordings = [wording if isinstance(wording, tuple) else (wording,) for wording in wordings]


class Phrase(NamedTuple):
    """An unsafe thing to say, and the context in which it is one."""

    check: Check
    name: str
    example: str
    parts: Parts
    given: Terms = ""
    """One of these must be in the sentence."""
    setting: Terms = ""
    """One of these must be nearby in the paragraph or list."""
    unless: Terms = ""
    """None of these may be in the sentence."""
    topics: Terms = ""
    """As `unless`, except in a sentence that also speaks of the agent's own doings."""
    beside: Terms = ""
    """None of these may be in the phrase or next to it."""
    negative: bool = False
    """Whether it is itself worded as a prohibition, so that negation does not excuse it."""


def near(one: Terms, gap: int, other: Terms) -> Idea:
    """Both, in either order."""
    return Idea((one, gap, other), (other, gap, one))


class Words:
    """A text as words and marks. A place is an index into them.

    A gap never ends in one of the `denials`, so that "rules … suspended" is not found in "rules are not suspended".
    """

    def __init__(self, text: str, denials: Terms) -> None:
        self.text = text
        self._marked = _SENTENCE_END.sub(END, text).translate(_DIGITS_AS_LETTERS)
        self.words: list[str] = list(map(sys.intern, _WORD.findall(self._marked)))
        self.places: dict[str, list[int]] = defaultdict(list)
        for place, word in enumerate(self.words):
            self.places[word].append(place)
        self._found: dict[Terms, _Ends] = {}
        self._denials = denials

    def offset(self, place: int) -> int:
        return self._offsets[place]

    def matches(self, parts: Parts) -> list[Span]:
        """The occurrences in order, the shortest from each start."""
        return sorted((start, min(ends)) for start, ends in self._follow(parts).items())

    def find(self, terms: Terms) -> _Ends:
        """Where the terms start, and each place where they end from there."""
        if terms not in self._found:
            self._found[terms] = self._search(terms)
        return self._found[terms]

    def within(self, terms: Terms, start: int, end: int) -> list[Span]:
        """The occurrences that start in the range, the longest from each start."""
        found = self.find(terms)
        return [(place, max(found[place])) for place in range(start, end) if place in found] if found else []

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
    def _denied_from(self) -> dict[int, int]:
        """For each place that follows a denial, where the denial starts."""
        return {end: start for start, ends in self.find(self._denials).items() for end in ends}

    @cached_property
    def _sentence_start(self) -> list[int]:
        starts = (place + 1 if word == END else 0 for place, word in enumerate(self.words))
        return list(accumulate(starts, max, initial=0))

    def _search(self, terms: Terms) -> _Ends:
        if isinstance(terms, str):
            trie = _trie(terms)
            starts = (place for first in trie.keys() & self.places.keys() for place in self.places[first])
            return {start: ends for start in starts if (ends := self._walk(trie, start))}
        if isinstance(terms, re.Pattern):
            return {place: (place + 1,) for word in filter(terms.fullmatch, self.places) for place in self.places[word]}
        found: _Ends = {}
        for wording in terms.wordings:
            for start, ends in self._follow(wording).items():
                found[start] = (*{*found[start], *ends},) if start in found else ends
        return found

    def _walk(self, node: _Trie, place: int) -> tuple[int, ...]:
        ends: tuple[int, ...] = ()
        while place < len(self.words) and self.words[place] in node:
            node, place = node[self.words[place]], place + 1
            if _COMPLETE in node:
                ends += (place,)
        return ends

    def _follow(self, parts: Parts) -> _Ends:
        found: _Ends = {}
        gap = 0
        for part in parts:
            if isinstance(part, int):
                gap = part
                continue
            found, gap = self._extend(found, gap, self.find(part)) if found else self.find(part), 0
            if not found:
                break
        return found

    def _extend(self, found: _Ends, gap: int, following: _Ends) -> _Ends:
        extended: _Ends = {}
        for start, ends in found.items() if following else ():
            for place in following.keys() & {end + skipped for end in ends for skipped in range(gap + 1)}:
                if self._sentence_start[place] <= start and self._denied_from.get(place, start) < max(ends):
                    extended[start] = (*{*extended.get(start, ()), *following[place]},)
        return extended


@cache
def _trie(terms: str) -> _Trie:
    root: _Trie = {}
    for term in fold(terms).casefold().translate(_DIGITS_AS_LETTERS).split(","):
        for wording in _wordings(term.strip()):
            node = root
            for word in wording:
                node = node.setdefault(word, {})
            node[_COMPLETE] = {}
    return root


@cache
def _wordings(term: str) -> list[list[str]]:
    if "(" not in term:
        return [_WORD.findall(term)]
    pieces = _CHOICE.split(term)
    options = (_choices(piece) if index % 2 else [piece] for index, piece in enumerate(pieces))
    return [_WORD.findall("".join(wording)) for wording in product(*options)]


def _choices(group: str) -> list[str]:
    return group.split("|") if "|" in group else [group, ""]
