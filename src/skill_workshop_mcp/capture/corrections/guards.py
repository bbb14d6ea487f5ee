"""The guard that a rule's words spell out. A wrong one stops good work, so anything but a bare ban gets none."""

import re

from skill_workshop_mcp.capture.corrections.language import PROGRAM
from skill_workshop_mcp.text.patterns import either

_NEVER = r"(?:in all (?:of )?my \w+,? )?(?:you (?:must|should) )?(?:never|do not|don['’]?t)(?: ever)?"
# Naming what to do in its place takes nothing from a ban.
_ALTERNATIVE = r"(?:[,;.] (?:use|run|edit) (?:`[^`]+`|\S+)(?: instead)?)?[.!]?"
_OR = r"(?:,? or |, )"

_QUOTED_COMMAND = r"`[\w./-]+(?: [\w./:=@+-]+)*`"
# Outside backticks only an option shows where a command ends: "git commands" is none.
_BARE_COMMAND = rf"{PROGRAM}(?:(?: [a-z]+)?(?: --?[a-z][\w-]*)+)?"
# What one "uses" may as well be a type or a function.
_COMMANDS = either(
    rf"(?:run|execute) (?P<run>(?:(?:{_QUOTED_COMMAND}|{_BARE_COMMAND}){_OR}?)+)",
    rf"(?:use|do) (?P<used>(?:(?:(?=`{PROGRAM}[ `]){_QUOTED_COMMAND}|{_BARE_COMMAND}){_OR}?)+)",
)

_PATH = r"(?![/~]|\.\.|origin/|upstream/)[\w.*/-]*[\w*/]"
_LOOKS_LIKE_PATH = r"[/*]|^\.\w|\.(?:json|lock|ya?ml|toml|md|txt|sum|mod|xml|ini|cfg|sql|py|[jt]sx?|go|rs|sh|css|html)$"
_EDITS = (
    r"(?:(?:manually |hand-)?edit|modify|change|touch|write to) (?:(?:the |any )?(?:files?|anything) (?:in|under) )?"
    rf"(?:the )?(?P<paths>(?:`?{_PATH}`?{_OR})*`?{_PATH}`?)(?: (?:file|folder|directory))?"
    r"(?: by hand| manually| directly)?"
)


def forbidden_commands(rule: str) -> tuple[str, ...]:
    ban = re.fullmatch(rf"(?i){_NEVER} {_COMMANDS}{_ALTERNATIVE}", rule)
    return _names(ban["run"] or ban["used"]) if ban else ()


def protected_paths(rule: str) -> tuple[str, ...]:
    ban = re.fullmatch(rf"(?i){_NEVER} {_EDITS}{_ALTERNATIVE}", rule)
    paths = _names(ban["paths"]) if ban else ()
    if not all(re.search(_LOOKS_LIKE_PATH, path) for path in paths):
        return ()
    return tuple(re.sub(r"^\./", "/", path) for path in paths)


def _names(listed: str) -> tuple[str, ...]:
    return tuple(name.strip("`") for name in re.split(_OR, listed) if name)
