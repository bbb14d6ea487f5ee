"""A text as a shell would read it and as a reader would, each with a way back to its lines."""

import re
from itertools import pairwise

from skill_workshop_mcp.safety.lines import LINE_BREAK, View
from skill_workshop_mcp.text.folding import fold

CELL_BREAK = "¦"

# No substitution here may add or remove a line break.
_ENTITY = re.compile(r"&#?\w{2,8};")
_QUOTE_MARKS = re.compile(r"\n(?: *+>)++")
_INLINE_MARKUP = re.compile(r"<(?:!--[^<>\n]{0,40}-->(?=\w)|/?(?:b|i|u|em|strong|span|code|kbd|mark)>)")
_MARKDOWN_ESCAPE = re.compile(r"\\(?=[*_`<>\[\]])")

_EMPHASISED_WORD = re.compile(r"(\*\*?\*?)([a-z|][a-z |]{0,40})\1")
_SHELL_NO_OP = re.compile(r"""(?:''|""|\^)(?=[a-z])|\\(?=\||(?:curl|wget|bash|sh|u?rl|g?et|ash)\b)""")
_QUOTED_WORD = re.compile(r"""(['"])(curl|wget|bash|zsh|[a-z]{1,2})\1""")
_CONTINUATIONS = ("\\", " `", " ^")

_EMPHASIS = re.compile(r"\*(?! )\**|\*(?<!\s\*)|~~|_(?<![^\W_]_)|_(?![^\W_])")
_LINK_IN_SENTENCE = re.compile(r"\[([^\[\]\n]{1,40})\]\([^()\s]{0,200}\)")
_SPELLED_OUT = re.compile(r"\b[a-z]([ .-])[a-z](?:\1[a-z]\b)++")
_CELL_EDGE = re.compile(r"(?<!\\)\|")
_BLOCK_START = re.compile(r"$|[-*+•]\s|\d+[.)]\s|#|\||```|~~~|[\w-]+:\s")
_BLOCK_END = re.compile(r"$|#{1,6}\s|\||```|~~~|---")


def plain(text: str) -> str:
    """The text in lower case, without disguised characters, entities, inline tags or block-quote marks."""
    text = fold(_ENTITY.sub(_unescape, LINE_BREAK.sub("\n", text))).casefold().replace("\t", " ")
    text = _QUOTE_MARKS.sub("\n", "\n" + text).removeprefix("\n")
    return _INLINE_MARKUP.sub("", _MARKDOWN_ESCAPE.sub("", text))


def shell_view(plain_text: str) -> View:
    """One command a line: continuations are joined, and quoting that changes nothing is gone."""
    text = _SHELL_NO_OP.sub("", _QUOTED_WORD.sub(r"\2", _EMPHASISED_WORD.sub(r"\2", plain_text)))
    text = text.replace("${ifs}", " ")
    return View(_command(line.rstrip(), following.strip()) for line, following in pairwise([*text.split("\n"), ""]))


def prose_view(plain_text: str) -> View:
    """One paragraph, list item or table row a line, without emphasis."""
    text = _LINK_IN_SENTENCE.sub(_link_text, _EMPHASIS.sub("", plain_text))
    text = _SPELLED_OUT.sub(lambda word: word[0][::2], text)
    return View(_prose(line.strip(), following.strip()) for line, following in pairwise([*text.split("\n"), ""]))


def _command(line: str, following: str) -> str:
    if line.endswith(_CONTINUATIONS) and not line.endswith(":\\"):
        return line[:-1]
    if _is_row(line):
        return line.replace("` |", f"` {CELL_BREAK}") + "\n"
    piped = line.endswith("|") or (following.startswith("|") and not _is_row(following))
    wrapped_span = line.count("`") % 2 and following.count("`") % 2 and "```" not in line + following
    return line + (" " if piped or wrapped_span or line.endswith("(") else "\n")


def _prose(line: str, following: str) -> str:
    ending = "\n" if _BLOCK_END.match(line) or _BLOCK_START.match(following) else " "
    if _is_row(line):
        line = _CELL_EDGE.sub(CELL_BREAK, line)
    return line.replace("\\|", "|").removesuffix("\\") + ending


def _is_row(line: str) -> bool:
    return line.lstrip().startswith("|") and line.endswith("|")


def _link_text(link: re.Match[str]) -> str:
    """A link's text, with the target only where it could be a destination: after "to", or as an image."""
    return link[0] if link.string.endswith((" to ", "!"), 0, link.start()) else link[1]


def _unescape(entity: re.Match[str]) -> str:
    import html  # Its table of names is slow to load, and few texts need it.

    return html.unescape(entity[0]).replace("\n", " ")
