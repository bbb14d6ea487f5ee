"""The skills that an agent may be pointed to, indexed and vetted as a prompt needs them, and saved for the next."""

import json
import time
from contextlib import suppress

from skill_workshop_mcp import __version__
from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.rules import vetting
from skill_workshop_mcp.rules.pointers import PATIENCE, Pointer, saved_pointer, stamp_of_all
from skill_workshop_mcp.safety.accepted import Accepted
from skill_workshop_mcp.skills.catalog import Catalog, Skill
from skill_workshop_mcp.skills.search.index import SearchIndex, index_file
from skill_workshop_mcp.skills.search.query import Query
from skill_workshop_mcp.skills.search.ranking import Ranked
from skill_workshop_mcp.skills.stamps import stamp_of
from skill_workshop_mcp.store import json_files
from skill_workshop_mcp.text.digests import checksum
from skill_workshop_mcp.text.display import one_line
from skill_workshop_mcp.text.json_data import Json

# Seconds. The next prompt goes on from where this one stopped.
_FOR_INDEXING = 1.5
_FOR_SCANNING = 1.0

_MAX_DESCRIPTION = 300


class Shelf:
    """Works with a state folder that is locked or read-only too, and then saves nothing."""

    def __init__(self, settings: Settings, version: str) -> None:
        self._settings = settings
        self._version = version
        self._catalog = Catalog(settings)
        self._index = SearchIndex(self._catalog, settings, patience=PATIENCE)
        self._is_indexed = False
        self._indexing_ends: float | None = None
        self._seconds_to_scan = _FOR_SCANNING
        self._accepted = Accepted(settings)
        # A module's stamp changes with each install, and the scanner may have too.
        self._grounds = checksum(__version__, stamp_of(vetting.__file__), stamp_of(self._accepted.path))
        saved = json_files.read(shelf_file(settings))
        saved = saved if saved.get("grounds") == self._grounds else {}
        self._verdicts: Json = saved.get("verdicts", {})
        self._passed: dict[str, dict[str, int]] = saved.get("passed", {})
        """The stamps of the files that passed, of each skill that there was no time to finish."""

    def rank(self, query: Query, limit: int) -> list[Ranked]:
        try:
            return self._rank(query, limit)
        except WorkshopError:  # Another process holds the index.
            self._index.close()
            self._index = SearchIndex(self._catalog, self._settings, is_shared=False)
            self._version = ""
            return self._rank(query, limit)

    def pointer_to(self, path: str) -> Pointer | None:
        """Return None for a skill that is refused, or that there is no time to vet."""
        with suppress(LookupError):
            return saved_pointer(self._verdicts, path)
        folder = str(self._catalog.folder_of(path))
        stamp = stamp_of_all(folder)
        self._catalog.refresh([path])  # A file that came before that stamp must be among those that are vetted.
        skill = self._catalog.skills.get(path)
        if skill is None or (is_allowed := self._vet(skill)) is None:
            return None
        pointer = self._pointer(skill) if is_allowed else None
        self._verdicts[path] = [folder, stamp, pointer]
        del self._passed[path]
        return pointer

    def close(self) -> None:
        skills = self._catalog.skills
        saved = {
            "version": self._version if self._is_indexed and self._version else None,
            "grounds": self._grounds,
            "index": str(index_file(self._settings)),
            "count": len(skills),
            "verdicts": {
                path: verdict
                for path, verdict in self._verdicts.items()
                if path in skills and verdict[0] == str(self._catalog.folder_of(path))
            },
            "passed": {path: files for path, files in self._passed.items() if path in skills},
        }
        json_files.write_privately(shelf_file(self._settings), json.dumps(saved))
        self._index.close()
        self._catalog.close()

    def _rank(self, query: Query, limit: int) -> list[Ranked]:
        if not self._catalog.skills:
            return []
        deadline = self._indexing_ends = self._indexing_ends or time.monotonic() + _FOR_INDEXING
        self._index.sync(keep_going=lambda: time.monotonic() < deadline)
        self._is_indexed = time.monotonic() < deadline
        return [ranked for _, ranked in self._index.rank(query, limit)]

    def _vet(self, skill: Skill) -> bool | None:
        """Return None if time runs out. The `SKILL.md` comes last, since it answers for the skill as it is now."""
        passed = self._passed.setdefault(skill.path, {})
        waiting = [file for file, stamp in skill.files.items() if file != skill.main and passed.get(file) != stamp]
        for file in (*waiting, skill.main):
            if self._seconds_to_scan <= 0:
                return None
            start = time.monotonic()
            passes = vetting.passes(self._catalog, self._accepted, skill, file)
            self._seconds_to_scan -= time.monotonic() - start
            if not passes:
                return False
            passed[file] = skill.files[file]
        return True

    def _pointer(self, skill: Skill) -> Pointer:
        path = f"{self._catalog.skills_dir_of(skill.path)}/{skill.path}/{skill.main}"
        return Pointer(skill.path, skill.name, one_line(skill.description, _MAX_DESCRIPTION), path)


def shelf_file(settings: Settings) -> str:
    return str(settings.cache_file("pointers-1"))
