"""A CommonMark parser of blocks alone, which is all that finding sections and fences takes."""

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block


def _html_comment(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Skills wrap fences in tags such as `<example>`, which CommonMark would take for raw HTML, fence and all."""
    is_comment = state.src.startswith("<!--", state.bMarks[start] + state.tShift[start])
    return is_comment and html_block(state, start, end, silent)


PARSER = MarkdownIt("commonmark").disable(["inline", "reference"])
PARSER.block.ruler.at("html_block", _html_comment, {"alt": ["paragraph"]})
