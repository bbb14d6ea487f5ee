"""Takes conversation text off the machine, wherever a release has kept it."""

import time
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

from skill_workshop_mcp.clock import DAY_MS
from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.errors import StoreError
from skill_workshop_mcp.store.kept_text import KeptText
from skill_workshop_mcp.store.store import Store

_PATIENCE = 2.0


def clear_text(settings: Settings, *, everywhere: bool = False) -> None:
    """Clear this workspace's text, or every workspace's. Proposals and history stay."""
    own = settings.state_file(".db")
    _migrate(own.parent.glob("*.db" if everywhere else own.name))
    KeptText(settings.state_file("")).clear(everywhere=everywhere)


def expire_idle_stores(settings: Settings) -> None:
    """A version 1 store holds text until it is opened, and an abandoned project's never is."""
    stores = settings.state_file(".db").parent.glob("*.db")
    _migrate(path for path in stores if path.stat().st_mtime < time.time() - DAY_MS / 1000)


def _migrate(paths: Iterable[Path]) -> None:
    for path in list(paths):
        with suppress(StoreError), closing(Store(path, _PATIENCE)) as store:
            store.counts()
