"""Patterns over what a person typed, blind to letter case, accents and anything in quotation marks."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache


class Phrase:
    """Any of some lower-case, unaccented patterns.

    Compiling is most of what a short-lived process spends here, so it waits for a text that could match: one that
    holds any of the space-separated fragments in `needs`.
    """

    def __init__(self, *alternatives: str, needs: str = "") -> None:
        self._source = one_of(*alternatives)
        self._needs = needs.split()

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(self._source, re.DOTALL)

    def search(self, text: str, start: int = 0) -> re.Match[str] | None:
        return self._pattern.search(plain(text), start) if self.could_match(text) else None

    def matches(self, text: str) -> Iterator[re.Match[str]]:
        return self._pattern.finditer(plain(text)) if self.could_match(text) else iter(())

    def opens(self, text: str) -> re.Match[str] | None:
        return self._pattern.match(plain(text)) if self.could_match(text) else None

    def covers(self, text: str) -> bool:
        return self.could_match(text) and self._pattern.fullmatch(plain(text)) is not None

    def replace(self, text: str, replacement: str) -> str:
        """`text` with each match replaced, and every other character as it was typed."""
        kept = []
        position = 0
        for match in self.matches(text):
            kept.append(text[position : match.start()])
            position = match.end()
        return replacement.join([*kept, text[position:]])

    def could_match(self, text: str) -> bool:
        return not self._needs or any(map(plain(text).__contains__, self._needs))


def one_of(*alternatives: str) -> str:
    return f"(?:{'|'.join(alternatives)})"


def word(*alternatives: str) -> str:
    """Any of the alternatives as whole words."""
    return rf"\b{one_of(*alternatives)}\b"


_QUOTATION = re.compile(
    one_of(
        r"(?<!`)`++[^`\n]++`+",
        r'(?<![0-9])"[^"]+"',
        r"(?<![a-z0-9])'(?:[^'\n]|(?<=[a-z])'(?=[a-z])){1,300}'(?![a-z0-9])",
        r"„[^„“”]+[“”]|“[^“”]+”|«[^«»]+»|「[^「」]+」|『[^『』]+』",
    )
)
# "İ" is the one letter that lower() lengthens.
_FOLDED = str.maketrans("İ’‘´ÁÉÍÓÚÄÖÜÑáéíóúäöüñ", "i'''aeiouaounaeiouaoun")


@lru_cache(maxsize=64)
def plain(text: str) -> str:
    """`text` folded, with its quotations blanked. It keeps its length, so a position in one holds in the other."""
    folded = text.translate(_FOLDED).lower()
    return _QUOTATION.sub(lambda quote: quote[0][0] + "_" * (len(quote[0]) - 2) + quote[0][-1], folded)
