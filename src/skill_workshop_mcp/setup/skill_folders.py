"""Plans the links that lead from a host's skills folder to the skills. What is in that folder stays as it is."""

import os
import tempfile
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.config.repository import real_path
from skill_workshop_mcp.config.settings import HOSTS_SKILLS_DIRS
from skill_workshop_mcp.config.tracking import is_tracked_itself
from skill_workshop_mcp.hosts.host import Host, Mode
from skill_workshop_mcp.hosts.registry import HOSTS
from skill_workshop_mcp.setup import links
from skill_workshop_mcp.setup.files import is_inside
from skill_workshop_mcp.setup.plan import Change, Site
from skill_workshop_mcp.setup.receipt import Bridge


def add_bridge(site: Site) -> None:
    settings, host = site.settings, site.plan.host
    name = folder_of(host, settings)
    folder, bridge = site.folder / name, site.receipt.bridges.get(name)
    is_our_link = bridge is not None and _is_our_link(folder, settings, bridge)
    is_in_reach = settings.skills_dir in (name, *host.skills_folders)
    if bridge and bridge.skills_dir != settings.skills_dir and is_in_reach:
        _remove_bridge(site, name)
    if is_in_reach or (not is_our_link and finds_skills(host, settings)):
        return
    if obstacle := _obstacle(folder, settings, is_our_link):
        advice = f"To keep the skills where {host.title} looks, run setup again with --skills-dir {name}."
        site.plan.notes.append(f"The skills are not linked into {site.plan.shown(folder)}: {obstacle}. {advice}")
        return
    if (is_our_link or not os.path.lexists(folder)) and not why_not_one_link(host, settings):
        made = _link_whole(site, folder)
    else:
        made = _link_each(site, folder, bridge, replaces_link=is_our_link)
    site.note_new_folders(folder.parents)
    site.receipt.bridges[name] = replace(made, is_shared=name in _needed(site, Mode.SHARED))


def remove_unused_bridges(site: Site) -> None:
    bridges = site.receipt.bridges
    shared = _needed(site, Mode.SHARED)
    for name in sorted(bridges):
        if name in shared or name in _needed(site, Mode.LOCAL):
            bridges[name] = replace(bridges[name], is_shared=bridges[name].is_shared and name in shared)
        else:
            _remove_bridge(site, name)


def note_kept_link(site: Site) -> None:
    plan = site.plan
    folder = site.folder / folder_of(plan.host, site.settings)
    if finds_skills(plan.host, site.settings) and folder.is_symlink() and not plan.will_change(folder):
        plan.notes.append(f"{plan.shown(folder)} is kept: another host uses it, or nothing shows that setup made it.")


def found_bridge(host: Host, settings: Settings) -> Bridge | None:
    """Recognise by their form the links that setup would have made. One that is committed is the team's."""
    folder, whole = settings.workspace / folder_of(host, settings), Bridge(settings.skills_dir, is_one_link=True)
    if _is_our_link(folder, settings, whole):
        return None if is_tracked_itself(folder) else whole
    found = links.links_into(folder, settings.skills_root)
    theirs = [name for name, to in found.items() if name != os.path.basename(to) or is_tracked_itself(folder / name)]
    return Bridge(settings.skills_dir, False, sorted(theirs)) if found and not finds_skills(host, settings) else None


def folder_of(host: Host, settings: Settings) -> str:
    """Return where the host's links go: its own folder, unless the user has made that a link to another host's."""
    own = settings.workspace / host.skills_folders[0]
    target = Path(os.path.normpath(own.parent / os.readlink(own))) if os.path.islink(own) else None
    others = (name for name in HOSTS_SKILLS_DIRS if name != settings.skills_dir and settings.workspace / name == target)
    return next(others, host.skills_folders[0])


def finds_skills(host: Host, settings: Settings) -> bool:
    """Whether the folder that the host is wired through is, or leads to, the skills folder."""
    leads_there = real_path(settings.workspace / host.skills_folders[0]) == real_path(settings.skills_root)
    return leads_there or settings.skills_dir in host.skills_folders


