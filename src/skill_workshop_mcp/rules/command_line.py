"""A quick reading of a command line, good enough to say what it is about. This is a light module.

Guards parse the line in full, since they stop a call. That costs more than the hook has for every command.
"""

import re
from collections.abc import Iterator
from itertools import dropwhile, islice

from skill_workshop_mcp.rules.guards.programs import Command, read_command
from skill_workshop_mcp.rules.guards.wrappers import Words, launched_by, without_variables, wrapped_by

# Characters. The first limit is the larger, so that what follows a long heredoc is still read.
_MAX_LINE = 100_000
_MAX_WITHOUT_HEREDOCS = 8_000
_MAX_COMMANDS = 40
_MAX_WORDS = 40  # Of one command.
_MAX_DEPTH = 4

_HEREDOC = r"""(?s)(?<!<)<<-?[ \t]*['"]?(\w+)([^\n]*).*?(?:\n[ \t]*\1\b|\Z)"""
_TOKEN = r"""(?s)#[^\n]*|[;&|()`\n]|(?:[^\s;&|()`'"\\]+|\\.|'[^']*'?|"(?:[^"\\]+|\\.)*+"?)+"""
_SEPARATORS = frozenset(";&|()`\n")
_KEYWORDS = ("{", "!", "if", "then", "elif", "else", "while", "until", "do")


def commands_in(line: str) -> list[Command]:
    """Return the commands of a line, and those that they run in turn. Quoted text, heredocs and comments hold none."""
    line = line[:_MAX_LINE].replace("\\\n", " ")
    if "<<" in line:
        line = re.sub(_HEREDOC, lambda heredoc: heredoc[2].lstrip("'\""), line)
    return list(islice(_in_script(line[:_MAX_WITHOUT_HEREDOCS], _MAX_DEPTH), _MAX_COMMANDS))


def _in_script(script: str, depth: int) -> Iterator[Command]:
    words: list[str] = []
    for token in [*re.findall(_TOKEN, script), ";"] if depth else ():
        if token in _SEPARATORS:
            yield from _in_words(words[:_MAX_WORDS], depth)
            words = []
        elif not token.startswith("#"):
            words.append(_unquoted(token))
            if '"' in token and "$(" in token and not token.startswith("'"):
                yield from _in_script(token.partition("$(")[2].rpartition(")")[0], depth - 1)


def _in_words(words: Words, depth: int) -> Iterator[Command]:
    variables, words = without_variables(list(dropwhile(_KEYWORDS.__contains__, words)))
    if not (words and depth):
        return
    yield read_command(words, variables)
    for inner in (*wrapped_by(words), launched_by(words)):
        yield from _in_script(inner, depth - 1) if isinstance(inner, str) else _in_words(inner, depth - 1)


def _unquoted(token: str) -> str:
    return token[1:-1] if token[0] in "'\"" and token[0] == token[-1] else token
