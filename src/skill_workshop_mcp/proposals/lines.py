"""Follows lines from one version of a file to another, remembering only their checksums."""

import base64
import re
import struct
import zlib
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import count
from typing import NamedTuple

from skill_workshop_mcp.text.lines import BOM

_BLANK_OR_FENCE = re.compile(r"\s*(?:```|~~~|$)")


class Run(NamedTuple):
    """Lines `old` of one version became lines `new` of the next."""

    old: range
    new: range


def layout(lines: Sequence[str]) -> str:
    """Return what `follow` needs of a file. It holds none of the text, which may have a secret in it."""
    return base64.b64encode(struct.pack(f"<{len(lines)}I", *_checksums(lines))).decode()


def follow(earlier_layout: str, lines: Sequence[str], blocks: Iterable[range] = ()) -> dict[int, int]:
    """Map each line of an earlier version that is still there, and its end, to an index in `lines`.

    Each of `blocks` that is still whole is mapped whole: a diff may pair one of its fences with a neighbour's.
    """
    earlier = [checksum for (checksum,) in struct.iter_unpack("<I", base64.b64decode(earlier_layout))]
    present = _checksums(lines)
    telling = {checksum for checksum, line in zip(present, lines, strict=True) if not _BLANK_OR_FENCE.match(line)}
    moves = {len(earlier): len(present)}
    old = new = 0
    for old_stop, new_stop in (*_landmarks(earlier, present, telling), (len(earlier), len(present))):
        moves |= {old + a: new + b for a, b in _pairs(earlier[old:old_stop], present[new:new_stop])}
        old, new = old_stop, new_stop

    for block in blocks:
        for shift, _ in Counter(moves[line] - line for line in block if line in moves).most_common():
            if present[max(0, block.start + shift) : block.stop + shift] == earlier[block.start : block.stop]:
                moves |= {line: line + shift for line in block}
                break
    return moves


def differences(old: Sequence[Hashable], new: Sequence[Hashable]) -> Iterator[Run]:
    # Most edits are small, and difflib is quadratic in what is left after the common ends are set aside.
    shortest = min(len(old), len(new))
    head = next((i for i in range(shortest) if old[i] != new[i]), shortest)
    tail = next((i for i in range(shortest - head) if old[-1 - i] != new[-1 - i]), shortest - head)
    matcher = SequenceMatcher(None, old[head : len(old) - tail], new[head : len(new) - tail])
    for tag, old_start, old_stop, new_start, new_stop in matcher.get_opcodes():
        if tag != "equal":
            yield Run(range(head + old_start, head + old_stop), range(head + new_start, head + new_stop))


def bare(line: str) -> str:
    """Return a line without what editors and git change on their own."""
    return line.removeprefix(BOM).rstrip("\r\n")


def _landmarks(old: list[int], new: list[int], telling: set[int]) -> list[tuple[int, int]]:
    """Pair the `telling` lines that stand once in each version, so that blank lines and fences cannot outvote them."""
    in_old, in_new = Counter(old), Counter(new)
    once = {line for line in telling if in_old[line] == in_new[line] == 1}
    old_places, new_places = ([index for index, line in enumerate(lines) if line in once] for lines in (old, new))
    pairs = _pairs([old[index] for index in old_places], [new[index] for index in new_places])
    return [(old_places[a], new_places[b]) for a, b in pairs]


def _pairs(old: list[int], new: list[int]) -> Iterator[tuple[int, int]]:
    """Yield the two indexes of each line that a diff leaves alone."""
    a = b = 0
    for run in (*differences(old, new), Run(range(len(old), 0), range(0))):
        yield from zip(range(a, run.old.start), count(b))
        a, b = run.old.stop, run.new.stop


def _checksums(lines: Sequence[str]) -> list[int]:
    return [zlib.crc32(bare(line).encode()) for line in lines]