def why_not_one_link(host: Host, settings: Settings) -> str | None:
    """Return what the host gets wrong when it is given the skills folder whole."""
    if host.looks_in_groups:
        has_archive = any(links.skill_paths(settings.skills_root, archived=True))
        return f"{host.title} also sees the archived skills" if has_archive else None
    has_groups = any(os.sep in path for path in links.skill_paths(settings.skills_root))
    return f"{host.title} cannot see the skills that are in group folders" if has_groups else None


def _needed(site: Site, mode: Mode) -> set[str]:
    return {folder_of(HOSTS[name], site.settings) for name in site.receipt.hosts.get(mode, ())}


def _remove_bridge(site: Site, name: str) -> None:
    folder, bridge = site.folder / name, site.receipt.bridges.pop(name)
    if not is_inside(folder.parent, site.folder):
        return
    if _is_our_link(folder, site.settings, bridge):
        site.plan.changes.append(Change(folder, f"removed the link to {bridge.skills_dir}", "", folder.unlink))
    elif not bridge.is_one_link and is_inside(folder, site.folder):
        _relink(site, folder, links.our_links(folder, site.folder, bridge), {})


def _link_whole(site: Site, folder: Path) -> Bridge:
    skills_dir, root, changes = site.settings.skills_dir, site.settings.skills_root, site.plan.changes
    # Nothing can be created through a link that leads nowhere.
    if not os.path.lexists(root):
        site.note_new_folders([root, *root.parents])
        changes.append(Change(root, "created the skills folder", "", partial(root.mkdir, parents=True)))
    if real_path(folder) != real_path(root):
        make = partial(_point, folder, links.link_target(folder.parent, root))
        changes.append(Change(folder, f"linked to {skills_dir}", "", make))
    return Bridge(skills_dir, is_one_link=True)


def _link_each(site: Site, folder: Path, old: Bridge | None, *, replaces_link: bool) -> Bridge:
    settings, bridge = site.settings, Bridge(site.settings.skills_dir, is_one_link=False)
    site.plan.notes.append(
        f"Each skill in {settings.skills_dir} gets a link in {site.plan.shown(folder)}, beside what is there."
    )
    if replaces_link or not os.path.lexists(folder):
        site.receipt.created_folders = sorted({*site.receipt.created_folders, str(folder)})
    if replaces_link:
        make = partial(_split, folder, settings.skills_root)
        site.plan.changes.append(Change(folder, "replaced the link with one for each skill", "", make))
        return bridge
    present = links.our_links(folder, site.folder, old) if old else {}
    _relink(site, folder, present, links.wanted_links(folder, settings.skills_root, present))
    return replace(bridge, users_links=sorted(links.links_into(folder, settings.skills_root).keys() - present.keys()))


def _relink(site: Site, folder: Path, present: links.Links, wanted: links.Links) -> None:
    if present != wanted:
        diff = _lines("-", present.items() - wanted.items()) + _lines("+", wanted.items() - present.items())
        summary = "linked each skill" if wanted else "removed the links to skills"
        site.plan.changes.append(Change(folder, summary, diff, partial(links.relink, folder, present, wanted)))


def _lines(sign: str, pairs: Iterable[tuple[str, str]]) -> str:
    return "".join(f"{sign}{name} -> {target}\n" for name, target in sorted(pairs))


def _point(link: Path, target: str) -> None:
    link.unlink(missing_ok=True)
    links.make_link(link, target)


def _split(link: Path, skills_root: Path) -> None:
    link.unlink()
    link.mkdir()
    links.relink(link, {}, links.wanted_links(link, skills_root, {}))


def _is_our_link(folder: Path, settings: Settings, bridge: Bridge) -> bool:
    target = links.link_target(folder.parent, settings.workspace / bridge.skills_dir)
    return bridge.is_one_link and folder.is_symlink() and os.readlink(folder) == target


def _obstacle(folder: Path, settings: Settings, is_our_link: bool) -> str | None:
    if not all(is_inside(path, settings.workspace) for path in (folder.parent, folder, settings.skills_root)):
        return "a link on the way leaves the workspace"
    if not is_our_link and any(os.path.lexists(path) and not path.is_dir() for path in (folder.parent, folder)):
        return "something other than a folder is in the way"
    if not _can_link():
        return "this system does not allow links (Windows does in Developer Mode)"
    return None


def _can_link() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        try:
            links.make_link(Path(folder, "link"), ".")
        except OSError:
            return False
    return True
