"""Adds text to the sections of a skill, keeping every other byte."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from skill_workshop_mcp.skills.outline import Outline, heading_key, newline_of

_LIST_ITEM = re.compile(r"\s*(?:[-*+]|\d+[.)])\s")
_RULE = re.compile(r"(?:-{3,}|\*{3,}|_{3,})\s*")


class _Part(NamedTuple):
    """A run of the new text that goes to one place."""

    section: str
    subsection: str
    lines: list[str]


def tidy(body: str) -> list[str]:
    """Return the lines of `body` without endings or blank lines around them, and with any open fence closed."""
    outline = Outline(body.removeprefix("\ufeff"), has_frontmatter=False)
    lines = _trim([line.rstrip("\r\n") for line in outline.lines])
    return [*lines, outline.closer] if outline.closer else lines


def append(text: str, section: str, body: str) -> str:
    """Put `body` at the end of `section`, adding that if it is missing.

    Text under a heading of `body` goes to that heading if the file has it, so that none is repeated.
    Lines that already stand there are not added again.
    """
    outline = Outline(text)
    for index, part in enumerate(list(_parts(outline, section, tidy(body)))):
        outline = Outline(text) if index else outline
        text = _add(outline, part)
    return text


def repeated_headings(before: str, after: str) -> list[str]:
    """Return the section titles that an edit would make stand twice."""
    old, new = (Counter(h.key for h in Outline(text).headings if h.level == 2) for text in (before, after))
    return [title for title, count in new.items() if count > max(1, old[title])]


def _parts(file: Outline, section: str, lines: list[str]) -> Iterator[_Part]:
    headings = Outline("\n".join(lines), has_frontmatter=False).headings
    if headings and headings[0].level == 1 and headings[0].lines.start == 0:
        # The file has a title of its own.
        start, headings = headings[0].lines.stop, headings[1:]
    else:
        start = 0

    subsection = ""
    is_new = False  # Inside a run of sections that the file lacks, which go to its end together.
    for heading in headings:
        parent = file.find(section)
        if heading.level <= 2:
            is_known = file.find(heading.title) is not None
            if is_new and not is_known:
                continue
            yield from _part(section, subsection, lines[start : heading.lines.start])
            section, subsection, start, is_new = heading.title, "", heading.lines.stop, not is_known
        elif heading.key == heading_key(section) and not any(lines[start : heading.lines.start]):
            start = heading.lines.stop
        elif parent and file.find(heading.title, file.section(parent)):
            yield from _part(section, subsection, lines[start : heading.lines.start])
            subsection, start = heading.title, heading.lines.stop
        elif subsection:
            yield from _part(section, subsection, lines[start : heading.lines.start])
            subsection, start = "", heading.lines.start
    yield from _part(section, subsection, lines[start:])


def _part(section: str, subsection: str, lines: list[str]) -> Iterator[_Part]:
    if lines := _trim(lines):
        yield _Part(section, subsection, lines)


def _add(file: Outline, part: _Part) -> str:
    heading = file.find(part.section)
    if heading and part.subsection:
        heading = file.find(part.subsection, file.section(heading))
    if heading is None:
        return _insert(file, len(file.lines), [f"## {part.section}", "", *part.lines])

    section = file.section(heading)
    if _already_holds(file, section, part.lines):
        return "".join(file.lines)
    if file.closer and section.stop == len(file.lines):
        return _insert(file, section.stop, part.lines)
    # The section's text ends before the blank lines, and any rule, that part it from the next.
    end = section.stop
    while end > section.start and (not file.lines[end - 1].strip() or _RULE.fullmatch(file.lines[end - 1])):
        end -= 1
    return _insert(file, end, part.lines)


def _already_holds(file: Outline, section: range, lines: list[str]) -> bool:
    wanted = [line.rstrip() for line in lines]
    present = [line.rstrip() for line in file.lines[: section.stop]]
    return any(
        present[start] == wanted[0]
        and present[start : start + len(wanted)] == wanted
        and not file.is_inside_verbatim(start)
        for start in section
    )


def _insert(file: Outline, at: int, lines: list[str]) -> str:
    above, below = "".join(file.lines[:at]), "".join(file.lines[at:])
    newline = newline_of(above + below)
    previous = file.lines[at - 1].strip("\ufeff \t\r\n") if at else ""
    continues_list = at - 1 in file.list_lines and _LIST_ITEM.match(lines[0])

    if file.closer and not below:
        lines = [file.closer, "", *lines]
    elif previous and not continues_list:
        lines = ["", *lines]
    if below and file.lines[at].strip():
        lines = [*lines, ""]
    if above.removeprefix("\ufeff") and not above.endswith(("\n", "\r")):
        above += newline
    return above + "".join(line + newline for line in lines) + below


def _trim(lines: Sequence[str]) -> list[str]:
    filled = [index for index, line in enumerate(lines) if line.strip()]
    return list(lines[filled[0] : filled[-1] + 1]) if filled else []
