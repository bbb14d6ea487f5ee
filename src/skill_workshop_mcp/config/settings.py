"""The settings in force for one workspace."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import platformdirs

from skill_workshop_mcp.errors import WorkshopError

APP_NAME = "skill-workshop"


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Checked values and their defaults. `options.OPTIONS` says how each is spelled and what it allows."""

    workspace: Path
    state_dir: Path
    config_file: Path
    workspace_was_guessed: bool = False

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

    @property
    def main_checkout(self) -> Path:
        """Where rules are written: the workspace itself, unless that is a linked worktree."""
        return self.workspace

    @property
    def checkouts(self) -> tuple[Path, ...]:
        """Every folder that shares this workspace's store."""
        return (self.workspace,)

    @property
    def sources(self) -> tuple[Path, ...]:
        """The files that these settings came from, or would have if they had been there."""
        return (self.config_file,)

    @property
    def data_dir(self) -> Path:
        """Holds the user's personal rules, as a workspace holds a project's."""
        return Path(os.path.realpath(platformdirs.user_data_path(APP_NAME, appauthor=False)))

    @property
    def skills_dirs(self) -> tuple[str, ...]:
        """The folders in which skills are found. New ones go in the first."""
        return (self.skills_dir,)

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
        """Return this workspace's file with `suffix` in the state folder; the store is `.db`."""
        return self.state_dir / APP_NAME / f"{_short_hash(self.workspace)}{suffix}"

    def cache_file(self, name: str) -> Path:
        """Return a disposable database that describes the skills folder."""
        return self.state_dir / APP_NAME / "cache" / f"{_short_hash(self.skills_root)}.{name}"


def _short_hash(path: Path) -> str:
    return hashlib.sha256(os.fsencode(path)).hexdigest()[:16]
