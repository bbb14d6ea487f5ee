"""The list items and paragraphs of a Markdown file, each with the headings and the lead-in that govern it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from skill_workshop_mcp.skills.outline import Block, Outline
from skill_workshop_mcp.text.lines import BOM, with_line_feeds
from skill_workshop_mcp.text.sentences import split_sentences

NARROWS = re.compile(r"\b(?:never|not|no|don['’]?ts?|avoid|forbidden|only|if|when|unless|except)\b", re.IGNORECASE)
"""A heading or a lead-in with one of these words cannot be left out."""

_MAX_LEAD = 600  # Characters. Every rule under a lead repeats it, so of a longer one only the end is kept.
_CONFLICT_MARKER = re.compile(r"^(?:(?:<{7}|>{7}|\|{7})(?: .*)?|={7})$", re.MULTILINE)
# Text pasted from a web page, or typed with Option held on a Mac, has no-break spaces that look like any other.
_LINE_OPENING = re.compile(r"^[ \t\xa0]*(?:[-*+]|\d+[.)]|#+)[ \xa0]+", re.MULTILINE)
_POINTS_AHEAD = re.compile(r"\bthe following\b|\b(?:below|these)\W*$|^these\b.*\bonly\b", re.IGNORECASE)
_TABLE_RULE = re.compile(r"\| ?:?-+:? ?\||-{3}:? ?\| ?:?-{3}")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)


class Lead(NamedTuple):
    """A heading or a lead-in."""

    text: str
    lines: range
    level: int = 0

    @classmethod
    def of(cls, block: Block) -> "Lead":
        bare = re.sub(r"^(\*\*|__)(.*)\1(:?)$", r"\2", block.text).rstrip(":：. ")
        return cls(bare if len(bare) <= _MAX_LEAD else f"…{bare[-_MAX_LEAD:]}", block.lines, block.level)


class Statement(NamedTuple):
    """A top-level list item, or a paragraph that leads into no list."""

    block: Block
    headings: Sequence[Lead]
    lead_in: Sequence[Lead]
    """One or none."""


def outline_of(text: str) -> Outline:
    """Parse a file however it was saved, and also in the middle of a merge. Its lines keep their numbers."""
    text = with_line_feeds(text.removeprefix(BOM))
    if "\xa0" in text:
        text = _LINE_OPENING.sub(lambda opening: opening[0].replace("\xa0", " "), text)
    return Outline(_CONFLICT_MARKER.sub("", text) if is_mid_merge(text) else text)


def is_mid_merge(text: str) -> bool:
    return re.search(r"(?<![^\r\n])(?:<{7}|>{7})", text) is not None


def unclosed_before_items(text: str) -> int | None:
    """Return the line, counting from 1, of a fence or a comment that never ends, and so hides list items."""
    if not re.search("```|~~~|<!--", text) or not (outline := outline_of(text)).closer:
        return None
    start = outline.verbatim[-1].start
    return start + 1 if any(re.match(r"[-*+] ", line) for line in outline.lines[start:]) else None


def statements(outline: Outline) -> Iterator[Statement]:
    headings: list[Lead] = []
    lead_in: list[Lead] = []
    for block, following in zip(outline.blocks, [*outline.blocks[1:], None], strict=False):
        list_follows = _is_next_item(following, block, outline.lines)
        if block.kind == "heading":
            headings = [*(lead for lead in headings if lead.level < block.level), Lead.of(block)]
            lead_in = []
        elif block.kind == "paragraph":
            lead_in = _lead_in(block) if list_follows else []
            if not lead_in:
                yield Statement(block, headings, [])
        else:
            block, next_lead_in = _without_lead_in(block, outline.lines)
            yield Statement(block, headings, lead_in)
            lead_in = next_lead_in or lead_in


def is_table(paragraph: str) -> bool:
    return _TABLE_RULE.search(paragraph) is not None


def _is_next_item(following: Block | None, block: Block, lines: Sequence[str]) -> bool:
    """Words that lead into code or a quotation do not govern the list after that."""
    if not following or following.kind != "item":
        return False
    return not _COMMENT.sub("", "".join(lines[block.lines.stop : following.lines.start])).strip()


def _lead_in(paragraph: Block) -> list[Lead]:
    """A finished sentence stands by itself, unless it is such as "Never do the following."."""
    if is_table(paragraph.text):
        return []
    if not paragraph.text.rstrip("*_)").endswith((".", "!", "?", "。", "！", "？", ">")):
        return [Lead.of(paragraph)]
    last = split_sentences(paragraph.text)[-1]
    return [Lead.of(paragraph._replace(text=last))] if _POINTS_AHEAD.search(last) and NARROWS.search(last) else []


def _without_lead_in(item: Block, lines: Sequence[str]) -> tuple[Block, list[Lead]]:
    """With no blank line above it, Markdown joins a lead-in to the item before. Its writer meant it for the next."""
    last = lines[item.lines.stop - 1].rstrip()
    is_label = last.rstrip("*_").endswith((":", "：")) or re.fullmatch(r"\*\*[^*]+\*\*", last)
    if len(item.lines) > 1 and not last[:1].isspace() and is_label:
        own = range(item.lines.stop - 1, item.lines.stop)
        return item._replace(lines=item.lines[:-1]), [Lead.of(Block("paragraph", own, last))]
    return item, []
