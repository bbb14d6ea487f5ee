"""The value in a place for a secret: where it ends, and whether it is one.

Expressions stay strings, which `re` compiles on first use, since most texts hold nothing like a credential.
"""

import re
from itertools import pairwise
from typing import Literal, NamedTuple

from skill_workshop_mcp.text.patterns import either, one_of

# A "hint" is a name or place that often holds something else, so its value must also look like a secret.
Kind = Literal["password", "key", "hint"]
# What a bare word may be instead of the value: nothing in `NAME=word`, or an expression, or that or a sentence.
Syntax = Literal["data", "code", "prose"]

# A value is judged by this much of it, which keeps one endless word linear.
_JUDGED_LENGTH = 256
# Shorter values than these are masked but not reported: documentation is full of short made-up ones.
_MIN_PASSWORD_LENGTH = 6
_MIN_KEY_LENGTH = 8
_MIN_RANDOM_LENGTH = 16
# A random string of the shortest length has more; filler such as 0000 or abab has fewer.
MIN_DISTINCT_CHARACTERS = 7

_QUOTED = r"""[bfru@]?(\\?["'`]|\"{3}|'{3})(?![\s"'`]|[,;)+] )((?:''|(?!\1)(?:\\.|[^\\\r\n]))++)\1(?!\w)"""
_BARE = rf"""(?:["'`](?=\w))?([^\s"'`]\S{{0,{_JUDGED_LENGTH}}})"""
_NEXT_FIELD = r"""</|\]\]>|\\n|["'`][,)\]}]|[&;,][A-Za-z][A-Za-z_]{2,24}=|[、。\u3040-\u9fff]"""
_CLOSERS = "\"'`.,;:)]}*\\"
_MORE_WORDS = r"(?:(?<![,;.)`]) (?!\w+[=:]|(?:and|but|so|for|on|if|in|now|then)\b|[#(|/—-])\S{1,40}){0,7}"

