"""Makes the skills visible in a host's own skills folder."""

import logging
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.setup.files import is_inside, real_path
from skill_workshop_mcp.setup.receipt import Bridge, Receipt
from skill_workshop_mcp.skills.names import is_skill_file

logger = logging.getLogger(__name__)

Links = Mapping[str, str]
"""The targets of the links in a folder, by name."""


def refresh_links(settings: Settings) -> None:
    """Link new skills and unlink vanished ones, wherever setup put them beside a user's own."""
    for name, bridge in Receipt.load(settings).bridges.items():
        folder = settings.workspace / name
        if bridge.is_one_link or not is_inside(folder, settings.workspace):
            continue
        try:
            present = our_links(folder, settings.workspace, bridge)
            relink(folder, present, wanted_links(folder, settings.workspace / bridge.skills_dir, present))
        except OSError as exc:
            logger.warning("cannot link the skills into %s: %s", folder, exc.strerror)


def our_links(folder: Path, workspace: Path, bridge: Bridge) -> Links:
    prefix = link_target(folder, workspace / bridge.skills_dir) + os.sep
    targets = {entry.name: os.readlink(entry) for entry in _entries(folder) if entry.is_symlink()}
    return {name: to for name, to in targets.items() if to.startswith(prefix) and name not in bridge.users_links}


def wanted_links(folder: Path, skills_root: Path, ours: Links) -> Links:
    """Return a link for each skill whose name the user has not taken. They are flat: Claude Code looks no deeper."""
    taken = {entry.name for entry in _entries(folder)} - ours.keys()
    prefix = link_target(folder, skills_root) + os.sep
    targets = {os.path.basename(path): prefix + path for path in sorted(skill_paths(skills_root), reverse=True)}
    return {name: target for name, target in targets.items() if name not in taken}


def relink(folder: Path, present: Links, wanted: Links) -> None:
    # The server and the hook may both be doing this.
    for name, _ in present.items() - wanted.items():
        (folder / name).unlink(missing_ok=True)
    for name, target in wanted.items() - present.items():
        with suppress(FileExistsError):
            make_link(folder / name, target)


def make_link(path: Path, target: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.symlink_to(target, target_is_directory=True)


def link_target(folder: Path, destination: Path) -> str:
    """Relative, so that the link survives a move of the workspace."""
    return os.path.relpath(destination, real_path(folder))


def skill_paths(root: Path, prefix: str = "") -> Iterator[str]:
    """Yield the skills' paths under `root`. Unlike the catalog, this looks at none of their files."""
    for entry in _entries(root):
        if entry.name.startswith("."):
            continue
        if _holds_skill(entry.path):
            yield prefix + entry.name
        elif entry.is_dir(follow_symlinks=False):
            yield from skill_paths(Path(entry), prefix + entry.name + os.sep)


def _holds_skill(folder: str) -> bool:
    # The usual spelling costs one stat, where a listing costs several calls.
    return os.path.isfile(os.path.join(folder, "SKILL.md")) or any(is_skill_file(e.name) for e in _entries(folder))


def _entries(folder: Path | str) -> list[os.DirEntry[str]]:
    try:
        return list(os.scandir(folder))
    except OSError:
        return []
