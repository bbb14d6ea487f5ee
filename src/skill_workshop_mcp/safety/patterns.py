"""Regular expressions that cost nothing until a text could match them."""

import re
from collections.abc import Iterator
from functools import cached_property


class Pattern:
    """An expression, and cues of which every match holds one. It is compiled when a cue is first seen."""

    def __init__(self, source: str, cues: str) -> None:
        self._source = source
        self._cues = cues.split()

    @cached_property
    def _regex(self) -> re.Pattern[str]:
        return re.compile(self._source, re.ASCII)

    def is_cued(self, lowered: str) -> bool:
        return any(cue in lowered for cue in self._cues)

    def search(self, text: str, start: int = 0) -> re.Match[str] | None:
        return self._regex.search(text, start)

    def finditer(self, text: str) -> Iterator[re.Match[str]]:
        return self._regex.finditer(text)


def either(*choices: str) -> str:
    return f"(?:{'|'.join(choices)})"


def one_of(words: str) -> str:
    """Any of the space-separated expressions."""
    return either(*words.split())
