"""Splits prose into sentences."""

import re
from collections.abc import Iterator

# These stay uncompiled until a text is split: the hook imports this module on every prompt.
# A quotation is bounded, so that a stray mark neither swallows a paragraph nor makes the search quadratic.
_KEPT_WHOLE = (
    r"(?<!`)(?P<ticks>`{1,3})(?!`)[^\n]{1,500}?(?<!`)(?P=ticks)(?!`)"
    r'|(?:(?<!\w)"[^"\n]{1,300}"|“[^“”\n]{1,300}”)(?P<quoted_stop>(?<=[.!?].)(?=\s+[^a-z\s]))?'
    r"|\u300c[^\u300c\u300d\n]{1,300}\u300d"
)
_END = r"(?P<stop>[.!?]++)[\"”'\u2019)*_]*+(?=\s|$)|(?P<wide>[\u3002\uff01\uff1f]++[”\uff09]*|\n)"
_ABBREVIATION = r"(?i)(?:\b(?:[^\W\d]\.)+[^\W\d]|\b(?:vs|cf|approx|incl|esp|resp|mrs?|dr|bzw|ggf|ej|mis)|\bz|\bz\. b)$"
_ENDS_A_LIST = ("etc", "usw", "dll", "dst")
_LONGEST_ABBREVIATION = 12


def split_sentences(text: str) -> list[str]:
    """The sentences of `text`, each with its closing punctuation. A line break ends one too."""
    return [text[start:end] for start, end in sentence_spans(text)]


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where each sentence starts and ends, less the white space around it."""
    start = 0
    for end in (*_ends(text), len(text)):
        piece = text[start:end]
        if piece.strip():
            yield end - len(piece.lstrip()), start + len(piece.rstrip())
        start = end


def _ends(text: str) -> Iterator[int]:
    step = 0
    for mark in re.finditer(f"{_KEPT_WHOLE}|{_END}", text):
        if mark["stop"] == "." and (number := _list_number(text, mark.start(), step)):
            step = number
        elif mark["wide"] or mark["quoted_stop"] is not None or (mark["stop"] and _ends_sentence(text, mark)):
            yield mark.end()


def _list_number(text: str, dot: int, last: int) -> int:
    """The number before a dot, if it opens a line or a list, or goes on with one: "Do this: 1. lint 2. test"."""
    before = text[max(dot - _LONGEST_ABBREVIATION, 0) : dot]
    number = re.search(rf"(?:(?:^|\n) *|: (?=1$)| (?={last + 1}$)(?!1$))(\d{{1,2}})$", before)
    return int(number[1]) if number else 0


def _ends_sentence(text: str, mark: re.Match[str]) -> bool:
    before = text[max(mark.start() - _LONGEST_ABBREVIATION, 0) : mark.start()]
    capital_follows = text[mark.end() : mark.end() + 3].lstrip()[:1].isupper()
    if not mark["stop"].startswith("."):
        return not before.endswith(" ") or capital_follows
    # "go test ./...", "git add ." and "and so on..." go on, unless a capital starts something new.
    if len(mark["stop"]) > 1 or before.endswith((" ", "/", *_ENDS_A_LIST)):
        return capital_follows
    return not re.search(_ABBREVIATION, before)
