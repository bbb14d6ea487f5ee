"""Values that only their place gives away: in a URL, a header, a command's arguments or a table's column."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from skill_workshop_mcp.safety.credentials.looks import Kind
from skill_workshop_mcp.safety.credentials.names import kind_of
from skill_workshop_mcp.safety.credentials.values import Secret, secret_at, secret_in
from skill_workshop_mcp.text.patterns import Pattern, either, one_of


class _Place(NamedTuple):
    """The value is the pattern's group `value`, or else what follows the match. Patterns see lower-case text."""

    form: str
    kind: Kind
    pattern: Pattern


_ARGUMENTS = r"(?:[^\n|;&]|(?<=\\)\n|(?<=\\\r)\n){0,200}?(?<!\S)"
_USER = r"[\w.@\\-]{1,64}+"
_NO_PASSWORD = r"\d{1,5}[/?]|[${<]\S{0,40}/|x-oauth-basic@"  # A port, or what stands in beside a token.
_URL_PASSWORD = rf"""://[^\s:/\["']{{0,64}}+:(?!{_NO_PASSWORD})(?P<value>(?:(?!://)[^\s"]){{1,128}})@(?=[\w\[$<{{-])"""
_ECHOED = r"""\b(?:echo|printf) (?:-n )?"""
_ROW = r"(?m)(?:^|(?<=\r))[ \t]*+\|[^\r\n]*+(?:\r\n?|\n)?"
_CELL = r"\|[ `*]*+(?:(?P<value>[^\s|`]++)[ `]*+(?=\|)|[^|]*+)"


def _option(programs: str, flag: str) -> _Place:
    pattern = Pattern(rf"\b{one_of(programs)}(?= ){_ARGUMENTS}{flag}", programs, multiline=True)
    return _Place("a command's password", "password", pattern)


