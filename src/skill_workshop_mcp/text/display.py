"""Makes text from proposals and skills safe to put in front of a person."""

import re

# Controls, format characters such as the bidirectional overrides, line separators and lone surrogates.
_ACTIVE_CATEGORIES = frozenset(("Cc", "Cf", "Cs", "Zl", "Zp"))
_HARMLESS = frozenset("\n\t\u200c\u200d")  # The joiners spell emoji, Persian and the Indic scripts.


def inert(text: str) -> str:
    """Spell out every character that would move the cursor, restyle the terminal, or hide or reorder text."""
    import unicodedata  # Here, because a tool call that goes ahead has no use for it.

    active = {c for c in set(text) - _HARMLESS if unicodedata.category(c) in _ACTIVE_CATEGORIES}
    return text.replace("\r\n", "\n").translate({ord(c): ascii(c)[1:-1] for c in active})


def one_line(text: str, limit: int) -> str:
    """Return inert text on one line of at most `limit` characters."""
    line = " ".join(inert(text).split())
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"


def rows(line: str, columns: int) -> list[str]:
    """Wrap a line for a terminal. The later rows are indented, so that none can pass for a line of a diff."""
    import textwrap
    import unicodedata

    has_wide = any(unicodedata.east_asian_width(character) in ("W", "F") for character in line)
    return textwrap.wrap(line, columns // 2 if has_wide else columns, subsequent_indent=" ", break_on_hyphens=False)


def code_span(line: str) -> str:
    """Return Markdown that shows a line as it is, whatever backticks it holds."""
    fence = "`" * (max(map(len, re.findall("`+", line)), default=0) + 1)
    return f"{fence} {line} {fence}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
