"""The shape of a Markdown file: its lines, headings and code fences."""

import functools
import re
from dataclasses import dataclass

from skill_workshop_mcp.skills.frontmatter import body_offset
from skill_workshop_mcp.text.lines import BOM, split_lines

LIST_ITEM = re.compile(r"\s*(?:[-*+]|\d+[.)])\s")


@dataclass(frozen=True)
class Heading:
    lines: range
    level: int
    title: str

    @functools.cached_property
    def key(self) -> str:
        return heading_key(self.title)


class Outline:
    """A parsed file. Line numbers count from 0, and include the frontmatter's lines."""

    def __init__(self, text: str, *, has_frontmatter: bool = True) -> None:
        from skill_workshop_mcp.skills.markdown import PARSER  # Here, because the hook edits nothing on most turns.

        self.lines = split_lines(text)
        self.body_start = len(split_lines(text[: body_offset(text)])) if has_frontmatter else 0
        self.headings: list[Heading] = []
        self.verbatim: list[range] = []
        """The code fences and HTML comments."""
        self.closer = ""
        """What would close a fence or comment that is still open at the end of the file."""
        self.list_lines: set[int] = set()

        # The extra paragraph is swallowed by a block that was left open, which gives that block away.
        source = "\n" * self.body_start + "".join(self.lines[self.body_start :]).removeprefix(BOM) + "\n\n.\n"
        tokens = PARSER.parse(source)
        for index, token in enumerate(tokens):
            lines = range(*token.map or (0, 0))
            if token.type == "heading_open" and token.level == 0:
                title = " ".join(tokens[index + 1].content.split())
                self.headings.append(Heading(lines, int(token.tag[1]), title))
            elif token.type in ("bullet_list_open", "ordered_list_open") and token.level == 0:
                self.list_lines.update(lines)
            elif token.type in ("fence", "html_block"):
                self.verbatim.append(lines)
                if token.level == 0 and token is tokens[-1]:
                    self.closer = token.markup or "-->"

    def find(self, title: str, within: range | None = None) -> Heading | None:
        """Return the heading with this title, in any case. A section comes before a page title."""
        key = heading_key(title)
        found = [h for h in self.headings if h.key == key and (within is None or h.lines.start in within)]
        return min(found, key=lambda heading: (heading.level == 1, heading.level), default=None)

    def section(self, heading: Heading) -> range:
        """Return the lines under a heading, with its subsections. A page title has none."""
        deepest = 6 if heading.level == 1 else heading.level
        ends = (h.lines.start for h in self.headings if h.lines.start > heading.lines.start and h.level <= deepest)
        return range(heading.lines.stop, next(ends, len(self.lines)))

    def is_inside_verbatim(self, line: int) -> bool:
        return any(block.start < line < block.stop for block in self.verbatim)


def heading_key(title: str) -> str:
    return " ".join(title.casefold().split()).strip("*_: ")
