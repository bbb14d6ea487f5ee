"""Keeps the catalog in step with the disk, whatever happens to the folder or to the system's watches."""

import logging
import os
import threading
import time
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import watchfiles

from skill_workshop_mcp.skills.catalog import Catalog

logger = logging.getLogger(__name__)

_STEP_MS = 8  # The quiet that ends a batch. The library's default would make every notification 60 ms later.
_BATCH_MS = 500
_BEAT_MS = 200  # The quiet after which the watcher looks for what its events cannot tell it.
_SWEEP_SECONDS = 10.0  # A full event queue, or a network folder, loses events without a sign.
_POLL_SECONDS = 0.5
_WAIT_SECONDS = 0.05
_MAX_FAILURES = 3  # In a row.


class Watcher:
    def __init__(self, catalog: Catalog, stop: threading.Event) -> None:
        self._catalog = catalog
        self._stop = stop
        self._failures = 0
        self._swept_at = time.monotonic()
        self._sweep_cost = 0.0

    def run(self) -> None:
        """Watch until `stop` is set. If the system cannot, say so and poll."""
        while not self._stop.is_set():
            try:
                self._watch()
            except FileNotFoundError:
                self._sweep()
                self._stop.wait(_WAIT_SECONDS)
            except Exception as exc:  # Such as a file name that is not UTF-8, or no watches left.
                self._failures += 1
                if self._failures >= _MAX_FAILURES:
                    logger.warning("cannot watch %s (%s), so polling it instead", self._catalog.root, exc)
                    self._poll()

    def _watch(self) -> None:
        """Follow events until the folders to watch are no longer the ones being watched."""
        folders = self._folders()
        identities = _identities(folders)
        batches = watchfiles.watch(
            *folders,
            watch_filter=None,  # The default drops everything under a folder named .venv or node_modules.
            debounce=_BATCH_MS,
            step=_STEP_MS,
            rust_timeout=_BEAT_MS,
            yield_on_timeout=True,
            stop_event=self._stop,
            ignore_permission_denied=True,
        )
        # What changed before the watches were set gave no event. Nor may a file in a folder that is brand new.
        unsure = {""}
        for batch in batches:
            changed = set(_under((path for _, path in batch), folders))
            if changed:
                self._catalog.refresh(changed)
                unsure |= changed
            else:
                self._catalog.refresh(unsure)
                unsure, self._failures = set(), 0
            if self._is_time_to_sweep(_SWEEP_SECONDS):
                self._sweep()
            # A folder that is deleted and made again often keeps its inode, and never its watch.
            was_deleted = any(change == watchfiles.Change.deleted and path in folders for change, path in batch)
            if was_deleted or _identities(self._folders()) != identities:
                self._sweep()
                return

    def _poll(self) -> None:
        while not self._stop.wait(_WAIT_SECONDS):
            if self._is_time_to_sweep(_POLL_SECONDS):
                self._sweep()

    def _folders(self) -> dict[str, list[str]]:
        """Return the real folders to watch, each with the paths that lead to it from the skills folder."""
        folders: dict[str, list[str]] = {}
        for path in ("", *sorted(self._catalog.links)):
            folders.setdefault(os.path.realpath(self._catalog.root / path, strict=True), []).append(path)
        return folders

    def _is_time_to_sweep(self, seconds: float) -> bool:
        # A folder that takes a second to sweep is swept ten times less often.
        return time.monotonic() - self._swept_at > seconds * (1 + 10 * self._sweep_cost)

    def _sweep(self) -> None:
        started = time.monotonic()
        self._catalog.refresh()
        self._swept_at = time.monotonic()
        self._sweep_cost = self._swept_at - started


def _identities(folders: Iterable[str]) -> dict[str, int]:
    return {folder: os.stat(folder).st_ino for folder in folders}


def _under(paths: Iterable[str], folders: Mapping[str, list[str]]) -> Iterator[str]:
    """Yield each name that the real `paths` have under the skills folder."""
    for path in map(Path, paths):
        for folder in (path, *path.parents):
            for prefix in folders.get(str(folder), ()):
                yield "/".join(filter(None, (prefix, *path.parts[len(folder.parts) :])))
