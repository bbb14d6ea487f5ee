"""The skills of a workspace, as last seen. One bad skill never hides another.

If two skills folders have a skill at the same path, the one in the earlier folder is served.
"""

import os
import sqlite3
import threading
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from skill_workshop_mcp import sqlite
from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.config.repository import real_path
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.safety.masking import without_secrets
from skill_workshop_mcp.skills import tree
from skill_workshop_mcp.skills.cache import Cache
from skill_workshop_mcp.skills.folders import Found, SkillFolders
from skill_workshop_mcp.skills.frontmatter import MAX_BYTES, Frontmatter
from skill_workshop_mcp.skills.names import folder_keys, main_file, match, portable, to_uri
from skill_workshop_mcp.text.lines import decode

_SCHEMA = ("CREATE TABLE IF NOT EXISTS skills (path TEXT PRIMARY KEY, stamp INTEGER, description TEXT, digest TEXT)",)
_PATIENCE = 0.5  # Seconds. Reading the files again beats waiting for the cache.
_MAX_SCOPES = 50  # Past this, one sweep is quicker than many, and it catches events that the system lost.


@dataclass(frozen=True, slots=True)
class Skill:
    path: str
    """Its folder under `skills_dir`, `/`-separated."""
    skills_dir: str
    name: str
    """Its folder's name, whatever the frontmatter says."""
    main: str
    """`SKILL.md`, in the case it has on disk."""
    description: str
    digest: str
    """The SHA-256 of its `SKILL.md`, as `sha256:<hex>`; empty if that cannot be read."""
    files: tree.Stamps

    @property
    def place(self) -> str:
        """Its folder, from the workspace."""
        return f"{self.skills_dir}/{self.path}"

    @property
    def uri(self) -> str:
        return to_uri(f"{self.path}/{self.main}")


class Difference(NamedTuple):
    """What one refresh found: the affected skills as they were and as they are, by path."""

    old: Mapping[str, Skill]
    new: Mapping[str, Skill]


class _Summary(NamedTuple):
    stamp: int
    description: str
    digest: str


