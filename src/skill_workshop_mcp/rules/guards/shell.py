"""Finds the commands that a command line would run."""

import re
import time
from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from itertools import dropwhile
from typing import NamedTuple, TypeVar

from tree_sitter import Node

from skill_workshop_mcp.rules.guards import syntax
from skill_workshop_mcp.rules.guards.programs import Command, read_command
from skill_workshop_mcp.rules.guards.wrappers import Words, launched_by, without_variables, wrapped_by

_SECONDS = 0.9  # Of processor time. What has not been read by then goes ahead, as it does when the hook fails.
_MAX_WRAPPERS = 12  # Around one command. Each copies its words.
_LONG_SCRIPT = 10_000  # Bytes. Of a longer one, only the parts that hold a cue are read.
_MAX_PIECES = 2000  # Words of a command, or parts of a word. Of more, the middle is left out.
_MAX_VARIABLE = 1000  # Characters. `A=$A$A` doubles one.
_UNKNOWN = "$_"  # Stands for the output of a substitution.

_COMMANDS = ("command", "declaration_command", "unset_command")
_MAY_HOLD_MORE = re.compile(rb"[`(=]")  # A substitution or an assignment.
_SHELL_SYNTAX = re.compile(rb"""[\n'"\\$`<>#(]""")
_EXPANSIONS = ("simple_expansion", "expansion")
# Where the grammar loses its way, as in `time { make; }`, it takes these for programs.
_KEYWORDS = ("{", "!", "if", "then", "elif", "else", "while", "until", "do")

_Piece = TypeVar("_Piece")


class Call(NamedTuple):
    words: Words
    command: Command
    is_launched: bool
    """Whether `uv run`, `npx` or their like starts it."""


def calls_in(script: str, cues: Collection[str] = ()) -> list[Call]:
    """Return the calls in the order in which they would start.

    Args:
        cues: Words of which each call that matters holds one. Others may then be left out.
    """
    return list(_Search(cues).in_script(script, depth=0, is_launched=False))


class _Search:
    def __init__(self, cues: Collection[str]) -> None:
        self._cues = cues
        self._deadline = time.thread_time() + _SECONDS
        self._variables: dict[str, str] = {}

    def in_script(self, script: str, depth: int, is_launched: bool) -> Iterator[Call]:
        parsed = syntax.parse(script, self._deadline)
        reader = _WordReader(parsed.source, self._variables)
        for node, tail in self._statements(parsed):
            if node.type == "variable_assignment":
                reader.assign(node)
                continue
            for words in reader.lines(node, tail):
                yield from self._in_words(words, (), depth, is_launched)
        for expansion in parsed.expansions if depth < _MAX_WRAPPERS else ():
            yield from self.in_script(expansion, depth + 1, is_launched)

    def _in_words(self, words: Words, inherited: Words, depth: int, is_launched: bool) -> Iterator[Call]:
        variables, words = without_variables(list(dropwhile(_KEYWORDS.__contains__, words)))
        if not words or depth > _MAX_WRAPPERS or self._is_late():
            return
        variables = [*inherited, *variables]
        yield Call(words, read_command(words, variables), is_launched)
        for inner in wrapped_by(words):
            if isinstance(inner, str):
                yield from self.in_script(inner, depth + 1, is_launched)
            else:
                yield from self._in_words(inner, variables, depth + 1, is_launched)
        yield from self._in_words(launched_by(words), variables, depth + 1, is_launched=True)

    def _statements(self, parsed: syntax.Syntax) -> Iterator[tuple[Node, list[Node]]]:
        """Yield commands and assignments, each after those inside it, and with the redirections that follow it."""
        marks = self._marks(parsed.source)
        stack: list[tuple[Node, list[Node], bool]] = [(parsed.root, [], False)]
        while stack and not self._is_late():
            node, tail, was_entered = stack.pop()
            if was_entered:
                yield node, tail
                continue
            is_command = node.type in _COMMANDS
            if is_command or node.type == "variable_assignment":
                stack.append((node, tail, True))
            if is_command and not _MAY_HOLD_MORE.search(parsed.source, node.start_byte, node.end_byte):
                continue
            for child, its_tail in reversed(_children(node, [] if is_command else tail)):
                if marks is None or its_tail or _holds(child, marks):
                    stack.append((child, its_tail, False))

    def _marks(self, source: bytes) -> list[int] | None:
        if len(source) < _LONG_SCRIPT or not self._cues:
            return None
        cues = b"|".join(re.escape(cue.encode(errors="replace")) for cue in self._cues)
        return [match.start() for match in re.finditer(cues, source)]

    def _is_late(self) -> bool:
        return time.thread_time() > self._deadline


