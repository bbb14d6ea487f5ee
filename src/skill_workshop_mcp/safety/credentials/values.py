"""The value in a place for a secret: where it ends, and whether it is one."""

import re
from typing import Literal, NamedTuple

from skill_workshop_mcp.safety.credentials import looks
from skill_workshop_mcp.safety.credentials.looks import GRAMMAR, Kind
from skill_workshop_mcp.text.patterns import one_of

# What a bare word may be instead of the value: nothing in `NAME=word`, or an expression, or that or a sentence.
Syntax = Literal["data", "code", "prose"]

# A value is judged by this much of it, which keeps one endless word linear.
_JUDGED_LENGTH = 256

_QUOTED = r"""[bfru@]?(\\?["'`]|\"{3}|'{3})(?![\s"'`]|[,;)+] )((?:(?!\1(?!'))''|(?!\1)(?:\\.|[^\\\r\n]))++)\1(?!\w)"""
_BARE = rf"""(?:["'`](?=\w))?([^\s"'`]\S{{0,{_JUDGED_LENGTH}}})"""
_NEXT_FIELD = r"""</|\]\]>|\\n|["'`][,)\]}]|[&;,][A-Za-z][A-Za-z_]{2,24}=|[、。\u3040-\u9fff]"""
_CLOSERS = "\"'`.,;:)]}*\\"
_NEXT_CLAUSE = one_of("and but so for on if in at as with now then when which until because please")
_MORE_WORDS = rf"(?:(?<![,;.)`]) (?!\w+[=:]|{_NEXT_CLAUSE}\b|[#(|/—}}-])\S{{1,40}}){{0,7}}"


class Secret(NamedTuple):
    """A span of a text. One that is not `certain`, such as a plain word, is masked but is no finding."""

    start: int
    end: int
    form: str
    certain: bool


def secret_at(text: str, start: int, kind: Kind, form: str, syntax: Syntax) -> Secret | None:
    """Read the value that starts here."""
    if quoted := re.compile(_QUOTED).match(text, start):
        return secret_in(text, *quoted.span(2), kind, form)
    bare = re.compile(_BARE).match(text, start)
    if not bare:
        return None
    start = bare.start(1)
    word = bare[1] + _rest_of_argument(text, start, bare.end())
    word = re.split(_NEXT_FIELD, word, maxsplit=1)[0]
    value = word if word.rstrip("\"'`").endswith("...") else word.rstrip(_CLOSERS)
    is_in_a_sentence = value in GRAMMAR and text[start - 1 : start] == text[bare.end() : bare.end() + 1] == " "
    if _is_code(word, value, syntax) or (syntax == "data" and is_in_a_sentence):
        return None
    secret = secret_in(text, start, start + len(value), kind, form)
    if secret and len(word) > _JUDGED_LENGTH:
        return secret._replace(end=_end_of(r"\S*", text, secret.end))
    if secret and syntax == "prose" and kind != "hint":
        return _with_its_clause(text, secret, kind)
    return secret


def secret_in(text: str, start: int, end: int, kind: Kind, form: str) -> Secret | None:
    """Judge a value whose end is known."""
    value = text[start : min(end, start + _JUDGED_LENGTH)]
    if not value or looks.is_placeholder(value):
        return None
    if kind == "hint" and not looks.is_unlike_a_word(value):
        return None
    return Secret(start, end, form, looks.is_certain(value, kind))


def _rest_of_argument(text: str, start: int, end: int) -> str:
    """The further words of a value whose quotation began before its name, as in `-e 'NAME=two words'`."""
    opening = re.search(r""" (["'])[\w.@-]+[=:]\Z""", text[max(start - _JUDGED_LENGTH, 0) : start])
    if not opening or opening[1] in text[start:end]:
        return ""
    return text[end : _end_of(rf"[^\r\n{opening[1]}=]{{1,{_JUDGED_LENGTH}}}(?={opening[1]})", text, end)]


def _is_code(word: str, value: str, syntax: Syntax) -> bool:
    if syntax == "data" and not re.search(r"""\([)"']|\[["']|\benv\.|^\([A-Z][a-z]+-[A-Z]""", word):
        return False
    return looks.is_expression(word) or looks.is_expression(value)


def _with_its_clause(text: str, secret: Secret, kind: Kind) -> Secret | None:
    """A password may be several words, and a word may be the start of a sentence about one."""
    clause = text[secret.start : _end_of(_MORE_WORDS, text, secret.end)].rstrip(_CLOSERS)
    first, *rest = clause.lower().rstrip("!?").split() or [""]
    is_sentence = not GRAMMAR.isdisjoint(rest)
    if looks.is_word(first):
        describes = first in GRAMMAR or bool(re.fullmatch(r"[a-z-]+(?:ed|ing|ly|[ai]ble|ive|n't)", first))
        is_passphrase = kind == "password" and len(rest) > 1
        if is_sentence or (describes and not is_passphrase) or (rest and kind == "key"):
            return None
    if is_sentence or kind == "key":
        return secret
    return secret._replace(end=max(secret.end, secret.start + len(clause)))


def _end_of(expression: str, text: str, start: int) -> int:
    match = re.compile(expression).match(text, start)
    return match.end() if match else start
