"""Plans the links that lead from a host's skills folder to the skills."""

import os
import tempfile
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.hosts.host import Host
from skill_workshop_mcp.setup import links
from skill_workshop_mcp.setup.files import is_inside, real_path
from skill_workshop_mcp.setup.plan import Change, Plan
from skill_workshop_mcp.setup.receipt import Bridge


def add_bridge(plan: Plan, host: Host) -> None:
    settings, name = plan.settings, host.skills_folders[0]
    folder, bridge = settings.workspace / name, plan.receipt.bridges.get(name)
    is_our_link = bridge is not None and _is_our_link(folder, settings, bridge)
    if bridge and bridge.skills_dir != settings.skills_dir and settings.skills_dir in host.skills_folders:
        remove_bridge(plan, name)
    if settings.skills_dir in host.skills_folders or (not is_our_link and finds_skills(host, settings)):
        return
    if obstacle := _obstacle(folder, settings, is_our_link):
        advice = f"To keep the skills where {host.title} looks, run setup again with --skills-dir {name}."
        plan.notes.append(f"The skills are not linked into {name}: {obstacle}. {advice}")
    elif is_our_link or not (os.path.lexists(folder) or has_hidden_groups(host, settings)):
        _link_whole(plan, name)
    else:
        _link_each(plan, name)


def remove_bridge(plan: Plan, name: str) -> None:
    workspace = plan.settings.workspace
    folder, bridge = workspace / name, plan.receipt.bridges.pop(name, None)
    if bridge is None or not is_inside(folder.parent, workspace):
        return
    if _is_our_link(folder, plan.settings, bridge):
        plan.changes.append(Change(folder, f"removed the link to {bridge.skills_dir}", "", folder.unlink))
    elif not bridge.is_one_link and is_inside(folder, workspace):
        _relink(plan, folder, links.our_links(folder, workspace, bridge), {})


def found_bridge(host: Host, settings: Settings) -> Bridge | None:
    """Recognise by their form the links that setup would have made."""
    folder, whole = settings.workspace / host.skills_folders[0], Bridge(settings.skills_dir, is_one_link=True)
    if _is_our_link(folder, settings, whole):
        return whole
    found = links.our_links(folder, settings.workspace, Bridge(settings.skills_dir, is_one_link=False))
    renamed = sorted(name for name, target in found.items() if name != os.path.basename(target))
    return Bridge(settings.skills_dir, False, renamed) if found and not finds_skills(host, settings) else None


def finds_skills(host: Host, settings: Settings) -> bool:
    """Whether the folder that the host is wired through is, or leads to, the skills folder."""
    leads_there = real_path(settings.workspace / host.skills_folders[0]) == real_path(settings.skills_root)
    return leads_there or settings.skills_dir in host.skills_folders


def has_hidden_groups(host: Host, settings: Settings) -> bool:
    """Whether some skills lie deeper than the host would look through a single link."""
    return not host.looks_in_groups and any(os.sep in path for path in links.skill_paths(settings.skills_root))


def _link_whole(plan: Plan, name: str) -> None:
    settings = plan.settings
    folder, root = settings.workspace / name, settings.skills_root
    plan.receipt.bridges[name] = Bridge(settings.skills_dir, is_one_link=True)
    # Nothing can be created through a link that leads nowhere.
    if not os.path.lexists(root):
        plan.receipt.created_folders.append(str(root))
        plan.changes.append(Change(root, "created the skills folder", "", partial(root.mkdir, parents=True)))
    if real_path(folder) != real_path(root):
        make = partial(_point, folder, links.link_target(folder.parent, root))
        plan.changes.append(Change(folder, f"linked to {settings.skills_dir}", "", make))


def _link_each(plan: Plan, name: str) -> None:
    settings = plan.settings
    folder, old = settings.workspace / name, plan.receipt.bridges.get(name)
    present = links.our_links(folder, settings.workspace, old) if old else {}
    alike = links.our_links(folder, settings.workspace, Bridge(settings.skills_dir, is_one_link=False))
    plan.receipt.bridges[name] = Bridge(settings.skills_dir, False, users_links=sorted(alike.keys() - present.keys()))
    if not folder.exists():
        plan.receipt.created_folders.append(str(folder))
    _relink(plan, folder, present, links.wanted_links(folder, settings.skills_root, present))
    plan.notes.append(f"Each skill in {settings.skills_dir} gets a link in {name}, beside what is there.")


def _relink(plan: Plan, folder: Path, present: links.Links, wanted: links.Links) -> None:
    if present != wanted:
        diff = _lines("-", present.items() - wanted.items()) + _lines("+", wanted.items() - present.items())
        summary = "linked each skill" if wanted else "removed the links to skills"
        plan.changes.append(Change(folder, summary, diff, partial(links.relink, folder, present, wanted)))


def _lines(sign: str, pairs: Iterable[tuple[str, str]]) -> str:
    return "".join(f"{sign}{name} -> {target}\n" for name, target in sorted(pairs))


def _point(link: Path, target: str) -> None:
    link.unlink(missing_ok=True)
    links.make_link(link, target)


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
