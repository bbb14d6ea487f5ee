"""The resource that lists the rules, and when it changes."""

import threading
import time
from collections.abc import Callable, Mapping

from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.skills.stamps import stamp_of

_REST = 20  # Times what a look took, so that looking at a large library uses little of the processor.


class RulesPage:
    """Rules also lie outside the watched folders: in the main checkout, and the user's own. So it compares stamps."""

    def __init__(self, settings: Settings, on_change: Callable[[], None]) -> None:
        self._settings = settings
        self._on_change = on_change
        self._text: str | None = None
        self._stamps: Mapping[str, int] = {}
        self._next_look = 0.0
        self._lock = threading.Lock()

    def text(self) -> str:
        """Return the rules as they are now. From the first call on, `look` follows them."""
        # Here, because the scanner is slow to load, and few sessions ask for this.
        from skill_workshop_mcp.rules.book import RuleBook
        from skill_workshop_mcp.rules.wording import line_of

        with self._lock:
            book = RuleBook(self._settings)
            text = "# Standing rules\n\n" + ("".join(map(line_of, book.deliverable)) or "There are none.\n")
            if self._text not in (None, text):
                self._on_change()
            self._text, self._stamps = text, book.stamps
            return text

    def look(self) -> None:
        start = time.monotonic()
        if start < self._next_look:
            return
        is_stale = any(stamp_of(path) != stamp for path, stamp in self._stamps.items())
        self._next_look = start + _REST * (time.monotonic() - start)
        if is_stale:
            self.text()
