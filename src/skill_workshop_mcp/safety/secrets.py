"""Finding credentials, and masking them."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from skill_workshop_mcp.safety.checks import EMBEDDED_SECRET, Hit
from skill_workshop_mcp.safety.columns import credential_cells
from skill_workshop_mcp.safety.credentials import SHAPES, Kind
from skill_workshop_mcp.safety.lines import LINE_BREAK, View
from skill_workshop_mcp.text.folding import fold, origins
from skill_workshop_mcp.text.patterns import either, one_of

REDACTED = "[REDACTED]"

# Shorter values than these are masked but not reported: documentation is full of short made-up ones.
_MIN_KEY_LENGTH = 16
_MIN_PASSWORD_LENGTH = 8
# Anything shorter after the word "token" or "key" is a count or a name.
_MIN_MASKED_KEY_LENGTH = 6
# A token of full length is reported even if part of it counts upwards.
_FULL_TOKEN_LENGTH = 32
# A random string of the shortest length has more; filler such as 0000 or abab has fewer.
_MIN_DISTINCT_CHARACTERS = 7

# These are compiled on first use, since most texts hold nothing like a credential.
_BLANK = "(?i)" + either(
    one_of(r"your redacted placeholder xxxx \*\*\* \.\.\. replace insert [_-]here$"),
    r"\$[{(]|\{\{|^[<{\[(%$@~/\\#&|>=*-]\D",
)
_CODE = either(
    r"^[A-Za-z_][\w.:?!-]*[(\[<{]",  # a call, an index or a generic type
    r"^[A-Za-z_]+(?:\??\.[A-Za-z_]+\d{0,2})+!?$",  # an attribute or a file
    r"^[A-Z]+\d?(?:_[A-Z]+\d{0,2})+$",  # a variable's name
    r"^\w+://|^arn:|^\.+/|^\$\w+$",
)
_SPECIMEN_JWT = "eyJzdWIiOiIxMjM0NTY3ODkw"  # The subject of the token that tutorials all copy.
_SAMPLE = "(?i)" + one_of(f"example sample dummy change-?me changeit {_SPECIMEN_JWT}")
_STOCK_WORD = "(?i)" + one_of("p[a@]ss secret test demo admin foo hunter2")
_COUNTING = "(?i)" + one_of("abc123 123456 abcdef")
_DIGIT_INSIDE_WORD = r"[A-Za-z]\d+(?=[A-Za-z])"
_WORD = r"[A-Z]?[a-z]+|[A-Z]+"
_NAME_PART = r"[A-Za-z]+\d{0,3}|\d{1,4}"
_NOT_A_VALUE = "(?i)" + either(
    r"[a-z]+(?:ed|ing|ly|able|ive)",
    one_of("str string int bool bytes any text true false yes no none null nil undefined password pass token key"),
    one_of("secret wrong right correct incorrect valid invalid empty blank optional weak strong set safe fine ok"),
    one_of("the not there here it that this unknown hidden different same long short read write await new"),
)
_CLAUSE_END = r"""[.!?)]*(?:[,;"'`]|[ \t]*(?:$|[\r\n]|(?:and|but|so|for|on|if)\b))|[.!?] """


class _Secret(NamedTuple):
    """A span of the folded text. One that is not `certain` is masked but not reported."""

    start: int
    end: int
    name: str
    certain: bool


def mask(text: str) -> str:
    """Replace credentials, and what is likely to be one, with `[REDACTED]`. Lines and other text stay as they are."""
    secrets = sorted(_secrets(fold(text)))
    if not secrets:
        return text
    origin = origins(text)
    pieces, done = [], 0
    for start, end in _merged([(origin[secret.start], origin[secret.end - 1] + 1) for secret in secrets]):
        pieces += [text[done:start], re.sub(r"\S[^\r\n\v\f\x85\u2028\u2029]*", REDACTED, text[start:end])]
        done = end
    return "".join(pieces) + text[done:]


def find_secrets(text: str) -> Iterator[Hit]:
    view = View(fold(line) + "\n" for line in LINE_BREAK.split(text))
    for start, end, name, certain in _secrets(view.text):
        if certain:
            yield Hit(EMBEDDED_SECRET, name, view.line(start), view.text[start:end])


def _secrets(folded: str) -> Iterator[_Secret]:
    lowered = folded.lower()
    for name, _, kind, pattern in SHAPES:
        for match in pattern.finditer(folded, lowered):
            start, value = match.start("secret"), _trimmed(match["secret"], kind)
            if _is_literal(match, value, kind):
                yield _Secret(start, start + len(value), name, _is_certain(match, value, kind))
    for match, kind in credential_cells(folded):
        value = match["secret"]
        if _is_mixed(value) and _is_literal(match, value, kind):
            yield _Secret(*match.span("secret"), "a table's column of credentials", _is_certain(match, value, kind))


def _trimmed(value: str, kind: Kind) -> str:
    """The value without the punctuation of the sentence or call around it."""
    return value if kind == "block" or value.endswith("...") else value.rstrip(".:)]}*\\")


def _is_literal(match: re.Match[str], value: str, kind: Kind) -> bool:
    """Whether the value is spelled out, and is not a placeholder, code, or a word of the sentence."""
    if kind == "block":
        return True
    if not value or re.search(_BLANK, value):
        return False
    if kind == "token":
        return not _is_name(match["random"]) or sum(map(str.isdigit, value)) > 3
    if re.search(_CODE, value) or re.fullmatch(_NOT_A_VALUE, value.rstrip("!?")):
        return False
    if kind == "key":
        return _looks_random(value) or (len(value) >= _MIN_MASKED_KEY_LENGTH and _is_mixed(value))
    if re.fullmatch(_WORD, value) and match[0].removesuffix(match["secret"]).endswith(" "):
        return bool(re.compile(_CLAUSE_END).match(match.string, match.start("secret") + len(value)))
    return any(map(str.isalnum, value))


def _is_certain(match: re.Match[str], value: str, kind: Kind) -> bool:
    if kind == "block":
        return len(set(match["random"])) >= _MIN_DISTINCT_CHARACTERS
    if re.search(_SAMPLE, value):
        return False
    if kind == "token":
        return _looks_random(match["random"]) and (len(value) >= _FULL_TOKEN_LENGTH or not re.search(_COUNTING, value))
    if _is_made_up(value):
        return False
    if kind == "key":
        return _looks_random(value) and not value.startswith(("pk_", "0x"))
    return len(value) >= _MIN_PASSWORD_LENGTH and _is_mixed(value)


def _is_mixed(value: str) -> bool:
    return any(map(str.isdigit, value)) and any(map(str.isalpha, value)) and " " not in value


def _is_made_up(value: str) -> bool:
    """Whether it is of the kind that tutorials use, as `SecurePass123!` and `abc123def456` are."""
    scrambled = len(re.findall(_DIGIT_INSIDE_WORD, value)) > 1
    return bool(re.search(_COUNTING, value) or (re.search(_STOCK_WORD, value) and not scrambled))


def _looks_random(value: str) -> bool:
    if len(value) < _MIN_KEY_LENGTH or len(set(value)) < _MIN_DISTINCT_CHARACTERS or " " in value:
        return False
    return not _is_name(value)


def _is_name(value: str) -> bool:
    """Whether it is made of words, as `learn-pipeline-v2` and `refreshTokenValue` are."""
    case_changes = sum(one.islower() and other.isupper() for one, other in pairwise(value))
    unbroken_capitals = value.isupper() and value.isalpha()
    wordy = all(re.fullmatch(_NAME_PART, part) for part in re.split(r"[-_./:=]+", value) if part)
    return wordy and case_changes * 5 <= len(value) and not unbroken_capitals


def _merged(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    for start, end in spans:
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged
