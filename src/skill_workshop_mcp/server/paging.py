"""Pages through sorted keys. A cursor names the last key given, so changes between pages skip and repeat nothing."""

from bisect import bisect_right
from collections.abc import Sequence
from urllib.parse import quote, unquote

from mcp import MCPError, types

PAGE_SIZE = 500  # The SDK's skills client stops at 100 pages.

_PREFIX = "after:"


def page(keys: Sequence[str], params: types.PaginatedRequestParams | None) -> tuple[Sequence[str], str | None]:
    """Return the keys that `params` asks for, and the cursor of the next page if there is one."""
    cursor = params.cursor if params else None
    if cursor and not cursor.startswith(_PREFIX):
        raise MCPError(types.INVALID_PARAMS, f"Invalid cursor {cursor[:80]!r}. Pass the last nextCursor, or none.")
    start = bisect_right(keys, unquote(cursor.removeprefix(_PREFIX))) if cursor else 0
    stop = start + PAGE_SIZE
    return keys[start:stop], _PREFIX + quote(keys[stop - 1]) if stop < len(keys) else None
