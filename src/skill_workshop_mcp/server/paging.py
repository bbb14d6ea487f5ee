"""Pages through sorted keys. A cursor names the last key given, so changes between pages skip and repeat nothing."""

import zlib
from bisect import bisect_right
from collections.abc import Sequence
from urllib.parse import quote, unquote

from mcp import MCPError, types

PAGE_SIZE = 500  # The SDK's skills client stops at 100 pages.


def page(keys: Sequence[str], params: types.PaginatedRequestParams | None) -> tuple[Sequence[str], str | None]:
    """Return the keys that `params` asks for, and the cursor of the next page if there is one."""
    start = 0
    if params and params.cursor:
        last = unquote(params.cursor.partition(":")[2])
        if not params.cursor.isascii() or params.cursor != _cursor_after(last):
            raise _invalid(params.cursor)
        start = bisect_right(keys, last)
    stop = start + PAGE_SIZE
    return keys[start:stop], _cursor_after(keys[stop - 1]) if stop < len(keys) else None


def refuse_cursor(params: types.PaginatedRequestParams | None) -> None:
    """A list that has one page gives no cursor, so any is invalid."""
    if params and params.cursor:
        raise _invalid(params.cursor)


def _cursor_after(key: str) -> str:
    """The checksum gives away a cursor that was cut or made up, which would otherwise skip items in silence."""
    return f"{zlib.crc32(key.encode()):08x}:{quote(key)}"


def _invalid(cursor: str) -> MCPError:
    return MCPError(types.INVALID_PARAMS, f"Invalid cursor {cursor[:80]!r}. Pass the last nextCursor, or none.")
