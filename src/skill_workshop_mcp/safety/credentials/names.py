"""Values that follow the name of a secret: `DB_PASS=…`, `--token …`, "the password is …"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from skill_workshop_mcp.safety.credentials.looks import Kind
from skill_workshop_mcp.safety.credentials.values import Secret, Syntax, secret_at, secret_in
from skill_workshop_mcp.text.patterns import either, one_of

_LONGEST_NAME = 60
_NAME_CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

# Written as `fold` leaves them: without accents, and with Cyrillic look-alikes as Latin letters.
_OTHER_PASSWORDS = "kennwort contrasena senha sandi wachtwoord пapoль 密码 密碼 口令 ハ\u309aスワート\u3099 รหัสผ่าน"
_OTHER_KEYS = "clave schlussel kunci 密钥 令牌 トークン"
_STEM = one_of(f"pass pw psk pin secret token key cred auth _pat {_OTHER_PASSWORDS} {_OTHER_KEYS}")
_WORD = r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[^ -~].*"
_PASSWORD_ENDINGS = ("password", "passwd", "passphrase", "passcode", "passwort", "passe", *_OTHER_PASSWORDS.split())
_SHORT_FOR_PASSWORD = r"(?:db|ssh|store|key|require|bind|admin|root|user)?(?:pass|pw)|[a-z]{0,5}pwd|psk|masterauth"
_KEY_USE = one_of("api access secret private auth account app license signing encryption master service admin shared")
_KEY = rf"{_KEY_USE} ?key|(?:[a-z]+ ?)?(?:secret|token)"
_NO_SECRET = one_of(
    """public publishable anon site idempotency cache storage primary foreign partition sort page next continuation
    max design csrf by file folder object lock"""
)
# These may follow a secret's name and leave it one. Other words name something about it, as `_FILE` and `_TTL` do.
_QUALIFIER = r"\d+|prod(?:uction)?|stag(?:e|ing)|dev|test|live|old|new|base|value|data|db|admin|plain|confirm(?:ation)?"

# In the environment these are a secret's names, though in code they often are not.
_ENVIRONMENT_KEY = r"(?:(?<=_KEY)|(?<=AUTH)|(?<=CREDENTIALS)|(?<=_PAT))(?:=|\s{1,80}value:)"

_CLOSED = r"""(?:\\?["'`*\]]){0,3}+"""
_SPACE = r"[ \t]{0,40}+"
_GAP = r"\s{0,80}+"
_COMMENT = rf"(?:# [^\n]{{0,120}}+{_GAP})?"
_TAG_END = rf"""["']|</key>{_GAP}<string|(?: \w{{1,20}}="[^"<>]{{0,200}}+")++"""
_TYPE = r"(?:(?:: ?&?| )(?i:(?:secret)?str(?:ing)?)(?= ?=)|\[\])?"
_IS = one_of("is was be to es ist est lautet adalah")
_STATED = either(rf" {_IS}(?: now| still| \w{{1,8}} to)?\b:?", "(?<=')s(?= )", ":(?!:|//)", " =", " -+>?(?= )")
_STATED_UNSPACED = " ?(?:是|为|は|คือ):?"
_WHOSE = r"(?: (?:for|of|to|on|de|del|fur|untuk)(?: (?:'[^\s']{1,80}'|[\w.@'-]{1,30})){1,4}?| \([\w -]{1,30}\))?"
_NEXT_LINE = r"(?:[|>][-+]?|\\|\()?[ \t]*+[\r\n]\s{0,80}+(?:```\w*+\s{1,80}+|[->] )?"
_LINE_END = r"""\S{0,4}[ \t\r]*+(?:$|#|and\b)"""
_SETTING = r"""["']?[\w./-]++["']?(?::\s|:$| ?=(?![=\s]|$)| = )|[A-Z_]++=|#+\s|[|`]|--"""


class _Link(NamedTuple):
    """What joins a name to its value."""

    form: str
    cues: str
    """Characters of which one closely follows the name."""
    source: str
    lead: str = ""
    """What the name and the text before it must hold. `\\0` stands for the start of the name."""
    syntax: Syntax = "prose"
    is_loose: bool = False
    """Whether something other than its value often follows a name in this way."""


# The first that fits is taken.
_LINKS = (
    _Link("a variable's default", ":", r":-(?P<value>[^}\n]{1,200})\}", lead=r"\$\{\0"),
    _Link("an environment variable", "=", r"(?<=[A-Z0-9])=(?=\S)", syntax="data"),
    _Link("a parameter", "=", r"=(?=\S)", lead=r"[?&;]\0|\w\.(?<!self\.)\0|\0-", syntax="data"),
    _Link("an assignment", "=", r"=(?![=>\s])", syntax="code"),
    _Link(
        "a name and its value",
        "vVbd",
        rf"""{_CLOSED}[,{{ ]{{0,2}}+{_GAP}{_COMMENT}["']?(?i:(?:parameter)?value|default)["']?{_SPACE}[:=]{_SPACE}"""
        rf"|{_CLOSED} (?:--value|--body|-b)[ =]",
    ),
    _Link("a block of YAML", "|>", r": [|>][-+]?\r?\n( ++)(?P<value>[^\r\n]++(?:\r?\n\1[^\r\n]++)++)"),
    _Link("an assignment", ":=", rf"{_CLOSED}{_TYPE}{_SPACE}(?::=|=>|\??=(?!=)|:(?!:))(?:\*\*(?= ))?{_SPACE}"),
    _Link(
        "an XML element",
        ">",
        rf"""(?:{_TAG_END})?>{_GAP}(?:<!\[CDATA\[)?(?P<value>[^<\s][^<\n]{{0,200}}?)(?:\]\]>)?{_GAP}</""",
        lead=r"""[<>:"']\0""",
    ),
    _Link("a call's argument", ",", r"""["'], ?(?=["'][^\n]{1,200}?["']\))""", lead=r"""\( ?["']\0"""),
    _Link("a call's argument", "(", r"""\((?=["'])""", lead=r"\.\0[a-z]+$|\0(?:set|with|password$)"),
    _Link("a command's option", " ", r" ++(?![-|&<>])", lead=r"(?<!\S)\0--?(?!no-|ask-)\w", syntax="data"),
    _Link(
        "a setting",
        " ",
        r" ++",
        lead=r"(?:ENV|\bset|setx|setenv| -[gx]+|#define) \0\w+_|\0(?:requirepass|bindpw|rootpw|masterauth)",
    ),
    _Link("a table's row", "|", rf"{_CLOSED} *+\| *+(?=[^|\s]++ *+\|)", lead=r"(?m)^ *\|.*\0", is_loose=True),
    _Link(
        "a statement",
        " :是为はค",
        rf"(?i){_CLOSED}(?:{_WHOSE}{_STATED}|{_STATED_UNSPACED}){_SPACE}",
    ),
    _Link("a label", ":", r"(?: [\w()-]{1,20}+){1,4}: ", is_loose=True),
    _Link("a setting", " \t", r"""[ \t]++(?=["'])""", lead=r"(?im)(?:^ *|with |\()\0"),
    _Link("a statement", " \t\r\n", rf"""{_CLOSED}(?:[ \t]++|, (?!["'])|(?=[\r\n]))""", is_loose=True),
)
_CUE_REACH = 48


def named_secrets(text: str, lowered: str) -> Iterator[Secret]:
    done = 0
    for stem in re.finditer(rf"{_STEM}[a-z0-9_-]{{0,{_LONGEST_NAME}}}", lowered):
        if stem.start() < done:
            continue
        lead = text[max(stem.start() - _LONGEST_NAME, 0) : stem.start()]
        before = lead.rstrip(_NAME_CHARACTERS)
        name = lead[len(before) :] + text[stem.start() : stem.end()]
        # Unless it is given a value, this is a variable in use, or a test's verdict.
        if (before.endswith(("$", "${")) or name == "PASS") and not text.startswith(("=", " =", ":-"), stem.end()):
            continue
        kind = kind_of(name, before)
        if kind == "hint" and re.compile(_ENVIRONMENT_KEY).match(text, stem.end()):
            kind = "key"
        if kind and (secret := _value_after(text, stem.end(), name, before, kind)):
            done = secret.end
            yield secret


def kind_of(name: str, before: str = "") -> Kind | None:
    """What a name says that its value is, if a secret. The text before it tells an "API key" from a "cache key"."""
    words = [word.lower() for word in re.findall(_WORD, name)]
    while len(words) > 1 and re.fullmatch(_QUALIFIER, words[-1]):
        words.pop()
    if not words or words[:2] == ["1", "password"] or words[-3:] == ["public", "key", "token"]:
        return None
    is_compound = len(words) > 1 or name.isupper() or name.startswith("-")
    earlier = before.rpartition("\n")[2].lower().split()
    previous, last = ["", *earlier, *words][-2:]
    if last.endswith(_PASSWORD_ENDINGS):
        return "password"
    if re.fullmatch(_SHORT_FOR_PASSWORD, last):
        follows_a_user = not {"user", "username", "login"}.isdisjoint(earlier[-2:])
        is_a_field = previous[-1:] in "-{,\"'"
        return "password" if last != "pass" or is_compound or follows_a_user or is_a_field else "hint"
    if re.fullmatch(_NO_SECRET, previous):
        return None
    if re.fullmatch(_KEY, last) or re.fullmatch(_KEY, f"{previous} {last}") or last in _OTHER_KEYS.split():
        return "key"
    if last == "key":
        return "hint" if len(words) > 1 or before.endswith(("?", "&")) else None
    if last == "pin":
        return "password" if name.endswith("PIN") else None
    hints = {"password", "passwords", "pass", "secret", "token", "auth", "credential", "credentials", "creds", "pat"}
    return None if hints.isdisjoint(words) else "hint"


def _value_after(text: str, end: int, name: str, before: str, kind: Kind) -> Secret | None:
    following = text[end : end + _CUE_REACH]
    for link in _LINKS:
        if (link.is_loose and kind == "hint") or not any(cue in following for cue in link.cues):
            continue
        match = re.compile(link.source).match(text, end)
        if match and re.search(link.lead, f"{before}\0{name}"):
            return _value_of(match, link, "hint" if link.is_loose else kind)
    return None


def _value_of(match: re.Match[str], link: _Link, kind: Kind) -> Secret | None:
    text = match.string
    if match.lastgroup:
        return secret_in(text, *match.span("value"), kind, link.form)
    wrapped = re.compile(_NEXT_LINE).match(text, match.end())
    if not wrapped:
        return secret_at(text, match.end(), kind, link.form, link.syntax)
    if re.compile(_SETTING, re.MULTILINE).match(text, wrapped.end(), wrapped.end() + _LONGEST_NAME):
        return None
    secret = secret_at(text, wrapped.end(), kind, link.form, "prose")
    # A value has its line to itself. A line that goes on is more likely the next sentence or command.
    if secret and not re.compile(_LINE_END, re.MULTILINE).match(text, secret.end):
        return secret_at(text, wrapped.end(), "hint", link.form, "prose")
    return secret