class Catalog:
    """Lists skills without holding their text. A cache on disk spares the next process from reading them again."""

    def __init__(self, settings: Settings) -> None:
        self.root = settings.skills_root
        """Where new skills go. `folder_of` says where a skill is."""
        self._settings = settings
        self.links: frozenset[str] = frozenset()
        """The folders that are links, which a watcher must follow itself."""
        self.on_change: Callable[[Difference], None] = lambda difference: None
        """Called after each refresh that found something, on the thread that made it."""
        self._cache = Cache(settings.cache_file("catalog-2"), _SCHEMA, _PATIENCE)
        # Replaced whole and never edited, so that readers need no lock.
        self._skills: dict[str, Skill] | None = None
        self._paths_by_name: dict[str, tuple[str, ...]] = {}
        self._grouped: set[str] = set()
        self._missed_a_change = False
        self._lock = threading.RLock()

    @property
    def folders(self) -> SkillFolders:
        """The skills folders as they are now, since links between them come and go."""
        return SkillFolders.of(self._settings)

    @property
    def is_loaded(self) -> bool:
        return self._skills is not None

    @property
    def skills(self) -> Mapping[str, Skill]:
        """Every skill by path. The first use loads them; a new mapping means that something changed."""
        if self._skills is None or self._missed_a_change:
            with self._lock:
                if self._skills is None:
                    self._missed_a_change = False
                    self._skills = self._load()
                while self._missed_a_change:
                    self._missed_a_change = False
                    self._update({""})
        return self._skills

    def find(self, name: str) -> str | None:
        """Return the path of the skill that `name` means, without waiting for the first load."""
        if self.is_loaded:
            return self._match(name)
        if name and name == portable(name) and name in _first_of_each(self.folders.walk(name)):
            return name
        return match(name, _first_of_each(self.folders.walk()))

    def skills_dir_of(self, path: str) -> str:
        """Return which of the skills folders holds a skill or, for a new one, should."""
        skill = (self._skills or {}).get(path) or _first_of_each(self.folders.walk(self._scope(path))).get(path)
        return skill.skills_dir if skill else self._settings.skills_dir

    def folder_of(self, path: str) -> Path:
        return self._settings.workspace / self.skills_dir_of(path) / path

    def hidden(self) -> list[tuple[str, Skill]]:
        """Return the place of each skill that is not served, with the different one that has its path."""
        skills, workspace = self.skills, self._settings.workspace
        places = ((f"{found.skills_dir}/{found.path}", skills.get(found.path)) for found in self.folders.walk())
        return [
            (place, skill)
            for place, skill in places
            if skill and place != skill.place and real_path(workspace / place) != real_path(workspace / skill.place)
        ]

    def require(self, name: str) -> Skill:
        if (skill := self.skills.get(self._match(name) or "")) is None:
            raise WorkshopError(f"skill does not exist: {name[:80]!r}. Use search to find its name.")
        return skill

    def refresh(self, changed: Iterable[str] = ("",)) -> None:
        """Look again at the skills that hold the `changed` paths; by default, at all of them."""
        changed = [path for path in changed if all(map(tree.is_listed, path.split("/")))]
        if self._skills is None:
            self._missed_a_change |= bool(changed)
            return
        with self._lock:
            scopes = {self._scope(path) for path in changed}
            self._update({""} if "" in scopes or len(scopes) > _MAX_SCOPES else scopes)

    def read(self, skill: Skill, relative_path: str = "") -> bytes:
        """Return one of a skill's files; by default, its `SKILL.md`."""
        return tree.read_file(self._settings.workspace / skill.place, relative_path or skill.main)

    def text(self, skill: Skill) -> str:
        """Return a skill's `SKILL.md` for searching and scanning; empty if it has gone or cannot be read."""
        try:
            return decode(self.read(skill))
        except WorkshopError:
            return ""

    def close(self) -> None:
        self._cache.close()

    def _match(self, name: str) -> str | None:
        skills = self.skills
        paths = [path for key in folder_keys(name) for path in self._paths_by_name.get(key, ())]
        return match(name, [path for path in paths if path in skills])

    def _note_names(self, skills: Iterable[Skill]) -> None:
        """Paths are only ever added, so a reader that holds no lock misses none."""
        for skill in skills:
            key = skill.name.casefold()
            self._paths_by_name[key] = tuple({*self._paths_by_name.get(key, ()), skill.path})
            if skill.path != skill.name:
                self._grouped.add(skill.path)

    def _load(self) -> dict[str, Skill]:
        if not self._settings.has_workspace:
            return {}
        known: dict[str, _Summary] = {}
        with suppress(WorkshopError):
            rows = self._cache.run(lambda db: db.execute("SELECT * FROM skills").fetchall())
            known = {path: _Summary(*summary) for path, *summary in rows}
        skills = self._scan("", known)
        changed = [skill for path, skill in skills.items() if known.get(path) != _summary(skill)]
        self._save(changed, known.keys() - skills.keys())
        return skills

    def _update(self, scopes: set[str]) -> None:
        current = self._skills or {}
        old: dict[str, Skill] = {}
        new: dict[str, Skill] = {}
        for scope in scopes:
            inside = self._inside(scope)
            old |= inside
            # A named skill is read again even with its stamp unchanged: two quick edits can share a timestamp.
            new |= self._scan(scope, {} if scope else {path: _summary(skill) for path, skill in inside.items()})
        for path in [path for path, skill in new.items() if old.get(path) == skill]:
            del old[path], new[path]
        if old or new:
            skills = current | new
            for path in old.keys() - new.keys():
                del skills[path]
            self._skills = skills
            self.on_change(Difference(old, new))
            self._save(new.values(), old.keys() - new.keys())

    def _inside(self, scope: str) -> Mapping[str, Skill]:
        skills = self._skills or {}
        if not scope:
            return skills
        prefix = scope + "/"
        # Few skills are in groups, so this spares a look at every path.
        paths = (scope, *(path for path in self._grouped if path.startswith(prefix)))
        return {path: skills[path] for path in paths if path in skills}

    def _scope(self, changed: str) -> str:
        """Return the outermost skill that holds, or held, a path; else the path itself."""
        scope, roots = "", [self._settings.workspace / name for name in self._settings.possible_skills_dirs]
        for part in filter(None, changed.split("/")):
            scope = f"{scope}/{part}" if scope else part
            folders = (root / scope for root in roots)
            if scope in (self._skills or ()) or any(os.path.islink(f) or tree.skill_file_in(f) for f in folders):
                break
        return scope

    def _scan(self, scope: str, known: Mapping[str, _Summary]) -> dict[str, Skill]:
        links = {link for link in self.links if scope and not f"{link}/".startswith(f"{scope}/")}
        walked = _first_of_each(self.folders.walk(scope, links))
        found = {path: self._describe(skill, known.get(path)) for path, skill in walked.items()}
        self.links = frozenset(links)
        self._note_names(found.values())
        return found

    def _describe(self, found: Found, known: _Summary | None) -> Skill:
        skills_dir, path, files = found
        main = main_file(files)
        description = digest = ""
        if known and known.stamp == files[main]:
            _, description, digest = known
        else:
            with suppress(WorkshopError):
                content = tree.read_file(self._settings.workspace / skills_dir / path, main)
                description = without_secrets(Frontmatter.parse(decode(content[:MAX_BYTES])).description)
                digest = tree.digest_of(content)
        return Skill(path, skills_dir, path.rpartition("/")[2], main, description, digest, files)

    def _save(self, changed: Collection[Skill], gone: Collection[str]) -> None:
        def save(db: sqlite3.Connection) -> None:
            with sqlite.transaction(db):
                db.executemany("REPLACE INTO skills VALUES (?, ?, ?, ?)", [(s.path, *_summary(s)) for s in changed])
                db.executemany("DELETE FROM skills WHERE path = ?", [(path,) for path in gone])

        if changed or gone:
            with suppress(WorkshopError):
                self._cache.run(save)


def _first_of_each(walked: Iterable[Found]) -> dict[str, Found]:
    first: dict[str, Found] = {}
    for found in walked:
        first.setdefault(found.path, found)
    return first


def _summary(skill: Skill) -> _Summary:
    return _Summary(skill.files[skill.main], skill.description, skill.digest)