class _WordReader:
    """Reads words as the program would get them: unquoted, and with the variables that the script itself has set."""

    def __init__(self, source: bytes, variables: dict[str, str]) -> None:
        self._source = source
        self._variables = variables

    def assign(self, node: Node) -> None:
        name, _, value = self._value(node).partition("=")
        self._variables[name] = value if len(value) <= _MAX_VARIABLE else _UNKNOWN

    def lines(self, command: Node, tail: Sequence[Node]) -> Iterator[list[str]]:
        """Yield a command's words. After a long pipeline the grammar runs lines together, so there may be more."""
        if not tail and not _SHELL_SYNTAX.search(self._source, command.start_byte, command.end_byte):
            yield _ends(self._text(command).split())
            return
        words: list[str] = []
        end = command.start_byte
        for node in _arguments(_ends([*command.children, *tail])):
            gap = self._source[end : node.start_byte + 1].replace(b"\\\n", b"")
            if b"\n" in gap:
                yield words
                words = []
            value = self._value(node)
            words += value.split() if node.type in _EXPANSIONS else [value]
            end = node.end_byte
        yield _ends(words)

    def _value(self, node: Node) -> str:
        if node.type in ("command_substitution", "process_substitution"):
            which = re.compile(rb"(?:\$\(|`)(?:which|command -v) +([\w.-]+)[)`]").match(self._source, node.start_byte)
            return which[1].decode() if which else _UNKNOWN
        text = self._text(node)
        if node.type in _EXPANSIONS:
            name = re.fullmatch(r"(\s*)\$\{?(\w+)\}?", text)
            return name[1] + self._variables.get(name[2], f"${name[2]}") if name else _UNKNOWN
        if node.type == "raw_string":
            return text[1:-1]
        if node.type == "ansi_c_string":
            return re.sub(r"\\(.)", lambda escape: {"n": "\n", "t": "\t"}.get(escape[1], escape[1]), text[2:-1])
        if node.type == "string":
            return self._string(node)
        if node.type in ("concatenation", "variable_assignment"):
            return "".join(map(self._value, _ends(node.children)))
        return re.sub(r"\\(.)", r"\1", text.lstrip())

    def _string(self, node: Node) -> str:
        pieces, position = [], node.start_byte + 1
        for child in node.named_children[:_MAX_PIECES]:
            if child.type != "string_content":
                pieces += [self._quoted(position, child.start_byte), self._value(child)]
                position = child.end_byte
        return "".join(pieces) + self._quoted(position, node.end_byte - 1)

    def _quoted(self, start: int, end: int) -> str:
        return re.sub(r'\\(["$`\\])|\\\n', r"\1", self._source[start:end].decode(errors="replace"))

    def _text(self, node: Node) -> str:
        return self._source[node.start_byte : node.end_byte].decode(errors="replace")


def _children(node: Node, tail: list[Node]) -> list[tuple[Node, list[Node]]]:
    """Pair each child with the redirections that follow it. The grammar hangs them on a whole list or pipeline."""
    children = node.named_children
    if node.type == "redirected_statement":
        return [(child, [] if number else [*children[1:], *tail]) for number, child in enumerate(children)]
    heir = len(children) - 1 if node.type in ("list", "pipeline", "negated_command") else None
    return [(child, tail if number == heir else []) for number, child in enumerate(children)]


def _arguments(nodes: Sequence[Node]) -> Iterator[Node]:
    """In `git push >log --force`, the grammar takes `--force` for a second file."""
    for node in nodes:
        if node.type == "command_name":
            yield from node.children
        elif node.type == "file_redirect":
            yield from node.children_by_field_name("destination")[1:]
        elif node.type not in ("comment", "heredoc_redirect", "herestring_redirect"):
            yield node


def _ends(pieces: list[_Piece]) -> list[_Piece]:
    half = _MAX_PIECES // 2
    return pieces if len(pieces) <= _MAX_PIECES else pieces[:half] + pieces[-half:]


def _holds(node: Node, marks: list[int]) -> bool:
    return bisect_left(marks, node.start_byte) < bisect_left(marks, node.end_byte)
