"""What an applied proposal did to its file, and how to take exactly that out again."""

from collections.abc import Collection, Iterator
from dataclasses import asdict, dataclass, replace
from itertools import pairwise
from typing import NamedTuple, Self

from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.proposals.edit import Edit
from skill_workshop_mcp.proposals.lines import bare, follow, layout
from skill_workshop_mcp.skills.outline import LIST_ITEM, Heading, Outline
from skill_workshop_mcp.text.digests import digest
from skill_workshop_mcp.text.json_data import Json
from skill_workshop_mcp.text.lines import newline_of, split_bom, split_lines


class Hunk(NamedTuple):
    start: int
    """The first line it wrote, in the file as it was just afterwards."""
    added: list[str]
    removed: list[str]

    @property
    def lines(self) -> range:
        return range(self.start, self.start + len(self.added))

    @property
    def core(self) -> range:
        """Its lines without the blank ones at either end."""
        filled = [line for line, text in enumerate(self.added, self.start) if text.strip()]
        return range(filled[0], filled[-1] + 1) if filled else self.lines


class ConflictError(WorkshopError):
    """A later edit touched lines that the patch wrote."""

    def __init__(self, lines: dict[int, str]) -> None:
        self.lines = lines
        shown = ", ".join(f"line {index + 1} ({text.strip()[:60]!r})" for index, text in list(lines.items())[:3])
        super().__init__(f"a later edit touched {shown}")


@dataclass(frozen=True)
class Patch:
    hunks: list[Hunk]
    layout: str
    after: str
    """The digest of the file just afterwards."""
    created_file: bool
    removed_secret: bool
    ended_last_line: bool
    """Whether it gave the file's last line an ending, in order to add lines after it."""

    @classmethod
    def of(cls, edit: Edit) -> Self:
        old, masked, new = edit.old_lines, edit.masked_old_lines, edit.masked_new_lines
        hunks, removed_secret, ended_last_line = [], False, False
        for gone, come in edit.runs:
            if len(gone) == 1 and come and old[gone[0]] == edit.new_lines[come[0]].rstrip("\r\n"):
                gone, come, ended_last_line = gone[1:], come[1:], True
            hunks.append(Hunk(come.start, [new[line] for line in come], [masked[line] for line in gone]))
            removed_secret |= any(old[line] != masked[line] for line in gone)
        return cls(
            hunks, layout(edit.new_lines), digest(edit.after), edit.before is None, removed_secret, ended_last_line
        )

    @classmethod
    def from_json(cls, data: Json) -> Self:
        return replace(cls(**data), hunks=[Hunk(*hunk) for hunk in data["hunks"]])

    def to_json(self) -> Json:
        return asdict(self) | {"hunks": [list(hunk) for hunk in self.hunks]}

    @property
    def substance(self) -> list[str]:
        """The lines that it added, without the frontmatter and headings that other changes would share."""
        added = Outline("".join(line for hunk in self.hunks for line in hunk.added), has_frontmatter=self.created_file)
        headings = {line for heading in added.headings for line in heading.lines}
        lines = enumerate(added.lines[added.body_start :], added.body_start)
        return [bare(words) for line, words in lines if words.strip() and line not in headings]

    def is_latest(self, text: str | None) -> bool:
        return digest(text) == self.after

    def is_visible_in(self, text: str | None) -> bool:
        """Whether every line that it added is there, whatever else has changed; if it added none, its effect."""
        lines = split_lines(text or "")
        added = [line for hunk in self.hunks for line, words in enumerate(hunk.added, hunk.start) if words.strip()]
        if added:
            return self._follow(lines).keys() >= set(added)
        removed = {bare(line) for hunk in self.hunks for line in hunk.removed if line.strip()}
        return not removed <= set(map(bare, lines))

    def revert(self, text: str, leftovers: Collection[str] = ()) -> str | None:
        """Return `text` without this patch and with every later edit; None if the file should go.

        Args:
            leftovers: Lines that undone patches wrote. A heading among them goes with the last text under it.
        """
        if self.is_latest(text):
            return None if self.created_file else self._revert_exactly(split_lines(text))

        bom, text = split_bom(text)
        outline = Outline(text)
        lines, moves = outline.lines, self._follow(outline.lines)
        drop: set[int] = set()
        restore: dict[int, list[str]] = {}
        for hunk in self.hunks:
            mine = self._find(hunk, moves, outline)
            if hunk.removed:
                restore.setdefault(mine[0] if mine else _gap(hunk.start, moves), []).extend(hunk.removed)
            elif not _has_same_neighbours(hunk, moves):
                words = {line for line in mine if lines[line].strip()}
                words = _with_emptied_headings(outline, words - _headings_in_use(outline, moves), leftovers)
                mine = list(_with_spacing(outline, words, may_join_list=hunk.core != hunk.lines))
            drop.update(mine)

        left = _rewritten(lines, drop, restore, newline_of(text))
        return bom + (left.rstrip("\r\n") if self.ended_last_line and len(lines) - 1 in drop else left)

    def _revert_exactly(self, lines: list[str]) -> str:
        for hunk in reversed(self.hunks):
            lines[hunk.start : hunk.lines.stop] = hunk.removed
        if self.ended_last_line:
            lines[-1] = lines[-1].rstrip("\r\n")
        return "".join(lines)

    def _follow(self, lines: list[str]) -> dict[int, int]:
        return follow(self.layout, lines, [hunk.core if not hunk.removed else hunk.lines for hunk in self.hunks])

    def _find(self, hunk: Hunk, moves: dict[int, int], outline: Outline) -> list[int]:
        """Return where a hunk's lines are now. A new skill keeps its frontmatter, which later edits rely on."""
        skip = Outline("".join(hunk.added)).body_start if self.created_file else 0
        written = dict(zip(hunk.lines[skip:], hunk.added[skip:], strict=True))
        touched = {line: text for line, text in written.items() if text.strip() and line not in moves}
        # A line put inside one of its code fences belongs to that fence.
        touched |= {
            line: written[line]
            for above, line in pairwise(hunk.core[skip:])
            if line in moves and moves.get(above) != moves[line] - 1 and outline.is_inside_verbatim(moves[line])
        }
        if touched:
            raise ConflictError(touched)
        return [moves[line] for line in written if line in moves]


