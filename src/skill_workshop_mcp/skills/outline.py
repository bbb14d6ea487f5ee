"""The shape of a Markdown file: its lines, headings and code fences."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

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


class Block(NamedTuple):
    """A heading, a paragraph or a list item."""

    kind: Literal["heading", "paragraph", "item"]
    lines: range
    text: str
    """On one line. An item's is that of its first paragraph."""
    level: int = 0
    """A heading's."""
    children: Sequence["Block"] = ()
    """The items nested in an item."""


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
        tokens = self._tokens = PARSER.parse(source)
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

    @functools.cached_property
    def blocks(self) -> list[Block]:
        """The headings, paragraphs and list items that are inside nothing else."""
        blocks: list[Block] = []
        open_items: list[list[Block]] = [blocks]
        quotes = 0
        for index, token in enumerate(self._tokens):
            quotes += token.nesting if token.tag == "blockquote" else 0
            if quotes or (token.map and token.map[0] >= len(self.lines)):
                continue
            if token.type == "list_item_close":
                open_items.pop()
            elif token.type == "list_item_open":
                children: list[Block] = []
                open_items[-1].append(Block("item", self._filled(token.map), self._text_after(index + 1), 0, children))
                open_items.append(children)
            elif token.type == "heading_open" and token.level == 0:
                blocks.append(Block("heading", self._filled(token.map), self._text_after(index), int(token.tag[1])))
            elif token.type == "paragraph_open" and token.level == 0:
                blocks.append(Block("paragraph", self._filled(token.map), self._text_after(index)))
        return blocks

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

    def _text_after(self, index: int) -> str:
        following = self._tokens[index + 1]
        return " ".join(following.content.split()) if following.type == "inline" else ""

    def _filled(self, span: list[int] | None) -> range:
        """Return a token's lines without the blank ones at its end."""
        start, stop = span or (0, 0)
        stop = min(stop, len(self.lines))
        while stop > start + 1 and not self.lines[stop - 1].strip():
            stop -= 1
        return range(start, stop)


def heading_key(title: str) -> str:
    return " ".join(title.casefold().split()).strip("*_: ")
