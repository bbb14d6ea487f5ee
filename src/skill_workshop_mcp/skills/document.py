"""Adds text to the sections of a skill, keeping every other byte."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.skills.outline import LIST_ITEM, Outline, heading_key
from skill_workshop_mcp.text.lines import BOM, newline_of

_DEEPEST = 6
_RULE = re.compile(r"(?:-{3,}|\*{3,}|_{3,})\s*")


class _Part(NamedTuple):
    """The new text that goes to one place."""

    section: str
    subsection: str
    lines: list[str]


def tidy(body: str) -> list[str]:
    """Return the lines of `body` without endings or blank lines around them, and with any open fence closed."""
    outline = Outline(body.removeprefix(BOM), has_frontmatter=False)
    lines = _trim([line.rstrip("\r\n") for line in outline.lines])
    return [*lines, outline.closer] if outline.closer else lines


def append(text: str, section: str, body: str) -> str:
    """Put `body` at the end of `section`, adding that if it is missing.

    Text under a heading of `body` goes to that heading if the file has it, so that none is repeated.
    Lines that already stand there are not added again.
    """
    file = Outline(text)
    new_sections: list[str] = []
    for part in _merged(_parts(file, _as_title(section), _without_title(file, tidy(body)))):
        if file.find(part.section):
            file = Outline(_add(file, part))
        else:
            new_sections += ["", f"## {part.section}", "", *part.lines]
    return insert(file, _place_for_sections(file), new_sections[1:]) if new_sections else "".join(file.lines)


def holds(text: str, body: str) -> bool:
    """Whether the lines of `body` stand together anywhere in `text`, outside a code fence."""
    file, lines = Outline(text), tidy(body)
    return bool(lines) and _already_holds(file, range(file.body_start, len(file.lines)), lines)


def repeated_headings(before: str, after: str) -> list[str]:
    """Return the section titles that an edit would make stand twice."""
    old, new = (Counter(h.key for h in Outline(text).headings if h.level == 2) for text in (before, after))
    return [title for title, count in new.items() if count > max(1, old[title])]


def _place_for_sections(file: Outline) -> int:
    """Return the end of the file or, if a fence that is never closed swallows that, the start of the last section."""
    starts = [heading.lines.start for heading in file.headings if heading.level == 2]
    return starts[-1] if file.closer and starts else len(file.lines)


def _as_title(section: str) -> str:
    """Return the title that a heading for `section` has, whether or not it came with `#` marks of its own."""
    words = re.sub(r"^#+ ", "", " ".join(section.split()) + " ")
    if not (title := Outline(f"## {words}").headings[0].title):
        raise WorkshopError(f"section {section[:80]!r} has no words. Give a heading's title, such as Workflow.")
    return title


def _without_title(file: Outline, lines: list[str]) -> list[str]:
    """A file has one title. A second becomes a subheading, unless it is a repeat or has no text of its own."""
    body = Outline("\n".join(lines), has_frontmatter=False)
    if not body.headings or (title := body.headings[0]).level > 1 or title.lines.start > 0:
        return lines
    own, rest = body.section(title), lines[title.lines.stop :]
    is_needless = file.find(title.title) or (rest and not _trim(lines[own.start : own.stop]))
    return rest if is_needless else [f"### {title.title}", *rest]


def _parts(file: Outline, section: str, lines: list[str]) -> Iterator[_Part]:
    """Cut the new text at each heading that starts a section or a subsection."""
    subsection, start, level = "", 0, _DEEPEST
    for heading in Outline("\n".join(lines), has_frontmatter=False).headings:
        if heading.level > level:
            continue
        yield _Part(section, subsection, lines[start : heading.lines.start])
        subsection, start, level = "", heading.lines.stop, heading.level
        parent = file.find(section)
        if heading.level <= 2 or heading.key == heading_key(section):
            section, level = heading.title or section, _DEEPEST
        elif parent and file.find(heading.title, file.section(parent)):
            subsection = heading.title
        else:
            start = heading.lines.start
    yield _Part(section, subsection, lines[start:])


def _merged(parts: Iterable[_Part]) -> Iterable[_Part]:
    places: dict[tuple[str, str], _Part] = {}
    for section, subsection, lines in parts:
        if lines := _trim(lines):
            place = places.setdefault((heading_key(section), heading_key(subsection)), _Part(section, subsection, []))
            place.lines.extend(["", *lines] if place.lines else lines)
    return places.values()


def _add(file: Outline, part: _Part) -> str:
    section = range(len(file.lines))
    for title in filter(None, (part.section, part.subsection)):
        if heading := file.find(title, section):
            section = file.section(heading)
    if _already_holds(file, section, part.lines):
        return "".join(file.lines)
    if file.closer and section.stop == len(file.lines):
        return insert(file, section.stop, part.lines)
    # The section's text ends before the blank lines, and any rule, that part it from the next.
    end = section.stop
    while end > section.start and (not file.lines[end - 1].strip() or _RULE.fullmatch(file.lines[end - 1])):
        end -= 1
    return insert(file, end, part.lines)


def _already_holds(file: Outline, section: range, lines: list[str]) -> bool:
    wanted = [line.rstrip() for line in lines]
    present = [line.rstrip() for line in file.lines[: section.stop]]
    return any(
        present[start] == wanted[0]
        and present[start : start + len(wanted)] == wanted
        and not file.is_inside_verbatim(start)
        for start in section
    )


def insert(file: Outline, at: int, lines: list[str]) -> str:
    above, below = "".join(file.lines[:at]), "".join(file.lines[at:])
    newline = newline_of(above + below)
    previous = file.lines[at - 1].strip("\ufeff \t\r\n") if at else ""
    continues_list = at - 1 in file.list_lines and LIST_ITEM.match(lines[0])

    if file.closer and not below:
        lines = [file.closer, "", *lines]
    elif previous and not continues_list:
        lines = ["", *lines]
    if below and file.lines[at].strip():
        lines = [*lines, ""]
    if above.removeprefix(BOM) and not above.endswith(("\n", "\r")):
        above += newline
    return above + "".join(line + newline for line in lines) + below


def _trim(lines: Sequence[str]) -> list[str]:
    filled = [index for index, line in enumerate(lines) if line.strip()]
    return list(lines[filled[0] : filled[-1] + 1]) if filled else []
