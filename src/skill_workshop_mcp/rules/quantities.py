"""Finds the numbers in a rule that count or limit something. A port, a version or an id only names something."""

import re
from collections.abc import Iterator

_IN_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_TIME = r"ms|s|m|h|(?:millisecond|second|sec|minute|min|hour|day|week|month)s?"
_SIZE = r"[kmg]i?b|bytes?"
_UNIT = rf"{_TIME}|{_SIZE}|%|percent|px|(?:character|char|column|line|word|sentence|space|time|level)s?"
_NUMBER = re.compile(
    rf"(?<!\S)(?P<number>\d+(?:[.,]\d+)?|{'|'.join(_IN_WORDS)})"
    rf"(?:[ -]?(?P<unit>{_UNIT})| (?P<noun>[^\W\d]+))?(?!\S)"
)
_BOUND = re.compile(
    r"\b(?:at most|at least|up to|under|over|below|above|within|every|than|exceeds?|max|min|(?:max|min)imum(?: of)?) $"
)
_MEASURE = re.compile(
    r"\b(?:limit|cap|timeout|length|width|size|depth|count|coverage|complexity|threshold|retries)\b"
    r"(?:.* (?:to|at|of|is|be|under|below|above|most|least|[:=]))? $"
)
_COUNTS = re.compile(r"(?:^\S+|\b(?:with|to|of|by|for|after|last|latest|exactly|only|needs?|requires?)) $")
_BANS = re.compile(r"\b(?:never|not|don't|avoid)\b")  # Two bans of exact numbers can both hold.
_NAMES = re.compile(r"\b(?:ports?|versions?|ids?|status|codes?(?! coverage| lines))\b(?: \S+){0,3} $")
_LARGEST_COUNT = 99  # "Return 404 errors" counts nothing.


def quantities(words: str) -> Iterator[tuple[str, tuple[str, str]]]:
    """For each quantity in a rule's words, yield the words with a gap in its place, and the number with its unit."""
    for found in _NUMBER.finditer(words):
        before, unit, noun = words[: found.start()], found["unit"] or "", found["noun"] or ""
        number = str(_IN_WORDS.index(found["number"])) if found["number"] in _IN_WORDS else found["number"]
        is_small = number.isdecimal() and int(number) <= _LARGEST_COUNT
        is_count = is_small and (noun.endswith("s") or (noun and number == "1")) and _COUNTS.search(before)
        is_limit = _MEASURE.search(before) or ((unit or noun) and _BOUND.search(before))
        if (is_limit or ((unit or is_count) and not _BANS.search(before))) and not _NAMES.search(before):
            yield f"{before}#{_kind(unit or noun)}{words[found.end() :]}", (number, unit[:1])


def _kind(unit: str) -> str:
    """Seconds can be changed for minutes, but not for lines."""
    if re.fullmatch(_TIME, unit):
        return "time span"
    return "data size" if re.fullmatch(_SIZE, unit) else re.sub(r"ies$", "y", unit).removesuffix("s")
