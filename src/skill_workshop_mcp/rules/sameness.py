"""Tells whether two rules are the same rule in other words.

Taking two rules for one silently loses the second, so no share of common words is enough: both must have the same
terms in the same roles. What may differ is grammar, emphasis, a reason given, common synonyms and word order.
"""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from skill_workshop_mcp.text.words import terms

_Terms = tuple[str, ...]

# Each of these words gives a role to the terms after it.
_ROLES = {
    "avoid": (
        r"never|not|no|don'?t|mustn'?t|shouldn'?t|can'?t|cannot|avoid"
        r"|stop(?= \w+ing)|refrain from|instead of|rather than"
        "|nunca|jam[aá]s|evita|en (?:vez|lugar) de|nicht|nie|niemals|keine?[nmr]?|(?:an)?statt|jangan|tidak|bukan"
    ),
    "without": "without|sin|ohne|tanpa",
    "before": "before|prior to|ahead of|antes de|bevor|vor|sebelum",
    "after": "after|once(?= (?:you|the|an?) )|despu[eé]s de|nachdem|nach|setelah|sesudah",
    "then": "then|followed by|luego|dann|danach|lalu|kemudian",
    "unless": "unless|except",
    "do": "always|but|siempre|immer|selalu",
}
_MARKS = {
    "skip": r"^ *(?:[-*]|\d+[.)]) |\b(?:(?:do not|don'?t|never) forget|(?:make|be) sure)\b",
    "code": r"`[^`\n]+`",
    "literal": r"(?<![\w-])--?[a-z][\w-]*|\d+(?:\.\d+)*|[<>=!]=|[<>]|ない|ません|ずに|なく|[るす]な(?=。|$)",
    **{role: rf"\b(?:{words})\b" for role, words in _ROLES.items()},
    "source": r"\bfrom\b",
    "target": r"\b(?:to|into|onto|on|for|with|than)\b",
    "comma": r",(?! (?:use|run|prefer)\b)",
    "stop": r"[,;:.!](?:\s|$)|\n",
}
_MARK = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _MARKS.items()), re.IGNORECASE | re.MULTILINE)
# What a choice turns down goes without saying: the "not npm" of "use pnpm, not npm".
_ALTERNATIVE = (
    r"(?i)(\b(?:use|prefer) [^,;\n]{1,80}?)(?:, not|, never|,? instead of|,? rather than| over) \S+$"
    r"|^(?:never use|do not use|don'?t use|stop using) \S+, (?=use )"
)
_REST_OF_LIST = re.compile(r"[^.;\n]{0,200}?\b(?:and|or|nor|always|but|ever)\b", re.IGNORECASE)

# Emphasis, reasons and scope that goes without saying.
_PADDING = (
    r"\b(?:because|so that)\b[^.;\n]*|,? (?:no exceptions|please)\b",
    r"(?<=\bno) more\b|\b(?:every|each|any|next) time\b|\bat all times\b",
    r"^(?:(?:like|as) i (?:said|told you)|again|once more|for the \w+ time|reminder)[,:]",
    r"\b(?:from now on|going forward|in (?:the )?future|in (?:this|our) (?:repo\w*|project|codebase))\b",
    r"\b(?:only(?= then)|(?<=main )branch|(?<=master )branch)\b",
    r"\b(?:(?:your|any|(?<=ing )the) (?:changes|work)|(?:your|(?<=lint )the|(?<=format )the) code)\b",
    r"(?<=changelog)\.md|(?<=print) statements|(?<=\.log) (?:statements|calls)",
    r"必ず|常に|ください|总是|始终|务必|必须|一定要|都要|每次|请|之(?=[前后])|(?<=前)先|เสมอ|ทุกครั้ง|^ให้",
)
_NEVER = r"(?:never|do not|don'?t)"
_NEEDS = r"(?:needs?|requires?|(?:should|must) have)"
_SOME_WORDS = r"((?:(?!\. )[^,;\n]){1,80}?)"
# Each turns one way of building a sentence into the one that the roles know.
_REPHRASINGS = {
    r"\bmak(?:e|ing) (?:any )?changes\b": "edit",
    "|".join(_PADDING): "",
    # In a text, to add a thing and to use it are one.
    rf"^(?:{_NEVER}|stop) (?:add|put|includ)\w*(?= .{{1,60}} (?:to|in) (?:commit|pr|pull|answer|repl|log))": "never",
    r"\b((?:prefer|favou?r|choose)\b[^;\n]{1,80}?) over\b": r"\1 instead of",
    rf"^use {_SOME_WORDS} to (run .{{1,80}}?)\.?$": r"\2 with \1",
    r"^(prefer \S+) to(?= \S+$)": r"\1 instead of",
    rf"^{_SOME_WORDS} (?:should|must)(?: never| not|n't) ": r"never \1 ",
    rf"^{_SOME_WORDS}(?<!you)(?<!we)(?<!n't)(?<!not)(?<!no) {_NEEDS} (?!to\b)": r"for \1 add ",
    rf"\b((?:before|after|{_NEVER}) (?:you )?\w+) {_SOME_WORDS}((?:,| without) \w+) (?:it|them)\b": r"\1\3 \2",
    r"^keep(?= .{1,80} (?:under|below|short|brief|concise|small|updated)\b)": "",
    rf"^(?:keep|leave) {_SOME_WORDS} out of\b": r"never \1 in",
    rf"^leave {_SOME_WORDS} (?:alone|untouched)\b": r"never edit \1",
    r"\b(?:verify|check|confirm)(?= that | the \w+ (?:is|are)\b)": "make sure",
    r"(?<=tests) pass(?= before\b)": "",
    r"\b(?:first,? )?and (\w[^,;\n]{0,80}) afterwards?\b": r"then \1",
    rf"^({_NEVER} [^.;\n]{{1,80}}?) until\b": r"\1 without",
    r"^([^.;\n]{1,80}?) (?:is|are) (?:not allowed|forbidden|banned)\b": r"never \1",
    r"^((?!if|when|once|unless|before|after|for |in |on )[^,]+), (?:they|it|that)(?:'s|'re| is| are)\b[^.;\n]*": r"\1",
    "する(?=[前後])": "の",
}

