"""Infers from a rule's words what it bears on. That serves delivery alone: no guard is ever inferred."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, Self

from skill_workshop_mcp.rules.occasions import LANGUAGES, OCCASIONS, STEPS, entries
from skill_workshop_mcp.skills.search import lexicon
from skill_workshop_mcp.text.words import phrases_in, terms

_MAX_TEXT = 1000  # Characters. A long rule says what it is about at its start.
_MIN_LITERAL = 4  # Characters. A shorter one is found inside other words.
_NARROW = 0.08  # An occasion with no greater share of conversations narrows a rule that names it.

# What something counts for, out of 1.
_OUTSIDE_TRIGGER = 0.4  # After "When deploying, ...", the rest is what to do and not when.
_AMBIGUOUS_WORD = 0.6
_CODE_BY_DEFAULT = 0.4  # Most rules that name no known occasion are about a project's own code.

_WHEN = (
    "after|before|if|when|whenever|while|(?:each|every|any) time"
    "|jika|kalau|ketika|saat|sebelum|setelah|setiap|antes de|cuando|después de|beim|bevor|nach|vor|wenn"
)
_TRIGGER = re.compile(rf"\b(?:{_WHEN})\b(?:[^,:;.]|[.:]\w)*", re.IGNORECASE)
_GO = re.compile(r"(?<=\w )Go\b|^Go(?= (?:code|files?|tests?|errors?|packages?|functions?)\b)")
_CODE_SPAN = re.compile(r"`([^`\n]+)`")
# A name with a dot, a slash or an underscore in it, or a capital inside it; or an option.
_IDENTIFIER = re.compile(
    r"(?<![\w-])--\w[\w-]+|\.?\w[\w-]*(?:[./_][\w-]+)+/?|\b\w[\w-]*/|(?<!\w)\.\w+|\b[a-z]+[A-Z]\w+"
)
_CALL = re.compile(r"\w\(|[a-z]\.[A-Z]")
# One bare word as the thing to use or to avoid: "use ruff instead of black".
_CHOICE = re.compile(
    r"\b(?:use|using|run|prefer|avoid|instead of|rather than|over|with|(?:not|never)(?= \S+[,.;]| \S+$)) `?([a-z]+)`?"
    r"(?= ?(?:[,;:(]|\.?$|\.\s)| (?:instead|rather|over|not|for|to|in|on|when|before|after|or|and)\b)",
    re.IGNORECASE,
)


class Bearing(NamedTuple):
    occasions: dict[str, float]
    """Those that it names, each with how surely it is about that one."""
    limits: list[str]
    """The narrow ones among them: "Mock the payment gateway in tests" is not about every test."""
    words: dict[str, float]
    """Its terms, each with how much it says of when the rule applies."""
    literals: list[str]
    """The names of code and files in it, in lower case."""

    @classmethod
    def of(cls, rule: str) -> Self:
        text = _GO.sub("golang", rule[:_MAX_TEXT])
        trigger = " ".join(_TRIGGER.findall(text))
        named, triggering = _named_in(text), _named_in(trigger)
        occasions = {name: 1.0 if name in triggering or not triggering else _OUTSIDE_TRIGGER for name in named}
        if _CALL.search(text):
            occasions["code"] = 1.0
        limits = [name for name, weight in occasions.items() if weight == 1 and _is_narrow(name)]
        return cls(occasions, limits, _words(text, trigger), sorted(set(_literals(text))))

    @property
    def occasions_or_code(self) -> dict[str, float]:
        return self.occasions or {"code": _CODE_BY_DEFAULT}


def phrase_of(entry: str) -> str:
    return " ".join(terms(entry))


def _named_in(text: str) -> list[str]:
    names = _names()
    return sorted({name for phrase in phrases_in(terms(text)) for name in names.get(phrase, ())})


@cache
def _names() -> dict[str, list[str]]:
    names = defaultdict(list)
    for name, occasion in OCCASIONS.items():
        for entry in entries(f"{occasion.words}, {occasion.named}"):
            names[phrase_of(entry)].append(name)
    return names


def _is_narrow(name: str) -> bool:
    return name in LANGUAGES or (name not in STEPS and OCCASIONS[name].share <= _NARROW)


def _words(text: str, trigger: str) -> dict[str, float]:
    inside = set(terms(trigger))
    has_steps = text.startswith(trigger) and lexicon.total_weight(inside) >= lexicon.ONE_WORD
    chosen = set(terms(" ".join(_CHOICE.findall(text))))
    words = {}
    for term in terms(text):
        weight = lexicon.weight(term)
        if weight <= lexicon.FILLER:
            continue
        if term in chosen:
            weight = 1.0
        elif lexicon.is_ambiguous(term):
            weight *= _AMBIGUOUS_WORD
        words[term] = weight * (_OUTSIDE_TRIGGER if has_steps and term not in inside else 1)
    return words


def _literals(text: str) -> Iterator[str]:
    spans = [span.strip("*") for span in _CODE_SPAN.findall(text)]
    for literal in (*spans, *_IDENTIFIER.findall(text)):
        if len(literal) >= _MIN_LITERAL or literal.startswith("."):
            yield literal.lower()
