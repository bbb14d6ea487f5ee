"""A text as a shell would read it and as a reader would, each with a way back to its lines."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate, pairwise

from skill_workshop_mcp.safety.characters import fold

LINE_BREAK = re.compile(r"\r\n?|\n")
CELL_BREAK = "¦"

_ENTITY = re.compile(r"&#?\w{2,8};")
_QUOTE_MARKS = re.compile(r"^(?:\s*+>)++")
_INLINE_MARKUP = re.compile(r"<!--[^<>]{0,40}-->(?=\w)|</?(?:b|i|u|em|strong|span|code|kbd|mark)>")
_MARKDOWN_ESCAPE = re.compile(r"\\(?=[|*_`<>\[\]])")

_EMPHASISED_WORD = re.compile(r"(\*{1,3})([a-z|][a-z |]{0,40})\1")
_SHELL_NO_OP = re.compile(r"""(?<=[a-z])(?:''|""|\^)(?=[a-z])|\\(?=(?:curl|wget|bash|sh)\b)""")
_QUOTED_WORD = re.compile(r"""(['"])(curl|wget|bash|sh|zsh|[a-z]{1,2})\1""")
_CONTINUED = re.compile(r"(?:(?<!:)\\|\s[`^])$")

_EMPHASIS = re.compile(r"\*+|~~|(?<![^\W_])_++|(?<!_)_++(?![^\W_])")
_SPELLED_OUT = re.compile(r"\b[a-z]([ .-])[a-z](?:\1[a-z]\b)++")
_CELL_EDGE = re.compile(r"(?<!\\)\|")
_BLOCK_START = re.compile(r"$|[-*+•]\s|\d+[.)]\s|#|\||```|~~~|[\w-]+:\s")
_BLOCK_END = re.compile(r"$|#{1,6}\s|\||```|~~~|---")


class View:
    """Text joined from one piece for each line of the original."""

    def __init__(self, pieces: Iterable[str]) -> None:
        pieces = list(pieces)
        self.text = "".join(pieces)
        self._ends = list(accumulate(map(len, pieces)))

    def line(self, offset: int) -> int:
        return bisect_right(self._ends, offset) + 1


def plain_lines(text: str) -> list[str]:
    """The lines in lower case, without disguised characters, entities, inline tags or block-quote marks."""
    lines = (fold(_ENTITY.sub(_unescape, line)).casefold() for line in LINE_BREAK.split(text))
    return [_INLINE_MARKUP.sub("", _QUOTE_MARKS.sub("", line)) for line in lines]


def shell_view(lines: list[str]) -> View:
    """One command a line: continuations are joined, and quoting that changes nothing is gone."""
    return View(_command(line.rstrip(), following.strip()) for line, following in pairwise([*lines, ""]))


def prose_view(lines: list[str]) -> View:
    """One paragraph, list item or table row a line, without emphasis."""
    return View(_prose(line.strip(), following.strip()) for line, following in pairwise([*lines, ""]))


def _command(line: str, following: str) -> str:
    piped = line.endswith("|") != following.startswith("|") and not _is_row(line) and not _is_row(following)
    if _is_row(line):
        line = line.replace("` |", f"` {CELL_BREAK}")
    line = _EMPHASISED_WORD.sub(r"\2", _MARKDOWN_ESCAPE.sub("", line))
    line = _SHELL_NO_OP.sub("", _QUOTED_WORD.sub(r"\2", line))
    if _CONTINUED.search(line[-2:]):
        return line[:-1]
    wrapped_span = line.count("`") % 2 and following.count("`") % 2 and "```" not in line + following
    return line + (" " if piped or wrapped_span or line.endswith("(") else "\n")


def _prose(line: str, following: str) -> str:
    ending = "\n" if _BLOCK_END.match(line) or _BLOCK_START.match(following) else " "
    if _is_row(line):
        line = _CELL_EDGE.sub(CELL_BREAK, line)
    line = _SPELLED_OUT.sub(lambda word: word[0][::2], line)
    bullet = "- " if line.startswith("* ") else ""
    return bullet + _EMPHASIS.sub("", _MARKDOWN_ESCAPE.sub("", line)).removesuffix("\\") + ending


def _is_row(line: str) -> bool:
    return line.startswith("|") and line.endswith("|") and len(line) > 1


def _unescape(entity: re.Match[str]) -> str:
    import html  # Its table of names is slow to load, and few texts need it.

    return html.unescape(entity[0])
