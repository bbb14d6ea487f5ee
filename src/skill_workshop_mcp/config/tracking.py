"""What git tracks, and so may have come with a clone."""

import os
import subprocess
from pathlib import Path

from skill_workshop_mcp.config.repository import Repository, real_path, top_of

_SECONDS = 20  # For reading the index of the largest repositories, from a cold disk.


def is_tracked(path: Path) -> bool:
    """Whether git has the file, or the one that it is a link to."""
    return any(map(is_tracked_itself, {path, real_path(path)}))


def is_tracked_itself(path: Path) -> bool:
    """If git cannot say, whatever is there in a repository with an index is taken to be tracked."""
    path = real_path(path.parent) / path.name
    top = top_of(path.parent)
    if top is None:
        return False
    # A repository's own settings could name a program as its monitor.
    command = ["git", "-c", "core.fsmonitor=false", "--literal-pathspecs", "ls-files", "--", path.relative_to(top)]
    try:
        return bool(
            subprocess.run(list(map(str, command)), cwd=top, capture_output=True, check=True, timeout=_SECONDS).stdout
        )
    except (OSError, subprocess.SubprocessError):
        repository = Repository.at(top)
        return os.path.lexists(path) and repository is not None and os.path.exists(repository.git_dir / "index")
