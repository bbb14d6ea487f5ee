"""Regular expressions that cost nothing until a text could match them."""

import re
from collections.abc import Iterator
from functools import cached_property


class Pattern:
    """An expression, and space-separated cues of which every line with a match holds one.

    Compiling is most of what a short-lived process spends on a pattern, so it waits until a cue is seen.
    """

    def __init__(
        self, source: str, cues: str = "", *, multiline: bool = False, flags: int = re.ASCII | re.MULTILINE
    ) -> None:
        self._source = source
        self._cues = cues.split()
        self._multiline = multiline
        self._flags = flags

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(self._source, self._flags)

    def could_match(self, lowered: str) -> bool:
        """Whether the text holds a cue. A pattern with no cues could match any."""
        return not self._cues or any(cue in lowered for cue in self._cues)

    def cued_lines(self, lowered: str) -> set[tuple[int, int]]:
        return {line for cue in self._cues for line in _lines_with(cue, lowered)}

    def finditer(self, text: str, lowered: str | None = None) -> Iterator[re.Match[str]]:
        """The matches in order, each within a line that has a cue unless the pattern is `multiline`.

        A text that is not in lower case comes with a copy that is, for the cues.
        """
        lowered = lowered or text
        if self._cues and not self._multiline:
            for start, end in sorted(self.cued_lines(lowered)):
                yield from self.regex.finditer(text, start, end)
        elif self.could_match(lowered):
            yield from self.regex.finditer(text)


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
