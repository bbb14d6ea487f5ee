"""Cuts a `SKILL.md` into the pieces that can be quoted alone: bullets and paragraphs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from skill_workshop_mcp.skills.frontmatter import body_offset

_MARKER = re.compile(r"(?:[-*+•]|\d{1,3}[.)])[ \t]+(?:\[[ xX]\][ \t]+)?")
_FENCE = re.compile(r"`{3,}(?!.*`)|~{3,}")
_HEADING_OR_RULER = re.compile(r"#{1,6}(?:\s|$)|[-=*_][-=*_ ]{2,}$")


@dataclass(frozen=True, slots=True)
class Passage:
    line: int
    """Where it starts in the file, counting from 1."""
    text: str
    is_rule: bool
    """Whether it is a list item. Its text then has the nested lines, and not the marker."""


def passages(text: str) -> list[Passage]:
    """Return the list items and paragraphs of a `SKILL.md`. Fenced code is kept only as part of an item."""
    return [_passage(number, lines) for number, lines in _blocks(text)]


def _blocks(text: str) -> Iterator[tuple[int, list[str]]]:
    start = 0
    block: list[str] = []
    after_gap = False
    for number, line in _lines(text):
        if not line:
            after_gap = True
            continue
        is_code = _FENCE.match(line.lstrip()) is not None
        is_heading = _HEADING_OR_RULER.match(line.lstrip())
        if block and (is_heading or not _continues(block[0], line, after_gap or is_code)):
            yield start, block
            block = []
        if block or not (is_heading or is_code):
            start = start if block else number
            block.append(line)
        after_gap = is_code
    if block:
        yield start, block


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield the numbered lines after the frontmatter. A fenced block counts as one line, and a comment as a blank."""
    end = body_offset(text)
    lines = enumerate(map(str.rstrip, text[end:].removeprefix("\ufeff").split("\n")), text.count("\n", 0, end) + 1)
    for number, line in lines:
        if fence := _FENCE.match(line.lstrip()):
            yield number, "\n".join([line, *_through(lines, rf"^\s*{fence[0]}+$")])
        elif line.lstrip().startswith("<!--"):
            if "-->" not in line:
                _through(lines, "-->")
            yield number, ""
        else:
            yield number, line


def _through(lines: Iterator[tuple[int, str]], closer: str) -> list[str]:
    """Take lines up to and with the one that has the pattern `closer`."""
    taken = []
    closes = re.compile(closer).search
    for _, line in lines:
        taken.append(line)
        if closes(line):
            break
    return taken


def _continues(first: str, line: str, after_gap: bool) -> bool:
    if _MARKER.match(first.lstrip()) and _indent(line) > _indent(first):
        return True
    return not after_gap and not _MARKER.match(line.lstrip())


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _passage(number: int, lines: list[str]) -> Passage:
    text = "\n".join(lines).lstrip()
    marker = _MARKER.match(text)
    return Passage(number, text[marker.end() :] if marker else text, is_rule=bool(marker))