def _rewritten(lines: list[str], drop: set[int], restore: dict[int, list[str]], newline: str) -> str:
    kept: list[str] = []
    for index, line in enumerate([*lines, ""]):
        if index in restore and kept and not kept[-1].endswith(("\n", "\r")):
            kept[-1] += newline
        kept += [bare(old) + newline for old in restore.get(index, ())]
        if index not in drop:
            kept.append(line)
    return "".join(kept)


def _has_same_neighbours(hunk: Hunk, moves: dict[int, int]) -> bool:
    around = range(hunk.start - 1, hunk.lines.stop + 1)
    return moves.keys() >= set(around) and len({moves[line] - line for line in around}) == 1


def _gap(start: int, moves: dict[int, int]) -> int:
    """Return where lines that were deleted above line `start` belong now."""
    if start - 1 not in moves and start in moves:
        return moves[start]
    return next((moves[line] + 1 for line in reversed(range(start)) if line in moves), 0)


def _headings_in_use(outline: Outline, moves: dict[int, int]) -> set[int]:
    """Return the lines of the headings that have later text under them."""
    earlier = set(moves.values())
    later = [index for index, line in enumerate(outline.lines) if line.strip() and index not in earlier]
    used = (h for h in outline.headings if any(line in _under(outline, h) for line in later))
    return {line for heading in used for line in heading.lines}


def _with_emptied_headings(outline: Outline, drop: set[int], leftovers: Collection[str]) -> set[int]:
    for heading in reversed(outline.headings):
        if bare(outline.lines[heading.lines.start]) in leftovers:
            filled = {line for line in _under(outline, heading) if outline.lines[line].strip()}
            if filled and filled <= drop:
                drop = drop.union(heading.lines)
    return drop


def _under(outline: Outline, heading: Heading) -> range:
    return range(heading.lines.stop, len(outline.lines)) if heading.level == 1 else outline.section(heading)


def _with_spacing(outline: Outline, drop: set[int], *, may_join_list: bool) -> Iterator[int]:
    """Yield `drop` and the blank lines around it, but for those that the text on either side still needs."""
    lines = outline.lines
    staying = [index for index, line in enumerate(lines) if line.strip() and index not in drop]
    for above, below in pairwise([-1, *staying, len(lines)]):
        gap = range(above + 1, below)
        if not (gone := [line for line in gap if line in drop]):
            continue
        top, bottom = range(gap.start, gone[0]), range(gone[-1] + 1, gap.stop)
        if below == len(lines):
            kept = bottom
        elif may_join_list and above in outline.list_lines and LIST_ITEM.match(lines[below]):
            kept = range(0)
        else:
            kept = max(top, bottom, key=len)
        yield from (line for line in gap if line not in kept)