_PLACES = (
    _Place(
        "a password in a URL",
        "password",
        Pattern(_URL_PASSWORD, "@"),
    ),
    _Place("a token as a URL's user", "hint", Pattern(r"://(?P<value>[^\s:/@%]{8,256}+)(?::[\w-]{0,16})?@", "@")),
    _Place(
        "a password in a connection string",
        "password",
        Pattern(r"(?:\w:(?=\S{1,128}@tcp\()|(?:thin:|sqlplus )\w{1,64}/)(?P<value>\S{1,128})@", "@tcp( thin: sqlplus"),
    ),
    _Place("a line of .pgpass", "password", Pattern(r"(?<!\S)[\w.*-]++:[56]\d{3}:[\w*-]++:[a-z][\w-]*+:", ":5 :6")),
    _Place(
        "a line of .netrc",
        "password",
        Pattern(
            r"\b(?:(?:machine \S++|default)\s++login \S++|machine [\w-]++\.\S++)\s++password\s++",
            "machine login",
            multiline=True,
        ),
    ),
    _Place(
        "an authorization header",
        "key",
        Pattern(r"""authorization["'\]]{0,2} ?[:=,]\s{0,40}["']?[a-z-]{3,10}\s{1,40}""", "authoriz", multiline=True),
    ),
    _Place("an authorization header", "hint", Pattern(r"""\bbearer |authorization["']?: """, "bearer authoriz")),
    _Place(
        "a session cookie",
        "hint",
        Pattern(r"""(?:cookie:? ["'`]?[\w.-]{1,40}|; [\w.-]{0,20}?(?:sess|sid)\w{0,10})=""", "cookie"),
    ),
    _Place(
        "a value and its name",
        "password",
        Pattern(
            r"- value: (?=[^\n]{1,200}+\n *+name: [\w-]{0,60}(?:password|_pass|secret|token)\b)",
            "value:",
            multiline=True,
        ),
    ),
    _Place("a statement", "hint", Pattern(r"\b(?:the|my) key is:?\s{1,40}", "key", multiline=True)),
    _Place("a signed URL", "hint", Pattern(r"[?&](?:sig|(?:x-amz-)?signature)=", "sig= signature=")),
    _option("curl", rf"""(?:-[a-z]{{0,3}}u|--(?:proxy-)?user)[ =]?["']?{_USER}:"""),
    _option("curl", r"""(?:-u|--user) ["']?(?P<value>[\w-]{8,256}+):(?![^\s"'])"""),
    _option("http https xh", rf"(?:-a|--auth) {_USER}:"),
    _option("mysql mysqldump mysqladmin mariadb 7z", r"-p(?=\S)(?!\d{1,5}\b)"),
    _option("sshpass login mongo mongosh mongodump mongorestore sqlcmd bcp", r"-p (?!\d{1,5}\b|-)"),
    _option("sshpass", r"-p(?=\S)"),
    _option("zip unzip", r"-p (?=\S++ (?:-r )?\S+\.zip)"),
    _option("ssh-keygen", r"""-n (?=["'])"""),
    _option("redis-cli", "-a "),
    _option("ldapsearch ldapadd ldapmodify", "-w (?!-)"),
    _option("smbclient", rf"-u {_USER}%"),
    _option("openssl", "pass:"),
    _Place(
        "a command's password",
        "password",
        Pattern(
            either(
                rf"\bhtpasswd -\w{{0,3}}b\w{{0,3}} \S++ {_USER} ",
                rf"\bnet user {_USER} (?=\S{{1,128}}+ /add)",
                r"\bidentified (?:with \w++ )?by (?=['\"])",
                r"\b(?:user|role) \S{1,64}+ (?:[a-z]++ ){0,3}password (?=')",
                r"""convertto-securestring(?: -\w{1,12}){0,3} (?=["'])""",
            ),
            "htpasswd /add identified password -securestring",
        ),
    ),
    _Place(
        "a password piped to a command",
        "password",
        Pattern(
            either(
                rf"{_ECHOED}(?=[^|\n]{{1,200}}\| ?(?:sudo -s|[^|\n]{{0,120}}--(?:password-stdin|with-token)))",
                rf"""{_ECHOED}["']?{_USER}:(?=[^|\n]{{1,200}}\| ?(?:sudo )?chpasswd)""",
                r"""(?<!\S)(?=["'][^\n"']{1,128}+["'] ?\| ?convertto-securestring)""",
            ),
            "sudo -stdin -token chpasswd -securestring",
        ),
    ),
    _Place(
        "a password after a user name",
        "password",
        Pattern(
            r"""(?:credentials?|auth|login)=?\(["'][^\s"']{1,64}+["'], ?(?=["'])""",
            "credential( credentials( auth( auth= login(",
        ),
    ),
    _Place(
        "a password after a user name",
        "hint",
        Pattern(
            rf"\b(?:log ?in|sign in|credentials|creds)(?: \w{{1,12}}){{0,4}}:? `?{_USER}`?(?: / |[/:](?!/))",
            "log sign cred",
        ),
    ),
    _Place(
        "a statement",
        "hint",
        Pattern(
            r"""(?<!\S)(?=\S{6,128}+ (?:as|is) (?:the|my|our) (?:\w++ )?(?:password|token|api key)\b)""",
            "password token key",
        ),
    ),
)


def placed_secrets(text: str, lowered: str) -> Iterator[Secret]:
    for form, kind, pattern in _PLACES:
        done = 0
        for match in pattern.finditer(lowered):
            if match.end() < done:
                continue
            if match.lastgroup:
                secret = secret_in(text, *match.span("value"), kind, form)
            else:
                secret = secret_at(text, match.end(), kind, form, "data")
            if secret:
                done = secret.end
                yield secret
    if "|" in text:
        yield from _column_secrets(text)


def _column_secrets(text: str) -> Iterator[Secret]:
    """The cells of one word in a Markdown table, under a title such as "Password" or "API key"."""
    secret_columns: list[bool] = []
    table_end = -1
    for row in re.finditer(_ROW, text):
        cells = list(re.compile(_CELL).finditer(text, *row.span()))
        if row.start() != table_end:
            secret_columns = [_heads_secrets(cell[0].strip("|`* \r\n")) for cell in cells]
        else:
            values = (cell for cell, wanted in zip(cells, secret_columns, strict=False) if wanted and cell["value"])
            yield from filter(
                None, (secret_in(text, *cell.span("value"), "hint", "a table's column") for cell in values)
            )
        table_end = row.end()


def _heads_secrets(title: str) -> bool:
    # A bare "Token" heads design values far more often than credentials.
    return title.lower() != "token" and kind_of(title) in ("password", "key")