_SYNONYMS = {
    "pr": "pull requests?",
    "db": "databases?",
    "repo": "repositor(?:y|ies)",
    "docs": "documentation",
    "deps": "dependenc(?:y|ies)",
    "config": "configuration",
    "env": "environment",
    "prod": "production",
    "folder": "director(?:y|ies)",
    "test": "test suite",
    "lint": "linters?",
    "format": "formatters?",
    "backup": "back(?:ing)? up",
    "lockfile": "lock files?",
    "ask": "(?:check|confirm)(?:ing)? with(?= me)|(?:(?:get|ask for) my|ask for|my) (?:approval|permission|ok)",
    "check": "verify|double-check|confirm(?= that)|look at",
    "bugfix": "bug ?fix(?:es)?|fix(?:ing)? (?:an?y? )?bugs?",
    "hardcode": "hard[- ]cod(?:e|ed|ing)",
    "temp": "temporary",
    "done": "finished",
    "tell": "let me know|notify|inform",
    "show": "let me see",
    "answer": "repl(?:y|ies|ying)|respond(?:ing)?|responses?",
    "short": "brief|concise|terse",
    "signup": "sign up",
    "use": r"stick (?:to|with)|adhere to|follow(?! \w*links| redirects)|go with"
    r"|writ(?:e|ten)(?= in | (?:\w+ )?(?:messages|comments) in )"
    "|usa|usar|utiliza|gunakan|pakai|pake|verwende|benutze|nutze",
    "delete": "remov(?:e|ing)|clean(?:ing)? up(?= temp)|get rid of",
    "edit": "modify(?:ing)?|chang(?:es?|ing)|touch(?:ing)?",
    "adding": "put(?:ting)?|(?:includ|creat|writ)(?:e|ing)(?! to )|insert(?:ing)?"
    r"|(?:open(?:ing)?|raise|make)(?= (?:an? )?(?:draft |new )?(?:prs?\b|pull|issue|branch))",
    "directly": "straight",
    "manually": "by hand",
    "2": "two",
    "3": "three",
    "4": "four",
    "5": "five",
    "10": "ten",
}
_SYNONYM = re.compile(rf"\b(?:{'|'.join(f'({words})' for words in _SYNONYMS.values())})\b", re.IGNORECASE)
# These say nothing that the rest of a rule does not.
_LIGHT = frozenset(
    terms("run execute prefer favor favour choose remember ensure need kindly directly take perform actually")
)
# A search ignores these, but they can turn a rule round.
_DECISIVE = re.compile("above|below|few|many|more|most|my|off|once|only|or|other|out|over|own|same|some|under|until")


def same_rule(a: str, b: str) -> bool:
    """Whether both tell the agent to do, or not do, the same thing on the same occasion."""
    one, other = _meaning(a), _meaning(b)
    if one.terms != other.terms:
        return False
    if not (one.avoided and other.avoided):
        one, other = (_meaning(re.sub(_ALTERNATIVE, r"\1", text)) for text in (a, b))
    if len(one.parts) != len(other.parts):
        return False
    if not one.terms:
        return a.casefold().split() == b.casefold().split()
    # "Convert PNG to WebP" against "Convert WebP to PNG".
    if one.targets - other.targets and other.targets - one.targets:
        return False
    # "Copy from staging" against "Copy to staging".
    if (one.sources & other.targets) - one.targets or (other.sources & one.targets) - other.targets:
        return False
    # The steps of a list keep their order.
    if "\n" in a.strip() or "\n" in b.strip():
        return one.parts == other.parts
    return all(map(_same_but_for_a_move, one.parts, other.parts))


