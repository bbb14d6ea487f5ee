"""What a person typed, in a form that patterns can read."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from skill_workshop_mcp.text.folding import fold
from skill_workshop_mcp.text.patterns import either

_QUOTATION = either(
    r"(?<!`)`++[^`\n]++`+",
    r'(?<![0-9])"[^"]+"',
    r"(?<![a-z0-9])'(?:[^'\n]|(?<=[a-z])'(?=[a-z])){1,300}'(?![a-z0-9])",
)


class Words(NamedTuple):
    """Patterns see `plain`, which is as long as `typed`: lower case, no accents, and code and quotations blanked."""

    typed: str
    plain: str

    @classmethod
    def of(cls, typed: str) -> "Words":
        folded = typed.lower() if typed.isascii() else "".join(map(_folded, typed))
        return cls(typed, re.sub(_QUOTATION, _blanked, folded))

    @property
    def is_finished(self) -> bool:
        return bool(self.has(r"[.!?。]\W?$"))

    def has(self, pattern: str) -> re.Match[str] | None:
        return _compiled(pattern).search(self.plain)

    def opens(self, pattern: str) -> re.Match[str] | None:
        return _compiled(pattern).match(self.plain)

    def matches(self, pattern: str) -> Iterator[re.Match[str]]:
        return _compiled(pattern).finditer(self.plain)

    def part(self, start: int, end: int | None = None) -> "Words":
        return Words(self.typed[start:end], self.plain[start:end])

    def after(self, pattern: str) -> "Words":
        """What is left if the words open with `pattern`, and else all of them."""
        opening = self.opens(pattern)
        return self.part(opening.end()) if opening else self

    def until(self, pattern: str) -> "Words":
        """What comes before `pattern`, or else all of the words."""
        match = self.has(pattern)
        return self.part(0, match.start()) if match else self

    def followed_by(self, other: "Words") -> "Words":
        return Words(self.typed + other.typed, self.plain + other.plain)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.DOTALL)


@cache
def _folded(character: str) -> str:
    folded = fold(character).lower()
    return folded if len(folded) == 1 else character


def _blanked(quotation: re.Match[str]) -> str:
    return quotation[0][0] + "_" * (len(quotation[0]) - 2) + quotation[0][-1]
