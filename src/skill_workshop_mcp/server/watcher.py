"""Keeps the catalog in step with the disk, whatever happens to the folders or to the system's watches."""

import logging
import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

import watchfiles

from skill_workshop_mcp.skills.catalog import Catalog

logger = logging.getLogger(__name__)

_STEP_MS = 8  # The quiet that ends a batch. The library's default would make every notification 60 ms later.
_BATCH_MS = 500
_BEAT_MS = 200  # The quiet after which the watcher looks for what its events cannot tell it.
_SWEEP_SECONDS = 10.0  # A full event queue, or a network folder, loses events without a sign.
_POLL_SECONDS = 0.5
_SLACK_PER_SKILL = 0.0005  # Seconds, or about ten times what a sweep costs.
_WAIT_SECONDS = 0.05
_MAX_FAILURES = 3  # In a row.


class Watcher:
    """A sweep of a large folder slows requests down, so one that is only a precaution first waits for `is_idle`."""

    def __init__(self, catalog: Catalog, stop: threading.Event, is_idle: Callable[[], bool] = lambda: True) -> None:
        self._catalog = catalog
        self._is_idle = is_idle
        self._stop = stop
        self._failures = 0
        self._sweep_due = 0.0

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
                    logger.warning("cannot watch the skills (%s), so polling them instead", exc)
                    self._poll()

    def _watch(self) -> None:
        """Follow events until the folders to watch are no longer the ones being watched."""
        shape = self._shape()
        folders = self._folders()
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
        self._sweep_due = time.monotonic()  # What changed before the watches were set gave no event.
        unsure: set[str] = set()  # Nor may a file in a folder that is brand new, so each change gets a second look.
        for batch in batches:
            changed = set(_under((path for _, path in batch), folders))
            if changed:
                self._catalog.refresh(changed)
                unsure |= changed
            else:
                self._catalog.refresh(unsure)
                unsure, self._failures = set(), 0
            overdue = time.monotonic() - self._sweep_due
            if overdue > (0 if self._is_idle() else self._slack()):
                self._sweep()
            # A folder that is deleted and made again often keeps its inode, and never its watch.
            was_deleted = any(change == watchfiles.Change.deleted and path in folders for change, path in batch)
            if was_deleted or not changed.isdisjoint(self._catalog.links) or self._shape() != shape:
                return

    def _poll(self) -> None:
        while not self._stop.wait(_POLL_SECONDS + self._slack()):
            self._sweep()

    def _folders(self) -> dict[str, list[str]]:
        """Return the real folders to watch, each with the paths that lead to it from a skills folder."""
        folders: dict[str, list[str]] = {}
        for root in filter(os.path.isdir, self._catalog.folders.roots.values()):
            links = [link for link in sorted(self._catalog.links) if os.path.islink(root / link)]
            for path in ("", *links):
                if os.path.isdir(root / path):
                    folders.setdefault(os.path.realpath(root / path), []).append(path)
        if not folders:
            raise FileNotFoundError
        return folders

    def _shape(self) -> tuple[dict[str, int], frozenset[str]]:
        roots = self._catalog.folders.roots
        return {name: root.stat().st_ino for name, root in roots.items() if os.path.isdir(root)}, self._catalog.links

    def _slack(self) -> float:
        return len(self._catalog.skills) * _SLACK_PER_SKILL

    def _sweep(self) -> None:
        self._catalog.refresh()
        self._sweep_due = time.monotonic() + _SWEEP_SECONDS + 10 * self._slack()


def _under(paths: Iterable[str], folders: Mapping[str, list[str]]) -> Iterator[str]:
    """Yield each name that the real `paths` have under the skills folder."""
    for path in map(Path, paths):
        for folder in (path, *path.parents):
            for prefix in folders.get(str(folder), ()):
                yield "/".join(filter(None, (prefix, *path.parts[len(folder.parts) :])))
