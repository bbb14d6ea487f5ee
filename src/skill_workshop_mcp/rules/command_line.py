"""A quick reading of a command line, good enough to say what it is about. This is a light module.

Guards parse the line in full, since they stop a call. That costs more than the hook has for every command.
"""

import re
from collections.abc import Iterator, Sequence

_MAX_COMMANDS = 40
_MAX_DEPTH = 2

_HEREDOC = r"(?s)<<-?\s*['\"]?(\w+)['\"]?([^\n]*).*?(?:\n\s*\1\b|\Z)"
_TOKEN = r"""(?s)#[^\n]*|[;&|()`\n]|(?:[^\s;&|()`'"\\]+|\\.|'[^']*'?|"(?:[^"\\]+|\\.)*+"?)+"""
_SEPARATORS = frozenset(";&|()`\n")
_SHELLS = ("bash", "sh", "zsh")
_BEFORE_PROGRAM = frozenset("! { do elif else env exec if nice nohup sudo then time timeout until while xargs".split())  # noqa: SIM905
_OPTIONS_WITH_VALUES = ("-C", "-c", "--git-dir", "--work-tree", "--prefix", "--filter", "--cwd", "--context")


def commands_in(line: str, depth: int = _MAX_DEPTH) -> list[list[str]]:
    """Return the words of each command, from its program's bare name on."""
    found = []
    for words in filter(None, map(_from_program, _split(line))):
        found.append(words)
        if depth and words[0] in _SHELLS and any(word.startswith("-") and word.endswith("c") for word in words):
            found += commands_in(words[-1], depth - 1)
    return found[:_MAX_COMMANDS]


def matches(pattern: str, words: Sequence[str]) -> bool:
    """Whether a command has a pattern's program, its leading arguments and, anywhere, its options."""
    program, *wanted = pattern.split() or [""]
    if program.rpartition("/")[2] != words[0]:
        return False
    leading = [word for word in wanted if not word.startswith("-")]
    arguments = [word for word in words[1:] if not word.startswith("-")]
    return arguments[: len(leading)] == leading and _options(wanted) <= _options(words)


def _split(line: str) -> Iterator[list[str]]:
    line = line.replace("\\\n", " ")
    if "<<" in line:
        line = re.sub(_HEREDOC, r"\2", line)
    words: list[str] = []
    for token in re.findall(_TOKEN, line):
        if token in _SEPARATORS:
            yield words
            words = []
        elif not token.startswith("#"):
            words.append(token.strip("'\""))
    yield words


def _from_program(words: list[str]) -> list[str]:
    """Drop what stands before the program, and those of its own options that hide its subcommand."""
    start = next((place for place, word in enumerate(words) if _is_program(word)), None)
    if start is None:
        return []
    program, *rest = words[start:]
    while len(rest) > 2 and rest[0] in _OPTIONS_WITH_VALUES and program not in _SHELLS:
        rest = rest[2:]
    return [program.rpartition("/")[2], *rest]


def _is_program(word: str) -> bool:
    return not (word in _BEFORE_PROGRAM or "=" in word or word[:1] in "-$<>" or word[0].isdigit())


def _options(words: Sequence[str]) -> set[str]:
    names = [word.partition("=")[0] for word in words if word.startswith("-")]
    return {option for name in names for option in ([name] if name.startswith("--") else name[1:])}
