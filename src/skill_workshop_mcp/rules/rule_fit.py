"""Measures how well one rule matches a prompt. The part that says when it applies is the part that a prompt holds."""

import math
import re
from itertools import pairwise

from skill_workshop_mcp.skills.search import lexicon
from skill_workshop_mcp.skills.search.query import Query
from skill_workshop_mcp.text.words import phrases_in, terms

_WHEN = (
    "after|before|if|when|whenever|while|(?:each|every|any) time"
    "|jika|kalau|ketika|saat|sebelum|setelah|setiap|antes de|cuando|después de|beim|bevor|nach|vor|wenn"
)
_TRIGGER = re.compile(rf"\b(?:{_WHEN})\b(?:[^,:;.]|\.\w)*", re.IGNORECASE)
_PLACE = re.compile(r"\b(?:for|in|on|with)\b.*", re.IGNORECASE | re.DOTALL)
# "If a test is flaky" waits for something to happen, where "when testing" names the work itself.
_EVENT = re.compile(r"(?:if|when|whenever) (?:an?|the|any) (?!user\b)", re.IGNORECASE)
# One bare word as the thing to use or to avoid: "use ruff instead of black".
_CHOICE = re.compile(
    r"\b(?:use|using|run|prefer|avoid|instead of|rather than|over|with|(?:not|never)(?= \S+[,.;]| \S+$)) `?([a-z]+)`?"
    r"(?= ?(?:[,;:(]|\.?$|\.\s)| (?:instead|rather|over|not|for|to|in|on|when|before|after|or|and)\b)",
    re.IGNORECASE,
)
_TOOL = re.compile(r"(?:\b(?:run|use|using|with|via|install) |`)(\w+)", re.IGNORECASE)

# What a shared word counts for.
_IN_OCCASION = 1.25
_OUTSIDE_OCCASION = 0.75
_AMONG_STEPS = 0.55  # After "When deploying, ...", one word of the steps is not enough.
_AMBIGUOUS = 0.6  # Nor is one word that has several senses.

_IMPLIED = 0.9  # The weight of "dependency" in a prompt that says "install".
_MOST = 0.6  # A narrow occasion counts only if the prompt shares this much of its weight with the rule.


class Ask:
    """One sentence of a prompt, with the tools that it names and the kinds of work that it asks for."""

    def __init__(self, sentence: str) -> None:
        self.query = Query.parse(sentence)
        self.tools = _captured(_TOOL, sentence)
        self.work = lexicon.work_asked_by({word.phrase for word in self.query.words})

    def lookups(self) -> set[str]:
        """Return the phrases of which a rule that matches has at least one."""
        return {*self.query.telling_spellings(), *self.tools, *self.work}


def rule_fit(rule: str, sentences: list[Ask]) -> float:
    """Return how well a rule matches the sentence that it matches best; 0 unless they share a telling word."""
    return max(map(_Rule(rule).fit, sentences), default=0.0)


class _Rule:
    def __init__(self, text: str) -> None:
        trigger = _TRIGGER.search(text)
        clause = match[0] if (match := trigger or _PLACE.search(text)) else ""
        whole, occasion = terms(text), terms(clause)
        self._phrases, self._weight = phrases_in(whole), lexicon.total_weight(whole)
        self._occasion, self._occasion_weight = phrases_in(occasion), lexicon.total_weight(occasion)
        self._choices = _captured(_CHOICE, text)
        self._has_trigger = bool(trigger)
        self._has_steps = bool(trigger and trigger.start() == 0) and self._occasion_weight >= lexicon.ONE_WORD
        # These say too little alone.
        self._partial = self._occasion if _EVENT.match(clause) else _narrowed_nouns(clause)

    def fit(self, ask: Ask) -> float:
        # Every other prompt has a word such as "make", so that one must stand where a tool would.
        chosen = {term for term in self._choices if term in ask.tools or lexicon.weight(term) > lexicon.FILLER}
        shared = self._shared(ask, chosen)
        if sum(shared.values()) < _MOST * self._occasion_weight:
            shared = {phrase: weight for phrase, weight in shared.items() if phrase not in self._partial}
        inside = sum(weight for phrase, weight in shared.items() if phrase in self._occasion)
        total = sum(weight * self._worth(phrase, chosen | ask.work) for phrase, weight in shared.items())
        if total < lexicon.ONE_WORD:
            return 0.0
        # A rule whose trigger is met applies, however many steps it has.
        scope = self._occasion_weight if self._has_trigger and inside >= lexicon.ONE_WORD else self._weight
        # Each further shared word makes chance a much worse explanation, hence the power.
        return math.pow(total, 1.5) / math.sqrt(ask.query.weight * scope)

    def _shared(self, ask: Ask, chosen: set[str]) -> dict[str, float]:
        """Return the rule's phrases that the sentence holds or implies, each with its weight."""
        shared = dict.fromkeys(ask.work & self._phrases, _IMPLIED)
        for concept in ask.query.concepts:
            if held := sorted(self._phrases.intersection(concept.spellings)):
                phrase = max(held, key=concept.spellings.__getitem__)
                weight = 1.0 if concept.phrase in chosen else concept.weight
                shared[phrase] = max(shared.get(phrase, 0.0), weight * concept.spellings[phrase])
        return shared

    def _worth(self, phrase: str, subjects: set[str]) -> float:
        if self._has_trigger and phrase in self._occasion:
            return _IN_OCCASION
        if self._has_steps:
            return _AMONG_STEPS
        if phrase in subjects:
            return _IN_OCCASION
        if lexicon.is_ambiguous(phrase):
            return _AMBIGUOUS
        if not self._occasion:
            return 1.0
        return _IN_OCCASION if phrase in self._occasion else _OUTSIDE_OCCASION


def _captured(pattern: re.Pattern[str], text: str) -> set[str]:
    return set(terms(" ".join(pattern.findall(text))))


def _narrowed_nouns(clause: str) -> set[str]:
    """Return "test" for "screenshot tests", but not for "unit tests" or "new tests", which nearly all are."""
    pairs = ((kind[-1], noun[0]) for kind, noun in pairwise(map(terms, clause.split())) if kind and noun)
    return {
        noun
        for kind, noun in pairs
        if lexicon.is_broad(noun) and lexicon.weight(kind) == 1 and not lexicon.is_ambiguous(kind)
    }
