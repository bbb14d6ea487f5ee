"""What a value looks like: a placeholder, code, a word, something made up, or a real credential.

Expressions stay strings, which `re` compiles on first use, since most texts hold nothing like a credential.
"""

import re
from itertools import pairwise
from typing import Literal

from skill_workshop_mcp.text.patterns import either, one_of

# A "hint" is a name or place that often holds something else, so its value must also look like a secret.
Kind = Literal["password", "key", "hint"]

# Shorter values than these are masked but not reported: documentation is full of short made-up ones.
_MIN_PASSWORD_LENGTH = 6
_MIN_KEY_LENGTH = 8
_MIN_RANDOM_LENGTH = 16
# A random string of the shortest length has more; filler such as 0000 or abab has fewer.
MIN_DISTINCT_CHARACTERS = 7
# No word or name goes from digits to letters this often.
_OPAQUE_TURNS = 3

# These two are matched in lower case.
_REFERENCE = either(
    r"\$\{|\$\([a-z<.]|\{\{|^\}\}|(?:#|%|%env)\{|\{[a-z_.]{2,}(?:[}\[(]|$)",  # a template or a substitution
    r"^\$(?:env:)?(?:[a-z_]+\d?|\d)(?:\$?$|[.:/\[-])|^%(?:\w+%|s|\(\w+\)s)$",  # a variable
    r"^[@:&][a-z_]*(?:password|pwd|token|key|secret)$|^![a-z]+$",  # a query's parameter, or a YAML tag
    r"^\w+://|^arn:",  # an address
    r"^(?:~|\.\.?)/|^(?:/[a-z_.-]+){2}|^[\w.-]+(?:/[\w.-]+)+\.[a-z]{2,4}$",  # a path
)
_PLACEHOLDER = either(
    r"(?<![a-z])your|redacted|placeholder|[_-]here$",
    r"<\+?[a-z][a-z ._-]+[>(]|^[<\[{][a-z _.-]+(?:$|[>\]}])",  # words in brackets
    r"xxxx|\*\*\*|\.\.\.|^[x*•#_=<>|?/{\[(&-]+$",  # filler
    r"\[[^\]]*(?:a-z|0-9)|\\[sdw][*+]",  # a regular expression for it
)
_VARIABLE = r"[A-Z]+\d?(?:_[A-Z]+\d{0,2})+|(?:\w+=)?\$(?:[A-Z_][A-Z\d_]*|\d[A-Z]+_[A-Z_]+|[a-z]+\d+)|\^[A-Z]+\^.*"
_CALLEE = r"[A-Za-z_](?:[A-Za-z]+(?:\d\d[A-Z][a-z]+)?|[A-Z]{2,}\d{2,4}|[A-Za-z\d]*[._:][\w.:?>-]*)!?"
_EXPRESSION = either(
    rf"[!&*@$]*{_CALLEE}[(\[<](?!.*[)\]][A-Za-z\d]|\d[A-Za-wyz]).*",  # a call
    r"[!&*]*[A-Za-z_]+(?:(?:[?!]?\.|->|::)(?:[A-Za-z_]+\d{0,2}|[A-Za-z\d]+_\w+))+!?",  # an attribute or a file
    r"(?:[A-Za-z]*_|[a-z][A-Za-z]*(?=[A-Z]))[A-Za-z_]*(?i:password|pass|token|key|secret)",  # a variable
    r"""[{\[(](?:["'`{\[($].*|[A-Za-z_-]+(?:[,.:)\[].*)?)|\d{1,3}""",  # a group, or a count
    r"!+\(.*|!![A-Za-z]+|&[A-Z][A-Za-z]+|[a-z]+(?:\|[a-z]+)+",  # a test, or a type
)
# Words that say something about a secret, where a word of its own could stand.
_KEYWORDS = frozenset(
    """str string int bool boolean bytes uint8array any text true false 0 1 yes no none null nil undefined
    required optional password pass token key secret bearer basic flag option argument""".split()  # noqa: SIM905
)
GRAMMAR = frozenset(
    """a an the not there here it its that this these those is are was be been has have must should can will may of to
    from with in on at by for as or and if when what which where how we you i my our their me all only also just
    still too very now never always use used via per see set sent kept read write new await get wrong right correct
    incorrect valid invalid empty blank weak strong safe fine ok good bad unknown hidden different same long short
    above below attached instead gone stale old present absent ready public private secure""".split()  # noqa: SIM905
)
_NO_PASSWORD = either(
    r"""[\s"'`\[\]{}<>|\\]|\*\*""",  # code or Markdown
    r"@[\w-]+\.\w|@v?\d+$|^@[a-z-]+/|%[\da-fA-F]{2}.*%|[?&]\w+=|://",  # an address or a package
    r"^#[\da-fA-F]+$",  # a colour
)
_NOTATION = either(
    r"/|\.\w+#|\d\.\d",  # a path, an anchor or a version
    r"^\w+\*\d|\$[A-Z_]{3}|\$\(|\w=|a-z",  # a product, a variable, an assignment or a range
)
_DATED = r"(?:[A-Za-z]+[-_])*[\d_.T-]+(?:[-_][A-Za-z]+)*"
_SAMPLE = "password|example|sample|dummy|change.?(?:me|it|this)|replace|insert"
# Encoded: the subjects of two web tokens that tutorials copy, and `user:pass` and `password`.
_SPECIMEN = "eyJzdWIiOiIxMjM0NTY3ODkw|eyJpc3MiOiJzdXBhYmFzZS1kZW1v|dXNlcjpwYXNz|dXNlcm5hbWU6|cGFzc3dvcm"
_UNSIGNED = r"eyJ[\w-]+\.[\w-]+(?:\.[a-z]*)?"
_COUNTING = "abc123|123456|987654|abcdef|xyz789"
_FILLER_NUMBER = r"123\d*|456|789|-\d\d-|\d[!@#]*$|#$"
_STOCK_WORD = one_of(
    """p[a@4][s$]{2}(?:w[o0]rd)? pwd? s[e3]cr[e3]t token key test demo admin root user dev foo hunter s[e3]cur[e3]
    str[o0]ng"""
)


