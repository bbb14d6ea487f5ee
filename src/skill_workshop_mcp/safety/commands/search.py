"""Finding the commands of every table in a text."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache

from skill_workshop_mcp.safety.checks import PIPE_TO_SHELL, Hit
from skill_workshop_mcp.safety.commands import downloads, exfiltration, housekeeping
from skill_workshop_mcp.safety.commands.command import Command
from skill_workshop_mcp.safety.lines import View
from skill_workshop_mcp.text.patterns import Pattern

COMMANDS = (*downloads.COMMANDS, *exfiltration.COMMANDS, *housekeeping.COMMANDS)

_REST_OF_COMMAND = re.compile(r"[^`\n]*")


def find_commands(view: View) -> Iterator[Hit]:
    text = view.text
    line_ends = [match.start() for match in re.finditer("\n", text)]

    @cache
    def spans(pattern: Pattern) -> list[tuple[int, int]]:
        return [match.span() for match in pattern.finditer(text)]

    def chains(command: Command) -> Iterator[tuple[int, int]]:
        cued = [step.cued_lines(text) for step in command.steps]
        if not (all(cued) if command.extra_lines else set.intersection(*cued)):
            return
        first, *rest = command.steps
        for start, end in spans(first):
            for step in rest:
                index = bisect_left(spans(step), (end, 0))
                if index == len(spans(step)):
                    return
                end = spans(step)[index][1]
            if bisect_left(line_ends, end) - bisect_left(line_ends, start) <= command.extra_lines:
                yield start, end

    for command in COMMANDS:
        for span, evidence in _whole_commands(text, chains(command)):
            yield Hit(command.check, command.name, *view.lines(*span), evidence)
    for span, evidence in _whole_commands(text, downloads.saved_and_run(text)):
        yield Hit(PIPE_TO_SHELL, "a download saved and run at once", *view.lines(*span), evidence)


def _whole_commands(text: str, spans: Iterator[tuple[int, int]]) -> Iterator[tuple[tuple[int, int], str]]:
    """Each span and its text, with the rest of its line or code span, leaving out those that overlap."""
    done = 0
    for start, end in spans:
        if start >= done and (rest := _REST_OF_COMMAND.match(text, end)):
            done = rest.end()
            yield (start, done), " ".join(text[start:done].split())
