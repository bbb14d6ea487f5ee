"""Infers from a rule's words what it bears on. That serves delivery alone: no guard is ever inferred."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import filterfalse
from typing import NamedTuple, Self

from skill_workshop_mcp.rules.occasions import LANGUAGES, OCCASIONS, STEPS, SUBJECTS, entries
from skill_workshop_mcp.skills.search import lexicon
from skill_workshop_mcp.text.words import phrases_in, terms

_MAX_TEXT = 1000  # Characters. A long rule says what it is about at its start.
_MIN_LITERAL = 4  # Characters. A shorter one is found inside other words.
_NARROW = 0.08  # An occasion with no greater share of conversations narrows a rule that names it.
_COMMON = 0.3  # Also a share of conversations.

# What something counts for, out of 1.
_ASIDE = 0.4  # After "When deploying, ...", the rest is what to do and not when.
_OTHER_SENSE = 0.5
_BESIDE_OCCASION = 0.62  # A word of a rule whose occasion is known. One of them alone is no match.
_AMBIGUOUS_WORD = 0.6
_CODE_BY_DEFAULT = 0.4  # Most rules that name no known occasion are about a project's own code.

_VAGUE = frozenset(("any command", "code"))  # These say little beside any other occasion.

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
_COMMAND = re.compile(r"(?<!\S)`?--?[a-z]|`[a-z][\w-]* [\w.-]")
# One bare word as the thing to use or to avoid: "use ruff instead of black".
_CHOICE = re.compile(
    r"\b(?:use|using|run|prefer|avoid|instead of|rather than|over|with|(?:not|never)(?= \S+[,.;]| \S+$)) `?([a-z]+)`?"
    r"(?= ?(?:[,;:(]|\.?$|\.\s)| (?:instead|rather|over|not|for|to|in|on|when|before|after|or|and)\b)",
    re.IGNORECASE,
)


class Bearing(NamedTuple):
    occasions: dict[str, float]
    """Those that it names, each with how surely it is about that one."""
    languages: list[str]
    """The programming languages among them."""
    subjects: list[str]
    """The narrow ones among them: "Mock the payment gateway in tests" is not about every test."""
    words: dict[str, float]
    """Its terms, each with how much it says of when the rule applies."""
    literals: list[str]
    """The names of code and files in it, in lower case."""

    @classmethod
    def of(cls, rule: str) -> Self:
        text = _GO.sub("golang", rule[:_MAX_TEXT])
        trigger = " ".join(_TRIGGER.findall(text))
        occasions = _occasions(text, trigger)
        sure = [name for name, weight in occasions.items() if weight == 1]
        languages = [name for name in sure if name in LANGUAGES]
        subjects = [name for name in sure if name in SUBJECTS and SUBJECTS[name].share <= _NARROW]
        # In "Add a screenshot to every pull request", the step says when and the subject only says what.
        subjects = subjects if STEPS.keys().isdisjoint(sure) else []
        words = _words(text, trigger, _BESIDE_OCCASION if occasions.keys() - _VAGUE else 1)
        return cls(occasions, languages, subjects, words, sorted(set(_literals(text))))

    @property
    def clues(self) -> dict[str, float]:
        """Its telling words, if it names no known occasion: only they can then say that it is needed."""
        return {} if self.occasions.keys() - _VAGUE else {word: 1.0 for word, worth in self.words.items() if worth == 1}

    @property
    def occasions_or_code(self) -> dict[str, float]:
        return self.occasions or {"code": _CODE_BY_DEFAULT}


def phrase_of(entry: str) -> str:
    return " ".join(terms(entry))


def _occasions(text: str, trigger: str) -> dict[str, float]:
    named = _named_in(text)
    if _CALL.search(text):
        named["code"] = 1.0
    if _COMMAND.search(text):
        named["any command"] = 1.0
    triggering = _named_in(trigger).keys() - _VAGUE
    is_clear = bool(named.keys() - _VAGUE)
    if is_clear:
        named.pop("any command", None)
    is_run = any(weight == 1 for name, weight in named.items() if name in STEPS)
    for name in named:
        if (triggering and name not in triggering) or (is_run and name == "code"):
            named[name] *= _ASIDE
    return named


def _named_in(text: str) -> dict[str, float]:
    """Tests are run and they are written. Such a word means the first if the text speaks of running anything."""
    senses = [_names()[phrase] for phrase in sorted(phrases_in(terms(text)) & _names().keys())]
    is_run = bool(_COMMAND.search(text)) or any(STEPS.keys() >= set(names) for names in senses)
    found: dict[str, float] = {}
    for names in senses:
        is_both = len({name in STEPS for name in names if name not in LANGUAGES}) > 1
        for name in names:
            weight = _OTHER_SENSE if is_both and (name in STEPS) != is_run else 1.0
            found[name] = max(found.get(name, 0.0), weight)
    return found


@cache
def _names() -> dict[str, list[str]]:
    names = defaultdict(list)
    for name, occasion in OCCASIONS.items():
        for entry in entries(f"{occasion.words}, {occasion.named}"):
            names[phrase_of(entry)].append(name)
    return names


@cache
def _common_signs() -> set[str]:
    """Words such as "test" and "commit" count through their occasions, and must not count twice."""
    return {phrase_of(word) for each in OCCASIONS.values() if each.share >= _COMMON for word in entries(each.words)}


def _words(text: str, trigger: str, usual: float) -> dict[str, float]:
    """The words of its trigger, and a tool that it chooses, count in full. The others count for `usual`."""
    inside = set(terms(trigger))
    if text.startswith(trigger) and lexicon.total_weight(inside) >= lexicon.ONE_WORD:
        usual = _ASIDE
    chosen = set(terms(" ".join(_CHOICE.findall(text))))
    words = {}
    for term in filterfalse(_common_signs().__contains__, terms(text)):
        weight = lexicon.weight(term)
        if term in chosen:
            # Every other prompt has a word such as "make", but no command has it by chance.
            words[term] = 1.0 if weight > lexicon.FILLER else _BESIDE_OCCASION
        elif weight > lexicon.FILLER:
            words[term] = (
                weight * (_AMBIGUOUS_WORD if lexicon.is_ambiguous(term) else 1) * (1 if term in inside else usual)
            )
    return words


def _literals(text: str) -> Iterator[str]:
    spans = [span.strip("*") for span in _CODE_SPAN.findall(text)]
    for literal in (*spans, *_IDENTIFIER.findall(text)):
        if len(literal) >= _MIN_LITERAL or literal.startswith("."):
            yield literal.lower()
