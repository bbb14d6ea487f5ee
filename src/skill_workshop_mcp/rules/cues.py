"""What a command, an edit or a prompt shows of the work at hand. This is a light module.

A cue is a word or two after a mark that says where they were seen.
"""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from skill_workshop_mcp.text.stems import stem

if TYPE_CHECKING:
    from skill_workshop_mcp.rules.guards.programs import Command

PROMPT = "?"
"""A term of a prompt, or two that stand together."""
COMMAND = "$"
"""A program with its leading arguments; `*` for any program."""
ARGUMENT = "-"
"""A term of a command."""
FILE = "."
"""A file's name or ending, or a word of its path as it is spelled; `*` for any file."""
PATH = "/"
"""A term of a file's path."""
CODE = "+"
"""A term of the text that an edit puts in."""

_LEADING_OPERANDS = 3
_MAX_WORDS = 150  # Stemming is most of the cost of a match.

_WORD = r"[A-Z]?[a-z]{2,}+[0-9]?|[A-Z]{2,}+(?![a-z])"


def of_commands(commands: Sequence["Command"]) -> Iterator[str]:
    for command in commands:
        operands = command.operands[:_LEADING_OPERANDS]
        yield f"{COMMAND}*"
        yield from (COMMAND + " ".join([command.program, *operands[:count]]) for count in range(len(operands) + 1))
        # A task's name, such as "test:unit", says what it does whichever program runs it.
        yield from (f"{COMMAND}* {task}" for operand in operands for task in operand.split(":"))
    # A word with a space in it is a message, which says nothing about what the command does.
    words = [word for each in commands for word in (each.program, *each.operands, *each.options) if " " not in word]
    yield from _terms(ARGUMENT, " ".join(words))


def of_path(path: str) -> Iterator[str]:
    name = path.rpartition("/")[2].lower()
    yield from (f"{FILE}*", FILE + name, f"{FILE}.{name.rpartition('.')[2]}")
    yield from (FILE + word for word in _words(path))
    yield from _terms(PATH, os.path.splitext(path)[0])


def of_code(text: str) -> Iterator[str]:
    return _terms(CODE, text)


def _terms(mark: str, text: str) -> Iterator[str]:
    return (mark + stem(word) for word in _words(text))


def _words(text: str) -> Iterator[str]:
    """Yield the first distinct words, in lower case. An identifier gives its parts."""
    return islice(dict.fromkeys(map(str.lower, re.findall(_WORD, text))), _MAX_WORDS)
