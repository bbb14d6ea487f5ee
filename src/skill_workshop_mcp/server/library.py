"""The skills as a running server sees them: loaded in the background, then watched, indexed and published."""

import asyncio
import logging
import threading
import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress

import anyio

from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.proposals.workshop import Workshop
from skill_workshop_mcp.server import uris
from skill_workshop_mcp.server.notifier import Notifier
from skill_workshop_mcp.server.rules_page import RulesPage
from skill_workshop_mcp.server.threads import in_thread
from skill_workshop_mcp.server.watcher import Watcher
from skill_workshop_mcp.setup.links import refresh_links
from skill_workshop_mcp.skills.catalog import Difference, Skill
from skill_workshop_mcp.skills.names import to_uri
from skill_workshop_mcp.store.store import Store
from skill_workshop_mcp.store.usage import UsageLog

logger = logging.getLogger(__name__)

_CHORE_SECONDS = 0.25
_IDLE_SECONDS = 0.5  # Indexing waits for this much quiet, because it would compete with requests for the interpreter.


class Library:
    def __init__(self, workshop: Workshop, notifier: Notifier) -> None:
        self.workshop = workshop
        self.catalog = workshop.catalog
        self.catalog.on_change = self._publish
        self.rules = RulesPage(workshop.settings, lambda: notifier.announce([uris.RULES], list_changed=False))
        self._notifier = notifier
        notifier.on_subscribe = self._follow
        # A connection of its own, so that a chore that waits for a lock holds up no call.
        self._store = Store(workshop.store.path, _CHORE_SECONDS)
        self._loaded = anyio.Event()
        self._stop = threading.Event()
        self._threads: list[threading.Thread] = []
        self._busy_at = time.monotonic()
        self._reads: list[str] = []
        self._store_revision: int | None = None
        self._linked: Mapping[str, Skill] | None = None
        self._indexed: Mapping[str, Skill] | None = None

    def start(self) -> None:
        self._threads = [
            threading.Thread(target=self._load_and_watch, args=[asyncio.get_running_loop()], daemon=True),
            threading.Thread(target=self._do_chores, daemon=True),
        ]
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        self._stop.set()
        for thread in self._threads:
            thread.join()
        with suppress(WorkshopError):
            self._save_reads()
        self._store.close()

    async def skills(self) -> Mapping[str, Skill]:
        """Return the skills, waiting for the first load without holding up other calls."""
        if not self._loaded.is_set():
            await self._loaded.wait()
        return self.catalog.skills

    def note_activity(self) -> None:
        self._busy_at = time.monotonic()

    def note_read(self, skill: Skill) -> None:
        """Count a read later, so that it does not wait for the disk."""
        self._reads.append(skill.path)

    async def _follow(self, subscribed: Collection[str]) -> None:
        if uris.RULES in subscribed:
            await in_thread(self.rules.text)

    def _load_and_watch(self, loop: asyncio.AbstractEventLoop) -> None:
        try:
            logger.debug("found %d skills", len(self.catalog.skills))
        finally:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(self._loaded.set)
        if self.workshop.settings.has_workspace:
            Watcher(self.catalog, self._stop, self._is_idle).run()

    def _is_idle(self) -> bool:
        return time.monotonic() > self._busy_at + _IDLE_SECONDS

    def _publish(self, difference: Difference) -> None:
        self._notifier.announce((uris.SNAPSHOT, uris.AUDIT, *_changed_files(difference)), list_changed=True)

    def _do_chores(self) -> None:
        chores = [self.rules.look]
        if self.workshop.settings.has_workspace:
            chores += [self._publish_proposals, self._save_reads, self._link, self._index]
        while True:
            # The calls that need the store or the index report their failures, and the chores must go on.
            for chore in chores:
                try:
                    chore()
                except Exception as exc:
                    logger.debug("a chore failed: %r", exc)
            if self._stop.wait(_CHORE_SECONDS):
                return

    def _publish_proposals(self) -> None:
        """Hooks, the command line and other servers write to the store too."""
        earlier = self._store_revision
        self._store_revision, changed = self._store.changed_since(earlier)
        # The first look may come late, if the store was locked at the start.
        if changed or (earlier is None and self._store_revision):
            self._notifier.announce((uris.PROPOSALS, *map(uris.of_proposal, changed)), list_changed=False)

    def _save_reads(self) -> None:
        reads, self._reads = self._reads, []
        if reads:
            usage = UsageLog(self._store)
            usage.observe(self.catalog.skills)
            with self._store.transaction():
                for path in reads:
                    usage.add("read", path)

    def _link(self) -> None:
        if self.catalog.is_loaded and self.catalog.skills is not self._linked:
            self._linked = self.catalog.skills
            refresh_links(self.workshop.settings)

    def _index(self) -> None:
        """Index for one turn of the chores at most, so that the others are not kept waiting."""
        deadline = time.monotonic() + 4 * _CHORE_SECONDS

        def may_go_on() -> bool:
            return self._is_idle() and time.monotonic() < deadline and not self._stop.is_set()

        if self.catalog.is_loaded and (skills := self.catalog.skills) is not self._indexed and may_go_on():
            self.workshop.index.sync(keep_going=may_go_on)
            self._indexed = skills if may_go_on() else None


def _changed_files(difference: Difference) -> Iterator[str]:
    old, new = (
        {
            (f"{path}/{file}", stamp, skill.digest if file == skill.main else "")
            for path, skill in skills.items()
            for file, stamp in skill.files.items()
        }
        for skills in difference
    )
    return (to_uri(path) for path, _, _ in old ^ new)