_REFERENCE = either(
    r"\$\{|\$\([a-z<.]|\{\{|^\}\}|[#%]\{|\{[a-z_.]+[}\[(]",
    r"\{[a-z_.]{3,}$|<\+?[a-z][a-z ._-]*[>(]",
    r"^[$@:](?:env:)?(?:[a-z_]+\d?|\d)(?:$|[.:/\[-])",
    r"^%(?:\w+%|s|\(\w+\)s)$|^[<\[{][a-z _.-]+(?:$|[>\]}])",
    r"^\w+://|^arn:|^(?:~|\.\.?)/|^(?:/[a-z_.-]+){2}|^![a-z]+$|^[\w.-]+(?:/[\w.-]+)+\.[a-z]{2,4}$",
)
_PLACEHOLDER = r"(?<![a-z])your|redacted|placeholder|xxxx|\*\*\*|\.\.\.|[_-]here$|-[z9]\][{+]|^[x*•#_=<>|?/{\[(&-]+$"
_VARIABLE = r"[A-Z]+\d?(?:_[A-Z]+\d{0,2})+|(?:\w+=)?\$(?:[A-Z_][A-Z\d_]*|\d[A-Z]+_[A-Z_]+|[a-z]+\d+)|\^[A-Z]+\^.*"
_CALLEE = r"[A-Za-z_](?:[A-Za-z]+(?:\d\d[A-Z][a-z]+)?|[A-Za-z\d]*[._:][\w.:?>-]*)!?"
_EXPRESSION = either(
    rf"[!&*@]*{_CALLEE}[(\[<](?!.*[)\]][A-Za-z\d]|\d[A-Za-z]).*",  # a call
    r"[!&*]*[A-Za-z_]+(?:(?:[?!]?\.|->|::)[A-Za-z_]+\d{0,2})+!?",  # an attribute or a file
    r"(?:[A-Za-z]*_|[a-z][A-Za-z]*(?=[A-Z]))[A-Za-z_]*(?i:password|pass|token|key|secret)",  # a variable
    r"""[{\[(](?:["'`{\[($].*|[A-Za-z_-]+(?:[,.:)].*)?)|\d{1,3}""",  # a group, or a count
    r"!+\(.*|!![A-Za-z]+|&[A-Z][A-Za-z]+|[a-z]+(?:\|[a-z]+)+",  # a test, or a type
)
# Words that say something about a secret, where a word of its own could stand.
_KEYWORDS = frozenset(
    """str string int bool boolean bytes uint8array any text true false 0 1 yes no none null nil undefined
    required optional password pass token key secret bearer basic""".split()  # noqa: SIM905
)
_GRAMMAR = frozenset(
    """a an the not there here it its that this these those is are was be been has have must should can will may of to
    from with in on at by for as or and if when what which where how we you i my our their me all only also just
    still too very now never always use used via per see set sent kept read write new await get wrong right correct
    incorrect valid invalid empty blank weak strong safe fine ok good bad unknown hidden different same long short
    gone stale old present absent ready public private secure""".split()  # noqa: SIM905
)
_NO_PASSWORD = either(
    r"""[\s"'`\[\]{}<>|\\]|\*\*""",  # code or Markdown
    r"@[\w-]+\.\w|@v?\d+$|^@[a-z-]+/|%[\da-fA-F]{2}.*%|[?&]\w+=|://",  # an address or a package
    r"^#[\da-fA-F]+$",  # a colour
)
_DATED = r"(?:[A-Za-z]+[-_])*[\d_.T-]+(?:[-_][A-Za-z]+)*"
_SAMPLE = "example|sample|dummy|change.?(?:me|it|this)|replace|insert"
# Encoded: the subjects of two web tokens that tutorials copy, and `user:pass` in its two spellings.
_SPECIMEN = "eyJzdWIiOiIxMjM0NTY3ODkw|eyJpc3MiOiJzdXBhYmFzZS1kZW1v|dXNlcjpwYXNz|dXNlcm5hbWU6"
_COUNTING = "abc123|123456|abcdef|xyz789"
_STOCK_WORD = one_of(
    "p[a@][s$]{2}(?:w[o0]rd)? pwd? s[e3]cr[e3]t token key test demo admin root user dev foo hunter secure"
)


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
    word = bare[1] + (_rest_of_argument(text, start, bare.end()) if syntax == "data" else "")
    word = re.split(_NEXT_FIELD, word, maxsplit=1)[0]
    value = word if word.rstrip("\"'`").endswith("...") else word.rstrip(_CLOSERS)
    if _is_code(word, value, syntax):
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
    if not value or value.lower() in _KEYWORDS or is_placeholder(value):
        return None
    if kind == "hint" and not _is_unlike_a_word(value):
        return None
    return Secret(start, end, form, _is_certain(value, kind))


def is_placeholder(value: str) -> bool:
    """Whether it stands for a value that is elsewhere, or is left for the reader to fill in."""
    return bool(re.search(either(_REFERENCE, _PLACEHOLDER), value.lower()) or re.fullmatch(_VARIABLE, value))


def is_sample(value: str) -> bool:
    return bool(re.search(_SAMPLE, value.lower()) or re.search(_SPECIMEN, value))


def counts_upwards(value: str) -> bool:
    return bool(re.search(_COUNTING, value.lower()))


def looks_random(value: str) -> bool:
    if len(value) < _MIN_RANDOM_LENGTH or len(set(value)) < MIN_DISTINCT_CHARACTERS or " " in value:
        return False
    return not is_name(value)


def is_name(value: str) -> bool:
    """Whether it is made of words, as `learn-pipeline-v2` and `refreshTokenValue` are."""
    case_changes = sum(one.islower() and other.isupper() for one, other in pairwise(value))
    unbroken_capitals = value.isupper() and value.isalpha() and len(value) >= _MIN_RANDOM_LENGTH
    parts = re.findall(r"[^\W_]+", value)
    wordy = all(re.fullmatch(r"[^\W\d]+\d{0,3}|\d{1,4}", part) for part in parts)
    return wordy and case_changes * 4 <= len(value) and not unbroken_capitals


def _rest_of_argument(text: str, start: int, end: int) -> str:
    """The further words of a value whose quotation began before its name, as in `-e 'NAME=two words'`."""
    opening = re.search(r""" (["'])[\w.@-]+[=:]\Z""", text[max(start - _JUDGED_LENGTH, 0) : start])
    if not opening or opening[1] in text[start:end]:
        return ""
    return text[end : _end_of(rf"[^\r\n{opening[1]}=]{{1,{_JUDGED_LENGTH}}}(?={opening[1]})", text, end)]


