"""Wires a host to a workspace, and unwires it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.hosts.host import Entry, Host
from skill_workshop_mcp.hosts.launch import Launch
from skill_workshop_mcp.hosts.registry import HOSTS
from skill_workshop_mcp.setup import saved_settings, skill_folders
from skill_workshop_mcp.setup.files import is_inside
from skill_workshop_mcp.setup.inspection import Wiring, inspect
from skill_workshop_mcp.setup.plan import Manual, Plan
from skill_workshop_mcp.setup.receipt import Receipt

__all__ = ["Plan", "Wiring", "inspect", "plan"]


def plan(host: str, flags: Mapping[str, object], *, remove: bool = False) -> Plan:
    """Work out what setting up `host`, or removing it, would change. Nothing is written until `Plan.carry_out`."""
    chosen = HOSTS.get(host.strip().lower())
    if chosen is None:
        raise WorkshopError(f"Unknown host {host!r}. Use one of {', '.join(HOSTS)}.")
    settings = saved_settings.load_for_setup(flags)
    settings.require_workspace()
    launch = saved_settings.launch_for(settings, flags)

    result = Plan(chosen.name, settings, Receipt.load(settings), removing=remove)
    for wiring in inspect(settings):
        _adopt(result, HOSTS[wiring.host], wiring.workspace)
    for path, entries in chosen.entries(settings.workspace, everywhere=remove).items():
        _plan_file(result, chosen, path, entries, launch)
    try:
        if remove:
            _release_shared(result, chosen)
        else:
            saved_settings.save_settings(result, chosen, flags, launch)
            skill_folders.add_bridge(result, chosen)
    except ValueError as exc:
        raise WorkshopError(f"Cannot edit the settings file: {exc}. Repair it and run setup again.") from None
    result.notes += _closing_notes(result, chosen)
    return result


def _adopt(plan: Plan, host: Host, named_workspace: Path) -> None:
    """Take on the links and folders of a setup that the receipt lacks: one before a move, a lost one, a teammate's."""
    settings, name = plan.settings, host.skills_folders[0]
    workspace = settings.workspace
    if _covers(plan.receipt, host, workspace):
        return
    earlier = Receipt.load(replace(settings, workspace=named_workspace))
    is_recorded = _covers(earlier, host, named_workspace)
    if bridge := earlier.bridges.get(name) if is_recorded else skill_folders.found_bridge(host, settings):
        plan.receipt.bridges.setdefault(name, bridge)
    paths = [*host.entries(workspace), workspace / name, settings.skills_root]
    folders = {folder for path in paths for folder in (path, *path.parents) if folder.is_dir()}
    inside = {str(folder) for folder in folders if workspace in folder.parents and is_inside(folder, workspace)}
    plan.receipt.created_folders = sorted({*plan.receipt.created_folders, *inside})


def _covers(receipt: Receipt, host: Host, workspace: Path) -> bool:
    return any(str(path) in receipt.undos for path in host.entries(workspace, everywhere=True))


def _plan_file(plan: Plan, host: Host, path: Path, entries: Sequence[Entry], launch: Launch) -> None:
    add, strip = partial(_with_entries, entries, launch), partial(_without_entries, entries)
    what = " and ".join("the server" if entry is host.server else "the hook" for entry in entries)
    if not is_inside(path, plan.settings.workspace):
        plan.manual.append(Manual(path, "a link on its path leaves the workspace", add("")))
        return
    try:
        if plan.removing:
            plan.restore(path, f"removed {what}", strip=strip)
        else:
            plan.edit(path, f"registered {what}", change=add, strip=strip)
    except ValueError as exc:
        plan.manual.append(Manual(path, str(exc), add("")))


def _with_entries(entries: Sequence[Entry], launch: Launch, text: str) -> str:
    for entry in entries:
        text = entry.add(text, launch)
    return text


def _without_entries(entries: Sequence[Entry], text: str) -> str:
    for entry in entries:
        text = entry.remove(text)
    return text


def _release_shared(plan: Plan, host: Host) -> None:
    """Take out the links, settings and folders that no other host needs."""
    wirings = [wiring for wiring in inspect(plan.settings) if wiring.host != host.name]
    others = [HOSTS[wiring.host] for wiring in wirings]
    for name in plan.receipt.bridges.keys() - {other.skills_folders[0] for other in others}:
        skill_folders.remove_bridge(plan, name)

    created = map(Path, plan.receipt.created_folders)
    plan.spare_folders = [folder for folder in created if not (others and folder == plan.settings.skills_root)]
    if not others:
        saved_settings.forget_settings(plan)
        plan.receipt = Receipt()
    elif all(other.can_ask for other in others):
        arguments = {word for wiring in wirings for word in wiring.server_command or ()}
        saved_settings.forget_implied_confirm(plan, named_files=arguments)


def _closing_notes(plan: Plan, host: Host) -> list[str]:
    workspace, name = plan.settings.workspace, host.skills_folders[0]
    if plan.removing:
        is_left = skill_folders.found_bridge(host, plan.settings) and all(
            c.path != workspace / name for c in plan.changes
        )
        kept = [f"{name} is kept: another host uses it, or nothing shows that setup made it."] if is_left else []
        return ["Skills and proposals are kept.", *kept, f"Restart {host.title} if it is running."]
    paths = [path.relative_to(workspace).as_posix() for path in host.entries(workspace)]
    if (bridge := plan.receipt.bridges.get(name)) and bridge.is_one_link:
        paths.append(name)
    return [f"These are for this machine only, so add them to .gitignore: {', '.join(paths)}", host.trust_step]
