"""Follows lines from one version of a file to another, remembering only their checksums."""

import base64
import struct
import zlib
from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple


class Run(NamedTuple):
    """Lines `old` of one version became lines `new` of the next."""

    old: range
    new: range


def layout(lines: Sequence[str]) -> str:
    """Return what `follow` needs of a file. It holds none of the text, which may have a secret in it."""
    return base64.b64encode(struct.pack(f"<{len(lines)}I", *_checksums(lines))).decode()


def follow(earlier_layout: str, lines: Sequence[str]) -> dict[int, int]:
    """Map each line of an earlier version that is still there to its index in `lines`."""
    earlier = [checksum for (checksum,) in struct.iter_unpack("<I", base64.b64decode(earlier_layout))]
    moves: dict[int, int] = {}
    old = new = 0
    end = Run(range(len(earlier), 0), range(0))
    for run in (*differences(earlier, _checksums(lines)), end):
        moves |= {line: line - old + new for line in range(old, run.old.start)}
        old, new = run.old.stop, run.new.stop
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
    return line.removeprefix("\ufeff").rstrip("\r\n")


def _checksums(lines: Sequence[str]) -> list[int]:
    return [zlib.crc32(bare(line).encode()) for line in lines]
