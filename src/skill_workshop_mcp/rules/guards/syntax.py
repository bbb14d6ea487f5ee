"""A script's syntax tree, with what `tree-sitter-bash` reads otherwise than bash put right."""

import re
import time
from functools import cache
from typing import NamedTuple

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

_CHUNK = 1024  # Bytes that the parser gets between two looks at the clock.
_MAX_HEREDOCS = 50  # Each costs a parse. Any more are left to the grammar, which is right about most.
_MAX_PIPES = 300  # A syntax error after a pipeline costs time and memory by the square of its length.
_PARSING_SHARE = 0.7  # Of the time. The rest is for reading the tree.
_HEREDOC = rb"""(?<!<)<<(-?)[ \t]*((?:'[^'\n]*'|"[^"\n]*"|\\.|[^\s;&|<>()'"\\`])+)"""
_LINE_END = rb"""(?s)(?:\\.|'[^']*'|"(?:\\.|[^"\\])*+"|(?<=\s)#[^\n]*|[^\n])*+\n?"""


class Syntax(NamedTuple):
    source: bytes
    root: Node
    expansions: list[str]
    """For each heredoc that may hold a substitution, a script that holds the same."""


def parse(script: str, deadline: float) -> Syntax:
    """Parse as much as the time allows.

    Heredocs are cut out first. The grammar ends one at any line that starts like its delimiter, and so would take the
    rest of the text for commands.

    Args:
        deadline: By `time.thread_time`.
    """
    deadline -= (deadline - time.thread_time()) * (1 - _PARSING_SHARE)
    source = script.replace("\r\n", "\n").encode(errors="replace")
    # The grammar takes the gap between `one` `two` for an empty substitution.
    source = re.sub(rb"`(\s+)`", rb"`\1''`", source)
    # After `==` it reads on as in a regular expression, past the end of the command. `=` means the same in a test.
    source = re.sub(rb"(?<=\s)==(?=\s)", b"=", source)
    if source.count(b"|") > _MAX_PIPES:
        source = re.sub(rb"\|[|&]?", b";", source)  # A list runs the same commands.
    expansions: list[str] = []
    root, position = _tree(source, deadline), 0
    for _ in range(_MAX_HEREDOCS):
        heredoc = _next_heredoc(source, root, position, deadline)
        if heredoc is None:
            break
        rest, body = _without_body(source[heredoc.end() :], heredoc)
        shorter = source[: heredoc.start()] + b"<_" + rest
        tree = _tree(shorter, deadline)
        if time.thread_time() > deadline:
            break
        source, root, position = shorter, tree, heredoc.start()
        if not re.search(rb"""['"\\]""", heredoc[2]) and re.search(rb"\$\(|`", body):
            expansions.append(': "{}"'.format(body.decode(errors="replace").replace('"', "'")))
    return Syntax(source, root, expansions)


@cache
def _language() -> Language:
    return Language(tree_sitter_bash.language())


def _tree(source: bytes, deadline: float) -> Node:
    def read(offset: int, _: object) -> bytes:
        return source[offset : offset + _CHUNK] if time.thread_time() < deadline else b""

    parser = Parser(_language())
    return (parser.parse(source) if len(source) <= _CHUNK else parser.parse(read)).root_node


def _next_heredoc(source: bytes, root: Node, position: int, deadline: float) -> re.Match[bytes] | None:
    """Pass over a `<<` in quotes, in a comment or in arithmetic."""
    for match in re.compile(_HEREDOC).finditer(source, position):
        if time.thread_time() > deadline:
            break
        delimiter = root.descendant_for_byte_range(match.start(2), match.start(2) + 1)
        if delimiter and delimiter.type == "heredoc_start":
            return match
    return None


def _without_body(rest: bytes, heredoc: re.Match[bytes]) -> tuple[bytes, bytes]:
    """Part what follows a heredoc's opening into the script and the body."""
    line = re.match(_LINE_END, rest)
    start = line.end() if line else 0
    delimiter = re.escape(re.sub(rb"""['"\\]""", b"", heredoc[2]))
    indent = rb"\t*" if heredoc[1] else b""
    end = re.compile(rb"(?m)^%b%b(?:$\n?|(?=\)))" % (indent, delimiter)).search(rest, start)
    return (rest[:start] + rest[end.end() :], rest[start : end.start()]) if end else (rest[:start], rest[start:])
