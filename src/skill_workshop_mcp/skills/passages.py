"""Cuts a `SKILL.md` into the pieces that can be shown alone."""

from collections.abc import Iterable, Iterator

from skill_workshop_mcp.skills.outline import Block, Outline


def passages(text: str) -> list[str]:
    """Return the paragraphs and the list items, nested ones too, each on one line. Code and comments hold none."""
    return list(_texts(Outline(text).blocks))


def _texts(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        if block.kind != "heading" and block.text:
            yield block.text
        yield from _texts(block.children)
