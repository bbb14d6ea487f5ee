"""What a command, an edit or a prompt shows of the work at hand. This is a light module.

A cue is a word or two after a mark that says where they were seen.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from skill_workshop_mcp.text.stems import stem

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

_LEADING_ARGUMENTS = 3
_MAX_WORDS = 150  # Stemming is most of the cost of a match.

_WORD = r"[A-Z]?[a-z]{2,}+[0-9]?|[A-Z]{2,}+(?![a-z])"


def of_command(words: Sequence[str]) -> Iterator[str]:
    """Yield the cues of one command: its program, then its arguments."""
    program, *rest = words
    arguments = [word for word in rest if not word.startswith("-")][:_LEADING_ARGUMENTS]
    yield f"{COMMAND}*"
    yield from (COMMAND + " ".join([program, *arguments[:count]]) for count in range(len(arguments) + 1))
    # A task's name, such as "test:unit", says what it does whichever program runs it.
    tasks = [part for word in arguments if "/" not in word for part in word.split(":")]
    yield from (f"{COMMAND}* {task}" for task in tasks)
    yield from _terms(ARGUMENT, " ".join(words))


def of_path(path: str) -> Iterator[str]:
    name = path.rpartition("/")[2].lower()
    yield from (f"{FILE}*", FILE + name, f"{FILE}.{name.rpartition('.')[2]}")
    yield from (FILE + word for word in _words(path))
    yield from _terms(PATH, path)


def of_code(text: str) -> Iterator[str]:
    return _terms(CODE, text)


def _terms(mark: str, text: str) -> Iterator[str]:
    return (mark + stem(word) for word in _words(text))


def _words(text: str) -> Iterator[str]:
    """Yield the first distinct words, in lower case. An identifier gives its parts."""
    return islice(dict.fromkeys(map(str.lower, re.findall(_WORD, text))), _MAX_WORDS)
