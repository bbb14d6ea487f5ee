"""Takes on a setup that the receipt lacks: an earlier release's, one from before a move, or a lost one."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path

from skill_workshop_mcp.config.repository import real_path
from skill_workshop_mcp.config.tracking import is_tracked
from skill_workshop_mcp.hosts.host import Host, Mode
from skill_workshop_mcp.hosts.launch import is_for_one_machine
from skill_workshop_mcp.hosts.registry import HOSTS
from skill_workshop_mcp.setup import skill_folders
from skill_workshop_mcp.setup.files import is_inside
from skill_workshop_mcp.setup.inspection import Finding, look_up
from skill_workshop_mcp.setup.plan import Site
from skill_workshop_mcp.setup.receipt import Receipt, receipt_file


def adopt(site: Site) -> None:
    mode = Mode.USER if site.plan.mode is Mode.USER else Mode.LOCAL
    for host in HOSTS.values():
        if site.receipt.has(host.name, mode):
            continue
        slots = [slot for slot in host.slots(mode, site.folder) if mode is Mode.USER or site.holds(slot.path)]
        found = [finding for slot in slots for finding in look_up(slot, mode) if is_for_one_machine(finding.command)]
        if found:
            site.receipt.note(host.name, mode, is_set_up=True)
        if found and mode is Mode.LOCAL:
            _adopt_host(site, host, found)


def _adopt_host(site: Site, host: Host, found: list[Finding]) -> None:
    receipt = site.receipt
    paths = [finding.path for finding in found if is_inside(finding.path, site.folder)]
    private = {real_path(path).relative_to(site.folder).as_posix() for path in paths if not is_tracked(path)}
    receipt.private_files = sorted({*receipt.private_files, *private})

    named = found[0].named_path("--workspace")
    if named and named != site.folder:
        _take_over(site, named)
    if any(str(path) in receipt.undos for path in paths):
        return
    name = skill_folders.folder_of(host, site.settings)
    if bridge := skill_folders.found_bridge(host, site.settings):
        receipt.bridges.setdefault(name, bridge)
    made = (*paths, site.folder / name, site.settings.skills_root)
    folders = {folder for path in made for folder in (path, *path.parents) if folder.is_dir()}
    inside = {str(folder) for folder in folders if site.folder in folder.parents and is_inside(folder, site.folder)}
    receipt.created_folders = sorted({*receipt.created_folders, *inside})


def _take_over(site: Site, earlier_home: Path) -> None:
    """Use the receipt of the folder that the entries name. If that is still there, this is a copy of it."""
    file = receipt_file(replace(site.settings, workspace=earlier_home))
    if file == site.receipt_file:
        return
    receipt, earlier = site.receipt, Receipt.load(file)
    earlier.move(earlier_home, site.folder)
    has_moved = not os.path.exists(earlier_home)
    receipt.undos = {
        name: undo for name, undo in earlier.undos.items() if has_moved or site.holds(Path(name))
    } | receipt.undos
    receipt.bridges = earlier.bridges | receipt.bridges
    folders = [name for name in earlier.created_folders if has_moved or site.holds(Path(name))]
    receipt.created_folders = sorted({*receipt.created_folders, *folders})
    if has_moved:
        receipt.saved = earlier.saved | receipt.saved
        site.plan.last_steps.append(partial(file.unlink, missing_ok=True))
