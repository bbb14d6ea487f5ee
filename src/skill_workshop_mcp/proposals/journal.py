"""Changes a file and the store together, so that a crash at any point leaves them able to agree.

The intent is committed first, then the file is swapped, then the outcome is committed. Whoever next takes the
lock finds an intent left behind, looks at the file, and records the outcome or forgets the intent.
"""

import json
import logging
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from skill_workshop_mcp.errors import StoreError, WorkshopError
from skill_workshop_mcp.proposals.edit import Edit
from skill_workshop_mcp.proposals.patch import Patch
from skill_workshop_mcp.skills.target import Target
from skill_workshop_mcp.store.proposal import Proposal
from skill_workshop_mcp.store.store import Store
from skill_workshop_mcp.text.digests import digest

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Intent:
    target: Target
    temporary: Path
    before: str
    """The digest of the file beforehand."""
    patch: Patch
    outcome: Proposal
    what: str
    who: str

    def has_landed(self) -> bool:
        if os.path.exists(self.temporary):
            return False
        try:
            text = self.target.read()
        except WorkshopError:
            return False
        # If it is neither the old text nor the new, someone has edited the file since the crash.
        return self.patch.is_latest(text) or (digest(text) != self.before and self.patch.is_visible_in(text))

    def dumps(self) -> str:
        paths = [str(path) for path in (self.target.path, self.target.real, self.target.root)]
        return json.dumps([paths, self.before, self.patch.to_json(), self.outcome.to_record(), self.what, self.who])

    @classmethod
    def loads(cls, temporary: str, record: str) -> "_Intent":
        paths, before, patch, outcome, what, who = json.loads(record)
        target = Target(*map(Path, paths))
        return cls(target, Path(temporary), before, Patch.from_json(patch), Proposal.from_record(outcome), what, who)


class Journal:
    def __init__(self, store: Store) -> None:
        self._store = store

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Be the workspace's only writer for the block, after finishing what a crashed one left."""
        with self._store.exclusive("write"):
            self._store.verify()
            for row in self._store.execute("SELECT temporary, record FROM intents"):
                self._settle(intent := _Intent.loads(*row), landed=intent.has_landed())
            yield

    def write(self, edit: Edit, outcome: Proposal, what: str, who: str) -> None:
        """Carry out `edit` and store `outcome`, or do neither. The caller holds the lock."""
        target = edit.target
        # A dotfile, which no reader lists.
        temporary = target.real.with_name(f".skill-workshop-{uuid.uuid4().hex}.tmp")
        intent = _Intent(target, temporary, digest(edit.before), Patch.of(edit), outcome, what, who)
        self._store.execute("INSERT INTO intents VALUES (?, ?)", str(temporary), intent.dumps())
        try:
            if edit.after is not None:
                target.stage(edit.after, temporary)
            # Editors take no lock, so look once more at the last moment.
            if target.read() != edit.before:
                raise WorkshopError(f"{edit.label} was edited just now, so nothing was written. Try again.")
            target.swap(None if edit.after is None else temporary)
        except (OSError, WorkshopError) as exc:
            if not intent.has_landed():
                with suppress(StoreError):
                    self._settle(intent, landed=False)
                if isinstance(exc, WorkshopError):
                    raise
                raise WorkshopError(
                    f"Cannot write {target.path}: {exc.strerror}. Nothing was changed. "
                    "Check the folder's permissions and the free disk space, then try again."
                ) from None
        try:
            self._settle(intent, landed=True)
        except StoreError as exc:
            logger.warning("%s is written, and will be recorded when the store works again. %s", edit.label, exc)

    def _settle(self, intent: _Intent, *, landed: bool) -> None:
        intent.target.clean_up(intent.temporary)
        with self._store.transaction():
            if landed:
                self._store.save(intent.outcome, intent.what, intent.who)
            self._store.execute("DELETE FROM intents WHERE temporary = ?", str(intent.temporary))
