"""Finds the lines of a rule file that were meant to do something, and do nothing."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from skill_workshop_mcp.rules.book import RuleBook, RuleFile
from skill_workshop_mcp.rules.form import Item
from skill_workshop_mcp.rules.guards.patterns import problem_with
from skill_workshop_mcp.safety.secrets import mask
from skill_workshop_mcp.text.display import one_line
from skill_workshop_mcp.text.lines import split_lines

_MAX_VALUE = 120
# A list's name, in any number, and then nothing but code.
_LIST_LIKE = re.compile(r"[\s*+-]*(?:forbid|protect|path|command)s?\W{0,2}:\W{0,3}?(?:`[^`]+`[,\s]*)+", re.IGNORECASE)
_MISPLACED = "Write it as an item under its rule, indented by two spaces: - forbid, protect, paths or commands."


class Fault(NamedTuple):
    skill: str
    message: str


def faults_in(book: RuleBook) -> list[Fault]:
    # In a worktree, the main checkout's copy of a file has the same faults.
    faults = {
        (file.skill, line, cause): Fault(file.skill, f"{book.shown(file.path)}, line {line + 1}, does nothing. {cause}")
        for file in book.files
        for line, cause in _faults_of(file)
    }
    return list(faults.values())


def _faults_of(file: RuleFile) -> Iterator[tuple[int, str]]:
    lines = split_lines(file.text)
    for item in file.items:
        yield from _bad_values(item)
        unread = set(item.lines) - {line for _, _, line in item.list_lines}
        yield from ((line, _MISPLACED) for line in sorted(unread) if _LIST_LIKE.fullmatch(lines[line]))


def _bad_values(item: Item) -> Iterator[tuple[int, str]]:
    for name, value, line in item.list_lines:
        if problem := problem_with(name, value):
            yield line, f'The {name} pattern "{one_line(mask(value), _MAX_VALUE)}" {problem}'
        elif name == "first" and not item.rule.commands:
            yield line, "It has no commands to come before. Add a commands list to the rule."