def is_certain(value: str, kind: Kind) -> bool:
    """Whether a value in a secret's place is beyond doubt a credential, so that a skill may not hold it."""
    if is_word(value) or _is_made_up(value):
        return False
    if kind == "password":
        return len(value) >= _MIN_PASSWORD_LENGTH and not (_is_setting(value) or _is_sentence_or_command(value))
    if value.startswith(("pk_", "0x")):  # A publishable key, or an address.
        return False
    looks_like_a_key = is_random if kind == "key" else is_opaque
    if looks_like_a_key(value) or (len(value) >= _MIN_KEY_LENGTH and _is_punctuated(value)):
        return True
    is_one_piece = len(value) >= _MIN_KEY_LENGTH and not re.search(r"[-_./:= ]", value)
    return is_one_piece and bool(re.search(r"\d[A-Za-z]+\d", value))


def is_placeholder(value: str) -> bool:
    """Whether it stands for a value that is elsewhere, or is left for the reader to fill in."""
    lowered = value.lower()
    if lowered in _KEYWORDS or re.fullmatch(_VARIABLE, value):
        return True
    return bool(re.search(_REFERENCE, lowered) or re.search(_PLACEHOLDER, lowered))


def is_expression(value: str) -> bool:
    return bool(re.fullmatch(_EXPRESSION, value))


def is_word(value: str) -> bool:
    return bool(re.fullmatch(r"[^\W\d_]+(?:n't|[!?.])?", value)) and is_name(value.rstrip("!?").replace("'", ""))


def is_unlike_a_word(value: str) -> bool:
    if len(value) >= _MIN_PASSWORD_LENGTH and _is_punctuated(value):
        return True
    if len(value) < _MIN_PASSWORD_LENGTH or not re.fullmatch(r"[A-Za-z\d][\w+/=.~-]+", value, re.ASCII):
        return False
    if re.search(r"[-_./]", value) and (is_name(value) or re.fullmatch(_DATED, value)):
        return False
    return is_random(value) or (any(map(str.isdigit, value)) and any(map(str.isalpha, value)))


def is_strong_password(value: str) -> bool:
    """Whether it has every class of character, and is no notation for something else."""
    if len(value) < _MIN_KEY_LENGTH or value.islower() or value.isupper() or not value.isascii():
        return False
    return _is_punctuated(value) and not is_expression(value) and not re.search(_NOTATION, value)


def is_scrambled(value: str) -> bool:
    """Whether it is letters of both cases and digits, in which there is no word of four letters."""
    is_mixed = all(re.search(part, value) for part in ("[a-z]", "[A-Z]", r"\d[A-Za-z]"))
    return is_mixed and value.isalnum() and not re.search("[A-Za-z][a-z]{3}", value)


def is_opaque(value: str) -> bool:
    """Whether it is one random string, and so no word, name, path or UUID."""
    runs = re.findall(rf"[A-Za-z\d]{{{_MIN_RANDOM_LENGTH},}}", value) if re.fullmatch(r"\w[\w+/=-]+", value) else []
    return any(len(re.findall(r"\d[A-Za-z]", run)) >= _OPAQUE_TURNS for run in runs)


def is_sample(value: str) -> bool:
    return bool(re.search(_SAMPLE, value.lower()) or re.search(_SPECIMEN, value) or re.fullmatch(_UNSIGNED, value))


def counts_upwards(value: str) -> bool:
    return bool(re.search(_COUNTING, value.lower()))


def is_random(value: str) -> bool:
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


def _is_made_up(value: str) -> bool:
    """Whether it is of the kind that tutorials use, as `SecurePass123!` and `abc123def456` are."""
    rest, stock_words = re.subn(_STOCK_WORD, "", value.lower())
    # What is left of a real one still has a number or a symbol of its own.
    is_stock = stock_words and not re.search(r"[#$%&*^]|\d", re.sub(_FILLER_NUMBER, "", rest))
    return bool(is_stock or re.fullmatch(r"[A-Za-z]+1234?5?!?", value)) or is_sample(value) or counts_upwards(value)


def _is_setting(value: str) -> bool:
    """Whether it is words joined as in a path or a list of options, such as `required|min:8`."""
    return bool(re.fullmatch(r"[\w-]+(?:[_.:/|,][\w-]+)+|[A-Za-z]+-[a-z]+", value)) and is_name(value)


def _is_punctuated(value: str) -> bool:
    """Whether it mixes letters, digits and symbols as a password does, and neither as code nor as an address."""
    is_mixed = all(re.search(part, value) for part in ("[A-Za-z]", r"\d", "[!#$%&*@^]"))
    return is_mixed and not re.search(_NO_PASSWORD, value)


def _is_sentence_or_command(value: str) -> bool:
    if " " not in value:
        return value.endswith("。")
    has_common_word = any(word in GRAMMAR or word in _KEYWORDS for word in value.lower().split())
    is_label = re.fullmatch(r"[A-Z][a-z-]+(?: [a-z]+){1,2}", value)
    return has_common_word or bool(is_label or re.search(r" [=-]|[.:]$", value))
