"""Judges a message sentence by sentence."""

import re
from dataclasses import dataclass

from skill_workshop_mcp.learning.corrections.host_text import typed_text

_CUE = re.compile(
    r"\b(?:next time|from now on|remember to|make sure to|(?=always |never |prefer |when asked)),? ?", re.I
)
_HOW = re.compile(r"^(?=use |don'?t |.* first$)", re.I)


@dataclass(frozen=True)
class Correction:
    """An instruction as a clean imperative, and the words that gave it."""

    rule: str
    evidence: str


def find_corrections(message: str) -> list[Correction]:
    """The lasting instructions in one user message, in order."""
    return _find(_CUE, message)


def find_instructions(message: str) -> list[Correction]:
    """Instructions that say how to work, but not that they last."""
    return [] if has_cue(message) else _find(_HOW, message)


def has_cue(message: str) -> bool:
    """Whether what the person typed holds a correction cue at all."""
    return bool(_CUE.search(typed_text(message)))


def _find(cue: re.Pattern[str], message: str) -> list[Correction]:
    found = []
    for sentence in re.split(r"[.!?](?:\s+|$)|\n", typed_text(message)):
        if (match := cue.search(sentence)) and (rule := sentence[match.end() :]):
            found.append(Correction(f"{rule[0].upper()}{rule[1:]}.", sentence[:160]))
    return found
