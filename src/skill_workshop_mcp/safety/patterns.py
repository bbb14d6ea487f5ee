"""Regular expressions that cost nothing until a text could match them."""

import re
from collections.abc import Iterator
from functools import cached_property


class Pattern:
    """An expression, and space-separated cues of which every line with a match holds one.

    It is compiled when a cue is first seen, and tried only on lines that have a cue unless it is `multiline`.
    """

    def __init__(self, source: str, cues: str, *, multiline: bool = False) -> None:
        self._source = source
        self._cues = cues.split()
        self._multiline = multiline

    def cued_lines(self, lowered: str) -> set[tuple[int, int]]:
        return {line for cue in self._cues for line in _lines_with(cue, lowered)}

    def finditer(self, text: str, lowered: str | None = None) -> Iterator[re.Match[str]]:
        """The matches in order. A text that is not in lower case comes with a copy that is, for the cues."""
        lines = sorted(self.cued_lines(lowered or text))
        for start, end in [(0, len(text))] if lines and self._multiline else lines:
            yield from self._regex.finditer(text, start, end)

    @cached_property
    def _regex(self) -> re.Pattern[str]:
        return re.compile(self._source, re.ASCII | re.MULTILINE)


def either(*choices: str) -> str:
    return f"(?:{'|'.join(choices)})"


def one_of(words: str) -> str:
    """Any of the space-separated expressions."""
    return either(*words.split())


def literally(words: str) -> str:
    """Any of the space-separated words, taken as they are."""
    return either(*map(re.escape, words.split()))


def _lines_with(cue: str, text: str) -> Iterator[tuple[int, int]]:
    end = 0
    while (found := text.find(cue, end)) >= 0:
        end = text.find("\n", found) + 1 or len(text)
        yield text.rfind("\n", 0, found) + 1, end
