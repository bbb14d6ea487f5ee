"""What an applied proposal did to its file, and how to take exactly that out again."""

from dataclasses import asdict, dataclass, replace
from itertools import pairwise
from typing import NamedTuple, Self

from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.proposals.edit import Edit
from skill_workshop_mcp.proposals.lines import bare, follow, layout
from skill_workshop_mcp.proposals.wire import Json, digest
from skill_workshop_mcp.skills.outline import Outline, newline_of, split_bom, split_lines

_BULLETS = ("- ", "* ", "+ ")


class Hunk(NamedTuple):
    start: int
    """The first line it wrote, in the file as it was just afterwards."""
    added: list[str]
    removed: list[str]

    @property
    def lines(self) -> range:
        return range(self.start, self.start + len(self.added))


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

    @classmethod
    def of(cls, edit: Edit) -> Self:
        old, masked, new = edit.old_lines, edit.masked_old_lines, edit.masked_new_lines
        return cls(
            [Hunk(r.new.start, new[r.new.start : r.new.stop], masked[r.old.start : r.old.stop]) for r in edit.runs],
            layout(edit.new_lines),
            digest(edit.after),
            created_file=edit.before is None,
            removed_secret=any(old[line] != masked[line] for run in edit.runs for line in run.old),
        )

    @classmethod
    def from_json(cls, data: Json) -> Self:
        return replace(cls(**data), hunks=[Hunk(*hunk) for hunk in data["hunks"]])

    def to_json(self) -> Json:
        return asdict(self)

    def is_latest(self, text: str | None) -> bool:
        return digest(text) == self.after

    def is_visible_in(self, text: str | None) -> bool:
        """Whether every line that it added is there, whatever else has changed; if it added none, its effect."""
        lines = split_lines(text or "")
        added = [line for hunk in self.hunks for line, words in enumerate(hunk.added, hunk.start) if words.strip()]
        if added:
            return follow(self.layout, lines).keys() >= set(added)
        removed = {bare(line) for hunk in self.hunks for line in hunk.removed if line.strip()}
        return not removed <= set(map(bare, lines))

    def revert(self, text: str) -> str | None:
        """Return `text` without this patch and with every later edit; None if the file should go."""
        lines = split_lines(text)
        if self.is_latest(text):
            for hunk in reversed(self.hunks):
                lines[hunk.start : hunk.lines.stop] = hunk.removed
            return None if self.created_file else "".join(lines)

        bom, text = split_bom(text)
        outline = Outline(text)
        lines, moves = outline.lines, follow(self.layout, outline.lines)
        drop: set[int] = set()
        restore: dict[int, list[str]] = {}
        for hunk in map(_without_kept_line, self.hunks):
            mine = self._find(hunk, moves, outline)
            drop.update(mine)
            if hunk.removed:
                restore.setdefault(mine[0] if mine else _gap(hunk.start, moves), []).extend(hunk.removed)
        if not restore:
            drop -= _scaffolding(outline, drop)

        newline = newline_of(text)
        kept: list[str] = []
        for index, line in enumerate([*lines, ""]):
            kept += [bare(old) + newline for old in restore.get(index, ())]
            if index not in drop:
                kept.append(line if line.endswith(("\n", "\r")) or index + 1 not in restore else line + newline)
        return bom + "".join(kept)

    def _find(self, hunk: Hunk, moves: dict[int, int], outline: Outline) -> list[int]:
        """Return where a hunk's lines are now. A new skill keeps its frontmatter, which later edits rely on."""
        skip = Outline("".join(hunk.added)).body_start if self.created_file else 0
        written = dict(zip(hunk.lines[skip:], hunk.added[skip:], strict=True))
        touched = {line: text for line, text in written.items() if text.strip() and line not in moves}
        # A line put inside one of its code fences belongs to that fence.
        touched |= {
            line: text
            for line, text in written.items()
            if line in moves
            and line - 1 in written
            and moves.get(line - 1) != moves[line] - 1
            and outline.is_inside_verbatim(moves[line])
        }
        if touched:
            raise ConflictError(touched)
        return [moves[line] for line in written if line in moves]


def _without_kept_line(hunk: Hunk) -> Hunk:
    """Set aside a last line that only gained its line ending."""
    if hunk.added and hunk.removed and bare(hunk.added[0]) == bare(hunk.removed[0]):
        return Hunk(hunk.start + 1, hunk.added[1:], hunk.removed[1:])
    return hunk


def _gap(start: int, moves: dict[int, int]) -> int:
    """Return where lines that were deleted above line `start` belong now."""
    if start - 1 not in moves and start in moves:
        return moves[start]
    return next((moves[line] + 1 for line in reversed(range(start)) if line in moves), 0)


def _scaffolding(outline: Outline, drop: set[int]) -> set[int]:
    """Return the headings and blank lines in `drop` that later text still needs."""
    lines = outline.lines
    needed: set[int] = set()
    for heading in reversed(outline.headings):
        under = range(heading.lines.stop, len(lines)) if heading.level == 1 else outline.section(heading)
        if any(lines[line].strip() and (line not in drop or line in needed) for line in under):
            needed.update(heading.lines)

    staying = [line for line in range(len(lines)) if line not in drop or line in needed]
    for above, below in pairwise(staying):
        is_one_list = above in outline.list_lines and lines[below].startswith(_BULLETS)
        if lines[above].strip() and lines[below].strip() and not is_one_list:
            needed.update([line for line in range(above, below) if not lines[line].strip()][:1])
    return needed