def _is_code(word: str, value: str, syntax: Syntax) -> bool:
    if syntax == "data" and not re.search(r"""\([)"']|\[["']|\benv\.""", word):
        return False
    return any(re.fullmatch(_EXPRESSION, spelling) for spelling in (word, value))


def _with_its_clause(text: str, secret: Secret, kind: Kind) -> Secret | None:
    """A password may be several words, and a word may be the start of a sentence about one."""
    clause = text[secret.start : _end_of(_MORE_WORDS, text, secret.end)].rstrip(_CLOSERS)
    first, *rest = clause.lower().rstrip("!?").split() or [""]
    is_sentence = not _GRAMMAR.isdisjoint(rest)
    if _is_word(first):
        describes = first in _GRAMMAR or bool(re.fullmatch(r"[a-z-]+(?:ed|ing|ly|[ai]ble|ive|n't)", first))
        is_passphrase = kind == "password" and len(rest) > 1
        if is_sentence or (describes and not is_passphrase) or (rest and kind == "key"):
            return None
    if is_sentence or kind == "key":
        return secret
    return secret._replace(end=max(secret.end, secret.start + len(clause)))


def _is_certain(value: str, kind: Kind) -> bool:
    if _is_word(value) or _is_made_up(value):
        return False
    if kind == "password":
        return len(value) >= _MIN_PASSWORD_LENGTH and not _is_sentence_or_command(value)
    if value.startswith(("pk_", "0x")):  # A publishable key, or an address.
        return False
    if looks_random(value) or (len(value) >= _MIN_KEY_LENGTH and _is_punctuated(value)):
        return True
    is_one_piece = len(value) >= _MIN_KEY_LENGTH and not re.search(r"[-_./:= ]", value)
    is_scrambled = bool(re.search(r"\d[A-Za-z]+\d", value))
    return is_one_piece and (is_scrambled or (kind == "key" and _is_unlike_a_word(value)))


def _is_sentence_or_command(value: str) -> bool:
    if " " not in value:
        return value.endswith("。")
    return bool(re.search(r" [=-]|[.:]$|^[A-Z][a-z-]+(?: [a-z]+){1,2}$", value)) or not (
        _GRAMMAR | _KEYWORDS
    ).isdisjoint(value.lower().split())


def _is_made_up(value: str) -> bool:
    """Whether it is of the kind that tutorials use, as `SecurePass123!` and `abc123def456` are."""
    rest, stock_words = re.subn(_STOCK_WORD, "", value.lower())
    is_stock = stock_words and re.fullmatch(r"[a-z _.:@-]*(?:\d|123\d*|456|789)?[!@#]*", rest)
    return bool(is_stock) or is_sample(value) or counts_upwards(value)


def _is_word(value: str) -> bool:
    return bool(re.fullmatch(r"[^\W\d_]+(?:n't|[!?.])?", value)) and is_name(value.rstrip("!?").replace("'", ""))


def _is_punctuated(value: str) -> bool:
    """Whether it mixes letters, digits and symbols as a password does, and neither as code nor as an address."""
    is_mixed = all(re.search(part, value) for part in ("[A-Za-z]", r"\d", "[!#$%&*@^]"))
    return is_mixed and not re.search(_NO_PASSWORD, value)


def _is_unlike_a_word(value: str) -> bool:
    if len(value) >= _MIN_PASSWORD_LENGTH and _is_punctuated(value):
        return True
    if len(value) < _MIN_PASSWORD_LENGTH or not re.fullmatch(r"[A-Za-z\d][\w+/=.~-]+", value, re.ASCII):
        return False
    if re.search(r"[-_./]", value) and (is_name(value) or re.fullmatch(_DATED, value)):
        return False
    return looks_random(value) or (any(map(str.isdigit, value)) and any(map(str.isalpha, value)))


def _end_of(expression: str, text: str, start: int) -> int:
    match = re.compile(expression).match(text, start)
    return match.end() if match else start
