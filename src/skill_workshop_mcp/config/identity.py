"""Which files in the state folder are a project's, wherever it has moved to.

Nothing is written into a project, and nothing that it says about itself is believed. A record in the state folder
holds what the filesystem said of it, and the record's name is the key that all of its files there share.
"""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

from skill_workshop_mcp.config.births import birth_time
from skill_workshop_mcp.config.repository import Repository, keepsake_in

_SUFFIX = ".project"
_SECOND = 10**9


class Traits(NamedTuple):
    """What tells one project from another. A trait that cannot be had is empty."""

    home: str
    """Its folder in the main checkout. A bare repository has none."""
    home_birth: str
    git_dir: str = ""
    git_birth: str = ""
    subfolder: str = ""
    made_at: int = 0
    """When git made the repository. Unlike a birth, this goes along to another filesystem, and into some copies."""

    @classmethod
    def of(cls, folder: Path, repository: Repository | None) -> Self:
        if repository is None:
            return cls(str(folder), _birth(folder))
        home, git_dir = repository.home, repository.git_dir
        in_home = (str(home), _birth(home)) if home else ("", "")
        return cls(*in_home, str(git_dir), _birth(git_dir), repository.subfolder.as_posix(), _made_at(git_dir))

    @property
    def place(self) -> str:
        return self.home or f"{self.git_dir}\0{self.subfolder}"

    def is_original(self, earlier: "Traits") -> bool:
        """Whether these are the very folders that were seen then, under whatever name."""
        if self.git_dir and earlier.git_dir:
            is_same = bool(self.git_birth) and (self.git_birth, self.subfolder) == (
                earlier.git_birth,
                earlier.subfolder,
            )
            return is_same and not _is_snapshot(self.git_dir, earlier.git_dir, self.git_birth)
        is_same = bool(self.home_birth) and self.home_birth == earlier.home_birth
        return is_same and not _is_snapshot(self.home, earlier.home, self.home_birth)

    def is_successor(self, earlier: "Traits") -> bool:
        """Whether it has taken the original's place, by a move to another filesystem or by a restore."""
        has_stayed = self.place == earlier.place
        if has_stayed and not (earlier.git_birth or earlier.home_birth):
            return True  # The filesystem gave nothing to go by but the path.
        if not self.made_at or (self.made_at, self.subfolder) != (earlier.made_at, earlier.subfolder):
            return False
        # A time in whole seconds could be a guess.
        return (has_stayed or self.made_at % _SECOND != 0) and not _is_still_about(earlier)


class Identity:
    """Looks a project up among the records in `folder`. Only `record` writes."""

    def __init__(self, folder: Path, traits: Traits) -> None:
        self._folder = folder
        self._traits = traits
        self.key, self._saved = self._look_up()

    @property
    def homes(self) -> list[str]:
        """Each path at which the project has been seen, the present one last."""
        former = self._saved.homes if self._saved else []
        return [*(home for home in former if home != self._traits.home), self._traits.home]

    def record(self) -> None:
        """Note the project as it is now. If that cannot be done, it is still found until it moves."""
        record = _Record(self._traits, self.homes)
        if record == self._saved:
            return
        self._saved = record
        draft = self._folder / f"{self.key}.{os.urandom(8).hex()}.tmp"
        with suppress(OSError):
            for folder in (self._folder.parent, self._folder):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            draft.touch(mode=0o600)
            try:
                with draft.open("w", encoding="ascii") as file:
                    json.dump({"traits": record.traits._asdict(), "homes": record.homes}, file)
                draft.replace(self._folder / f"{self.key}{_SUFFIX}")
            finally:
                draft.unlink(missing_ok=True)

    def _look_up(self) -> tuple[str, "_Record | None"]:
        traits = self._traits
        usual_key = path_key(traits.place)
        usual = _Record.load(self._folder / f"{usual_key}{_SUFFIX}")
        if usual and usual.traits == traits:
            return usual_key, usual
        records = self._records()
        for fits in (traits.is_original, traits.is_successor):
            for key, record in records.items():
                if fits(record.traits):
                    return key, record
        # The usual key stays with the project that was at this path first.
        return path_key(json.dumps(traits)) if usual_key in records else usual_key, None

    def _records(self) -> dict[str, "_Record"]:
        try:
            files = sorted(self._folder.glob(f"*{_SUFFIX}"))
        except OSError:
            return {}
        return {file.stem: record for file in files if (record := _Record.load(file))}


def path_key(path: Path | str) -> str:
    return hashlib.sha256(os.fsencode(path)).hexdigest()[:16]


class _Record(NamedTuple):
    traits: Traits
    homes: list[str]

    @classmethod
    def load(cls, file: Path) -> Self | None:
        try:
            fields = json.loads(file.read_bytes())
            return cls(Traits(**fields["traits"]), list(fields["homes"]))
        except (OSError, ValueError, LookupError, TypeError):
            return None


def _birth(folder: Path) -> str:
    """An inode's number alone would not do: the next new folder often gets that of a deleted one."""
    try:
        born = birth_time(folder) or _made_at(folder)
        return f"{folder.stat().st_ino}@{born}" if born else ""
    except OSError:
        return ""


def _made_at(git_dir: Path) -> int:
    try:
        return keepsake_in(git_dir).lstat().st_mtime_ns
    except OSError:
        return 0


def _is_snapshot(folder: str, earlier: str, birth: str) -> bool:
    """A filesystem's snapshot copies even births, but the original is still where it was."""
    return folder != earlier and _birth(Path(earlier)) == birth and not os.path.samefile(folder, earlier)


def _is_still_about(earlier: Traits) -> bool:
    """Whether a repository is where it was, or beside that under another name."""
    git_dir = Path(earlier.git_dir)
    top, inside = (git_dir.parent, ".git") if git_dir.name == ".git" else (git_dir, "")
    try:
        return any(_birth(neighbour / inside) == earlier.git_birth for neighbour in top.parent.iterdir())
    except OSError:
        return _birth(git_dir) == earlier.git_birth
