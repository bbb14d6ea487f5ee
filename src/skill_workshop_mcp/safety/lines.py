"""The way back from a rewritten text to the lines of the original."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate

LINE_BREAK = re.compile(r"\r\n?|\n")


class View:
    """Text joined from one piece for each line of the original."""

    def __init__(self, pieces: Iterable[str]) -> None:
        pieces = list(pieces)
        self.text = "".join(pieces)
        self._ends = list(accumulate(map(len, pieces)))

    def lines(self, start: int, end: int) -> tuple[int, int]:
        """The first and the last line of a span."""
        return bisect_right(self._ends, start) + 1, bisect_right(self._ends, end - 1) + 1
