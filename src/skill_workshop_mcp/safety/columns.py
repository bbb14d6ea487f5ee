"""Credentials in a Markdown table, which only their column's title gives away."""

import re
from collections.abc import Iterator

from skill_workshop_mcp.safety.credentials import Kind

_TITLES: dict[str, Kind] = {
    "password": "password",
    "passphrase": "password",
    "key": "key",
    "token": "key",
    "secret": "key",
}
_ROW = r"(?m)(?:^|(?<=\r))[ \t]*+\|[^\r\n]*+(?:\r\n?|\n)?"
_CELL = r"\|[ `*]*+(?:(?P<secret>[^\s|`]++)[ `]*+(?=\|)|[^|]*+)"


def credential_cells(text: str) -> Iterator[tuple[re.Match[str], Kind]]:
    """Each cell of one word under a title such as "Password" or "API key". The group `secret` is that word."""
    if "|" not in text:
        return
    kinds: list[Kind | None] = []
    table_end = -1
    for row in re.finditer(_ROW, text):
        cells = list(re.compile(_CELL).finditer(text, *row.span()))
        if row.start() == table_end:
            yield from ((cell, kind) for cell, kind in zip(cells, kinds, strict=False) if kind and cell["secret"])
        else:
            kinds = [_kind(cell[0]) for cell in cells]
        table_end = row.end()


def _kind(title: str) -> Kind | None:
    words = title.strip("|`* ").lower()
    # A bare "Key" or "Token" heads the names of settings and design values far more often than credentials.
    return None if words in ("key", "token") else _TITLES.get(words.rpartition(" ")[2])
