"""A command as a line for a host's shell, and back."""

import re
import shlex
from collections.abc import Sequence
from itertools import dropwhile

_PLAIN_WORD = re.compile(r"[\w./:=-]+")
# PowerShell takes the curly ones for the straight one.
_SINGLE_QUOTE = re.compile("['‘’‚‛]")
_DOUBLED_QUOTE = re.compile(rf"({_SINGLE_QUOTE.pattern})\1")
_POWERSHELL_WORD = re.compile(r"""'((?:[^']|'')*)'|"([^"]*)"|(\S+)""")
_WRAPPING = re.compile(r"^try \{ |(?: 2>/dev/null)? \|\| (?:true|:|exit 0)$|(?: \} catch \{\})?; exit 0$")
_QUOTED = re.compile(r"""'[^']*'|"[^"]*"|\\.""")
_NEXT_COMMAND = re.compile(r"(?:[;|\n]|&&|\s&\s)\s*\S")
_ASSIGNMENT = re.compile(r"env$|\w+=")


def posix_line(words: Sequence[str], *, never_fails: bool = False, is_quiet: bool = False) -> str:
    """`never_fails` holds even when the program is missing, and `is_quiet` also hides the shell's complaint."""
    ending = " 2>/dev/null || true" if is_quiet else " || true" if never_fails else ""
    return shlex.join(words) + ending


def powershell_line(words: Sequence[str], *, never_fails: bool = False, is_quiet: bool = False) -> str:
    """If `is_plain(words)` and it is not quiet, the line means the same to Git Bash."""
    line = " ".join(map(_powershell_word, words))
    if "'" in line:
        line = f"& {line}"
    if is_quiet:
        return f"try {{ {line} }} catch {{}}; exit 0"
    return f"{line}; exit 0" if never_fails else line


def is_plain(words: Sequence[str]) -> bool:
    """Whether no shell on Windows needs any of them quoted."""
    return "'" not in powershell_line(words)


def words_in(line: str) -> list[str]:
    """Return the command of a line of either kind, less any variables that are set for it. Nothing if it has two."""
    line = _WRAPPING.sub("", line)
    if _NEXT_COMMAND.search(_QUOTED.sub("x", line)):
        return []
    if line.startswith("& "):
        found = _POWERSHELL_WORD.findall(line.removeprefix("& "))
        return [_DOUBLED_QUOTE.sub(r"\1", single) or double or bare for single, double, bare in found]
    try:
        return list(dropwhile(_ASSIGNMENT.match, shlex.split(line)))
    except ValueError:
        return []


def _powershell_word(word: str) -> str:
    """In double quotes, `$name` would be expanded."""
    word = word.replace("\\", "/")
    return word if _PLAIN_WORD.fullmatch(word) else "'" + _SINGLE_QUOTE.sub(r"\g<0>\g<0>", word) + "'"
