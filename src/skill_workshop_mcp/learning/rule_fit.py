"""Measures how well one rule matches a prompt. The part that says when it applies is the part that a prompt holds."""

import math
import re

from skill_workshop_mcp.skills.search import lexicon
from skill_workshop_mcp.skills.search.query import Query
from skill_workshop_mcp.skills.words import terms

_WHEN = (
    "after|before|if|when|whenever|while|(?:each|every|any) time"
    "|jika|kalau|ketika|saat|sebelum|setelah|setiap|antes de|cuando|después de|beim|bevor|nach|vor|wenn"
)
_TRIGGER = re.compile(rf"\b(?:{_WHEN})\b(?:[^,:;.]|\.\w)*", re.IGNORECASE)
_PLACE = re.compile(r"\b(?:for|in|on|with)\b.*", re.IGNORECASE | re.DOTALL)

# What a shared word counts for.
_IN_OCCASION = 1.25
_OUTSIDE_OCCASION = 0.75
_AMONG_STEPS = 0.55  # After "When deploying, ...", one word of the steps is not enough.


def rule_fit(rule: str, sentences: list[Query]) -> float:
    """Return how well a rule matches the sentence that it matches best; 0 unless they share a telling word."""
    whole = terms(rule)
    trigger = _TRIGGER.search(rule)
    occasion = terms(clause[0]) if (clause := trigger or _PLACE.search(rule)) else []
    opens_with_trigger = trigger and trigger.start() == 0 and lexicon.total_weight(occasion) >= lexicon.ONE_WORD
    outside = _AMONG_STEPS if opens_with_trigger else _OUTSIDE_OCCASION if occasion else 1.0
    best = 0.0
    for sentence in sentences:
        inside = sentence.overlap(occasion)
        shared = _IN_OCCASION * inside + outside * (sentence.overlap(whole) - inside)
        if shared >= lexicon.ONE_WORD:
            # A rule whose trigger is met applies, however many steps it has.
            scope = occasion if trigger and inside >= lexicon.ONE_WORD else whole
            # Each further shared word makes chance a much worse explanation, hence the power.
            best = max(best, shared**1.5 / math.sqrt(sentence.weight * lexicon.total_weight(scope)))
    return best