def rule_terms(text: str) -> frozenset[str]:
    """A key to look a rule up by: rules that are the same have equal terms."""
    return _meaning(text).terms


@dataclass(frozen=True)
class _Meaning:
    parts: tuple[_Terms, ...]  # what to avoid, to do without and to except, then what to do, stage by stage
    sources: frozenset[str]  # the terms that follow "from"
    targets: frozenset[str]  # and those that follow another preposition
    terms: frozenset[str]

    @property
    def avoided(self) -> _Terms:
        return self.parts[0]


@lru_cache(maxsize=4096)
def _meaning(text: str) -> _Meaning:
    roles, objects = _roles(_normalised(text))
    # "Never push without testing" is "test before pushing".
    if roles["avoid"] and roles["without"] and not roles["do"]:
        roles["before"] += roles.pop("avoid")
        roles["do"] = roles.pop("without")
    stages = [stage for stage in (roles["after"], roles["do"], roles["then"], roles["before"]) if stage]
    if len(stages) > 1:
        stages = [[term for term in stage if term != "first"] for stage in stages]
    # With nothing to do, "before" and "after" would give the same single stage.
    if not roles["do"]:
        stages = [roles["after"], roles["then"], roles["before"]]
    parts = tuple(tuple(dict.fromkeys(part)) for part in (roles["avoid"], roles["without"], roles["unless"], *stages))
    sources, targets = frozenset(objects["source"]), frozenset(objects["target"])
    return _Meaning(parts, sources, targets, frozenset(chain.from_iterable(parts[1:] if roles["do"] else parts)))


def _normalised(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).replace("’", "'")
    for pattern, replacement in _REPHRASINGS.items():
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    return _SYNONYM.sub(lambda match: list(_SYNONYMS)[(match.lastindex or 1) - 1], text)


def _roles(text: str) -> tuple[defaultdict[str, list[str]], defaultdict[str, list[str]]]:
    """The terms under each role, and the first term after each kind of mark."""
    roles: defaultdict[str, list[str]] = defaultdict(list)
    objects: defaultdict[str, list[str]] = defaultdict(list)
    role, previous, position = "do", "", 0
    for mark in [*_MARK.finditer(text), None]:
        found = _content(text[position : mark.start() if mark else None])
        kind = (mark.lastgroup if mark else None) or "stop"
        if mark:
            found += _verbatim(mark[0]) if kind in ("code", "literal") else []
            position = mark.end()
        objects[previous] += found[:1]
        roles[role] += found
        # A negation that ends its clause, as German's does, still counts.
        if role == "avoid" and kind == "stop" and not roles[role]:
            roles[role].append("not")
        # "Don't commit, push" may continue the prohibition or end it, so it equals neither reading.
        if role == "avoid" and kind == "comma" and not _REST_OF_LIST.match(text, position):
            roles[role].append(",")
        role, previous = _next_role(role, kind), kind
    return roles, objects


def _next_role(role: str, mark: str) -> str:
    # In "never use npm, yarn or bun" the comma continues the list.
    if role == "avoid" and mark == "comma":
        return role
    if mark in ("comma", "stop"):
        return "do"
    return mark if mark in _ROLES else role


def _content(text: str) -> list[str]:
    found = ([word] if _DECISIVE.fullmatch(word) else terms(word) for word in text.casefold().split())
    return [term for term in chain.from_iterable(found) if term not in _LIGHT]


def _verbatim(code: str) -> list[str]:
    """The terms of a piece of code, in which `-A`, `.` and `any` matter."""
    found = ((word[0].isalpha() and terms(word)) or [word] for word in code.strip("`").split())
    return [term for term in chain.from_iterable(found) if term not in _LIGHT]


def _same_but_for_a_move(one: _Terms, other: _Terms) -> bool:
    """Whether moving one phrase makes them equal. Swapping two, as in "tabs for Go, spaces for C", takes two moves."""
    if len(one) != len(other):
        return False
    differing = [index for index, (mine, theirs) in enumerate(zip(one, other, strict=True)) if mine != theirs]
    if not differing:
        return True
    mine, theirs = one[differing[0] : differing[-1] + 1], other[differing[0] : differing[-1] + 1]
    cut = mine.index(theirs[0]) if theirs[0] in mine else 0
    return mine[cut:] + mine[:cut] == theirs
