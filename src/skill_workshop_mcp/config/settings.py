"""The settings in force for one workspace."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

import platformdirs

from skill_workshop_mcp.config.identity import Identity, Traits, path_key
from skill_workshop_mcp.config.repository import Repository, anchors_of, real_path
from skill_workshop_mcp.errors import WorkshopError

APP_NAME = "skill-workshop"
HOSTS_SKILLS_DIRS = (".claude/skills", ".agents/skills")


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Checked values and their defaults. `options.OPTIONS` says how each is spelled and what it allows."""

    workspace: Path
    state_dir: Path
    config_file: Path
    workspace_was_guessed: bool = False
    sought_from: tuple[Path, ...] = field(default=(), compare=False)
    """The folders that were looked at to choose the workspace."""

    enabled: bool = True
    auto_capture: bool = True
    approval_policy: Literal["pending", "auto"] = "pending"
    review_mode: Literal["off", "heuristic", "llm", "hybrid"] = "hybrid"
    review_interval: int = 15
    review_min_tool_calls: int = 8
    review_timeout_ms: int = 45_000
    max_pending: int = 50
    max_skill_bytes: int = 40_000
    confirm: Literal["when-possible", "always", "never"] = "when-possible"
    skills_dir: str = "skills"
    review_command: tuple[str, ...] = ()
    recall: bool = True
    recall_budget: int = 8_000

    @cached_property
    def main_checkout(self) -> Path:
        """Where rules are written: the workspace itself, unless that is a linked worktree."""
        return (self._repository and self._repository.main_checkout) or self.workspace

    @property
    def checkouts(self) -> tuple[Path, ...]:
        """Every folder that shares this workspace's store at this moment, the main checkout first."""
        others = self._repository.checkouts if self._repository else []
        return tuple(dict.fromkeys((self.main_checkout, self.workspace, *others)))

    @property
    def former_homes(self) -> tuple[Path, ...]:
        """Where the main checkout was before it moved, oldest first."""
        return tuple(map(Path, self._identity.homes[:-1]))

    @property
    def past_folders(self) -> tuple[Path, ...]:
        """Every folder in which one of its conversations may have been held."""
        return (*self.checkouts, *self.former_homes)

    @property
    def sources(self) -> tuple[Path, ...]:
        """The files that these settings came from, or would have if they had been there."""
        return (self.config_file,)

    @property
    def anchors(self) -> tuple[Path, ...]:
        """The paths whose stamps change when the workspace, its identity or its set of skills folders could."""
        repositories = [path for folder in (self.workspace, *self.sought_from) for path in anchors_of(folder)]
        skills = [self.workspace / name for name in self.possible_skills_dirs]
        return tuple(dict.fromkeys((*repositories, *skills)))

    @property
    def data_dir(self) -> Path:
        """Holds the user's personal rules, as a workspace holds a project's."""
        return real_path(platformdirs.user_data_path(APP_NAME, appauthor=False))

    @property
    def possible_skills_dirs(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.skills_dir, *HOSTS_SKILLS_DIRS)))

    @property
    def skills_dirs(self) -> tuple[str, ...]:
        """The folders in which skills are found, less any that is a link to another. New skills go in the first."""
        return distinct_skills_dirs(self.workspace, self.possible_skills_dirs)

    @property
    def skills_root(self) -> Path:
        return self.workspace / self.skills_dir

    @property
    def uses_heuristics(self) -> bool:
        return self.review_mode in ("heuristic", "hybrid")

    @property
    def uses_model(self) -> bool:
        return self.review_mode in ("llm", "hybrid")

    @property
    def has_workspace(self) -> bool:
        """False when the guess landed on the home folder or the root, as it does under desktop apps."""
        return not (self.workspace_was_guessed and self.workspace in (Path.home().resolve(), self.workspace.parent))

    def require_workspace(self) -> None:
        if not self.has_workspace:
            raise WorkshopError(f"{self.workspace} is not a project folder. Pass --workspace with the project's path.")

    def state_file(self, suffix: str) -> Path:
        """Return the repository's file with `suffix` in the state folder; the store is `.db`."""
        if self.has_workspace:
            self._identity.record()
        return self._state_folder / f"{self._identity.key}{suffix}"

    def checkout_file(self, suffix: str) -> Path:
        """Return a file in the state folder that is about this checkout alone."""
        is_home = self._repository is None or self._repository.home == self.workspace
        return self._state_folder / f"{self._identity.key if is_home else path_key(self.workspace)}{suffix}"

    def earlier_files(self, suffix: str) -> list[Path]:
        """Return the files that its linked worktrees would have as projects of their own. None is another's."""
        if self._repository is None:
            return []
        worktrees = set(self.checkouts) - {self._repository.home}
        keys = {Identity(self._state_folder, Traits.of(folder, None)).key for folder in worktrees}
        return [self._state_folder / f"{key}{suffix}" for key in sorted(keys - {self._identity.key})]

    def cache_file(self, name: str) -> Path:
        """Return a disposable database that describes the skills folders."""
        return self._state_folder / "cache" / f"{path_key(self.skills_root)}.{name}"

    @property
    def _state_folder(self) -> Path:
        return self.state_dir / APP_NAME

    @cached_property
    def _repository(self) -> Repository | None:
        return Repository.at(self.workspace)

    @cached_property
    def _identity(self) -> Identity:
        return Identity(self._state_folder, Traits.of(self.workspace, self._repository))


def distinct_skills_dirs(checkout: Path, names: Sequence[str]) -> tuple[str, ...]:
    """Return one name for each real folder: the first of all, else the folder's own rather than a link's."""
    folders = {name: real_path(checkout / name) for name in names}
    chosen: dict[Path, str] = {}
    for name in (names[0], *sorted(names, key=lambda name: folders[name] != checkout / name)):
        chosen.setdefault(folders[name], name)
    return tuple(name for name in names if name in chosen.values())
