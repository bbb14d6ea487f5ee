"""Finds the text that a replace means, at first by its words and later by its lines."""

import difflib
import re
from dataclasses import asdict, dataclass
from typing import Self

from skill_workshop_mcp.errors import StaleError, WorkshopError
from skill_workshop_mcp.proposals.lines import bare, follow, layout
from skill_workshop_mcp.safety.masking import without_secrets
from skill_workshop_mcp.skills.frontmatter import body_offset
from skill_workshop_mcp.text.digests import digest
from skill_workshop_mcp.text.json_data import Json
from skill_workshop_mcp.text.lines import BOM, newline_of, split_bom, split_lines

_NEWLINE = re.compile(r"\r\n|\r|\n")
_MAX_QUOTE = 200


@dataclass(frozen=True)
class Anchor:
    """The place of a match. It holds no text, so a replace can take out a secret that was never stored."""

    layout: str
    first_line: int
    first_column: int
    last_line: int
    last_column: int
    line_count: int
    """How many lines the replace rewrites."""
    digest: str
    """Of those lines."""

    @classmethod
    def find(cls, text: str, old_text: str, new_text: str) -> Self:
        """Find the first exact match. The body comes first, so that a description is never hit by chance."""
        if not old_text:
            raise WorkshopError("oldText required. Give the text to replace.")
        plain, wanted = _NEWLINE.sub("\n", text.removeprefix(BOM)), _NEWLINE.sub("\n", old_text.removeprefix(BOM))
        start = plain.find(wanted, body_offset(plain))
        if start < 0 and (start := plain.find(wanted)) < 0:
            raise WorkshopError(f"oldText not found. {_nearest(text, wanted)}Read the skill and copy the text exactly.")
        first, last = _position(plain, start), _position(plain, start + len(wanted))
        # Taking a line's ending away joins the next line to it.
        ends_line = wanted.endswith("\n") and ("\n" + plain[:start] + new_text).endswith(("\n", "\r"))
        lines = split_lines(text)
        touched = [bare(line) for line in lines[first[0] : last[0] if ends_line else last[0] + 1]]
        return cls(layout(lines), *first, *last, len(touched), digest(touched))

    def replace(self, text: str, new_text: str) -> str:
        """Return `text` with the match replaced, unless its lines have changed."""
        bom, text = split_bom(text)
        lines = split_lines(text)
        touched = range(self.first_line, self.first_line + self.line_count)
        moves = follow(self.layout, lines, [touched])
        shift = moves.get(self.first_line, 0) - self.first_line
        is_intact = all(moves.get(line) == line + shift for line in touched)
        if not is_intact or digest([bare(lines[line + shift]) for line in touched]) != self.digest:
            raise StaleError(f"line {self.first_line + 1} is no longer as its diff shows")
        start = sum(map(len, lines[: self.first_line + shift])) + self.first_column
        stop = sum(map(len, lines[: self.last_line + shift])) + self.last_column
        # Text that was matched at the very end of the file may have gained a line after it.
        is_cut_short = touched.stop == self.last_line and new_text and not new_text.endswith(("\n", "\r"))
        if is_cut_short and text[stop:]:
            raise StaleError(f"a line now follows line {self.last_line}")
        return bom + text[:start] + _NEWLINE.sub(newline_of(text), new_text.removeprefix(BOM)) + text[stop:]

    def to_json(self) -> Json:
        return asdict(self)


def _position(text: str, offset: int) -> tuple[int, int]:
    return text.count("\n", 0, offset), offset - text.rfind("\n", 0, offset) - 1


def _nearest(text: str, wanted: str) -> str:
    lines = [line.strip()[:_MAX_QUOTE] for line in split_lines(without_secrets(text))]
    present = set(lines)
    asked = [line.strip()[:_MAX_QUOTE] for line in wanted.split("\n") if line.strip()]
    missing = next((line for line in asked if line not in present), asked[0] if asked else "")
    closest = difflib.get_close_matches(missing, present - {""}, n=1, cutoff=0)
    return f"The nearest line is {lines.index(closest[0]) + 1}: {closest[0]!r}. " if closest else ""
