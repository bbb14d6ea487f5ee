"""Makes the skills visible in a host's own skills folder."""

import logging
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.config.repository import real_path
from skill_workshop_mcp.setup.exclusions import Exclusions
from skill_workshop_mcp.setup.files import TextFile, is_inside
from skill_workshop_mcp.setup.receipt import Bridge, Receipt
from skill_workshop_mcp.skills.names import is_archived, is_skill_file
from skill_workshop_mcp.text.files import replace_file

logger = logging.getLogger(__name__)

Links = Mapping[str, str]
"""The targets of the links in a folder, by name."""


def refresh_links(settings: Settings) -> None:
    """Link new skills and unlink vanished ones, wherever setup put them beside a user's own."""
    # A rule that is learned in a worktree is written to the main checkout.
    for folder in dict.fromkeys((settings.workspace, settings.main_checkout)):
        checkout = settings if folder == settings.workspace else replace(settings, workspace=folder)
        for name, bridge in Receipt.of(checkout).bridges.items():
            try:
                _refresh(checkout, folder / name, bridge)
            except (OSError, ValueError) as exc:
                logger.warning("cannot link the skills into %s: %s", folder / name, exc)


def private_paths(checkouts: Iterable[tuple[Settings, Receipt]]) -> tuple[set[str], set[str]]:
    """Return the files and the links that git is not to see, by their paths from a checkout."""
    private_files: set[str] = set()
    private_links: set[str] = set()
    shared_links: set[str] = set()
    for settings, receipt in checkouts:
        private_files.update(receipt.private_files)
        for name, bridge in receipt.bridges.items():
            (shared_links if bridge.is_shared else private_links).update(_link_paths(settings.workspace, name, bridge))
    return private_files, private_links - shared_links


def links_into(folder: Path, skills_root: Path) -> Links:
    """Return a folder's links to skills, whoever made them."""
    prefix = link_target(folder, skills_root) + os.sep
    targets = {entry.name: os.readlink(entry) for entry in _entries(folder) if entry.is_symlink()}
    return {name: to for name, to in targets.items() if to.startswith(prefix)}


def our_links(folder: Path, workspace: Path, bridge: Bridge) -> Links:
    """One that gives a skill another name is the user's, whenever it was made."""
    found = links_into(folder, workspace / bridge.skills_dir)
    return {name: to for name, to in found.items() if name == os.path.basename(to) and name not in bridge.users_links}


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


def skill_paths(root: Path, *, archived: bool = False) -> Iterator[str]:
    """Yield the paths of the skills in use under `root`, or of the archived ones. It reads none of their files."""
    return (path for path in _all_skill_paths(root, "") if is_archived(path.replace(os.sep, "/")) is archived)


def _refresh(settings: Settings, folder: Path, bridge: Bridge) -> None:
    if bridge.is_one_link or not is_inside(folder, settings.workspace):
        return
    present = our_links(folder, settings.workspace, bridge)
    wanted = wanted_links(folder, settings.workspace / bridge.skills_dir, present)
    relink(folder, present, wanted)
    if wanted.keys() - present.keys() and (exclusions := Exclusions.of(settings.workspace)):
        checkouts = [replace(settings, workspace=checkout) for checkout in settings.checkouts]
        paths = private_paths((checkout, Receipt.of(checkout)) for checkout in checkouts)
        file = TextFile.read(exclusions.file)
        if (text := exclusions.with_block(file.text, *paths)) != file.text:
            replace_file(exclusions.file, file.saved(text))


def _link_paths(workspace: Path, name: str, bridge: Bridge) -> list[str]:
    folder = workspace / name
    if bridge.is_one_link:
        paths = [real_path(folder.parent) / folder.name]
    else:
        root = workspace / bridge.skills_dir
        # Until a plan is carried out, the folder may still be the one link that it replaces.
        real = real_path(folder.parent) / folder.name if real_path(folder) == real_path(root) else real_path(folder)
        paths = [real / skill for skill in set(map(os.path.basename, skill_paths(root))) - set(bridge.users_links)]
    return [path.relative_to(workspace).as_posix() for path in paths if path.is_relative_to(workspace)]


def _all_skill_paths(root: Path, prefix: str) -> Iterator[str]:
    for entry in _entries(root):
        if entry.name.startswith("."):
            continue
        if _holds_skill(entry.path):
            yield prefix + entry.name
        elif entry.is_dir(follow_symlinks=False):
            yield from _all_skill_paths(Path(entry), prefix + entry.name + os.sep)


def _holds_skill(folder: str) -> bool:
    # The usual spelling costs one stat, where a listing costs several calls.
    return os.path.isfile(os.path.join(folder, "SKILL.md")) or any(is_skill_file(e.name) for e in _entries(folder))


def _entries(folder: Path | str) -> list[os.DirEntry[str]]:
    try:
        return list(os.scandir(folder))
    except OSError:
        return []
