"""Cuts a `SKILL.md` into the pieces that can be quoted alone: bullets and paragraphs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from skill_workshop_mcp.skills.frontmatter import Frontmatter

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
    """Return the list items and paragraphs of a `SKILL.md`, without frontmatter, headings or fenced code."""
    return [_passage(number, lines) for number, lines in _blocks(text)]


def _blocks(text: str) -> Iterator[tuple[int, list[str]]]:
    start = 0
    block: list[str] = []
    after_gap = False
    for number, line in _prose(text):
        if not line:
            after_gap = True
            continue
        is_heading = _HEADING_OR_RULER.match(line.lstrip())
        if block and (is_heading or not _continues(block[0], line, after_gap)):
            yield start, block
            block = []
        if not is_heading:
            start = start if block else number
            block.append(line)
        after_gap = False
    if block:
        yield start, block


def _prose(text: str) -> Iterator[tuple[int, str]]:
    """Yield the numbered lines after the frontmatter. A fenced block counts as one blank line."""
    end = Frontmatter.parse(text).end
    fence = ""
    for number, line in enumerate(text[end:].removeprefix("\ufeff").split("\n"), text.count("\n", 0, end) + 1):
        bare = line.strip()
        if fence:
            if bare.startswith(fence) and not bare.strip(fence[0]):
                fence = ""
        elif opening := _FENCE.match(bare):
            fence = opening[0]
            yield number, ""
        else:
            yield number, line.rstrip()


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
