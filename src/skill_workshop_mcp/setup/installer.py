"""Wires a host to a repository or to all of a user's projects, and unwires it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

from skill_workshop_mcp.errors import SettingsError, WorkshopError
from skill_workshop_mcp.hosts.host import Mode
from skill_workshop_mcp.hosts.launch import Launch
from skill_workshop_mcp.hosts.registry import HOSTS
from skill_workshop_mcp.setup import adoption, host_files, links, saved_settings, skill_folders
from skill_workshop_mcp.setup.diagnosis import variable_problems
from skill_workshop_mcp.setup.exclusions import Exclusions
from skill_workshop_mcp.setup.inspection import findings, look_up, user_wiring
from skill_workshop_mcp.setup.plan import Manual, Plan, Site
from skill_workshop_mcp.setup.receipt import Receipt, receipt_file, user_receipt_file
from skill_workshop_mcp.store.clearing import clear_text


def plan(host: str, flags: Mapping[str, object], *, mode: Mode = Mode.LOCAL, remove: bool = False) -> Plan:
    """Work out what setting up `host`, or removing it, would change. Nothing is written until `Plan.carry_out`."""
    chosen = HOSTS.get(host.strip().lower())
    if chosen is None:
        raise WorkshopError(f"Unknown host {host!r}. Use one of {', '.join(HOSTS)}.")
    if mode is Mode.USER and flags.get("workspace"):
        raise SettingsError("--user is for every project, and --workspace names one. Leave one of them out.")
    settings = saved_settings.load_for_setup({**flags, "workspace": Path.home()} if mode is Mode.USER else flags)
    settings.require_workspace()

    result = Plan(chosen, mode, settings, removing=remove)
    result.sites = _sites(result)
    launch = saved_settings.launch_for(result, flags)
    try:
        if remove:
            _remove(result, launch)
        else:
            _set_up(result, launch, flags)
    except ValueError as exc:
        raise WorkshopError(f"Cannot edit the settings file: {exc}. Repair it and run setup again.") from None
    result.notes = list(dict.fromkeys(result.notes))
    return result


def _sites(plan: Plan) -> list[Site]:
    if plan.mode is Mode.USER:
        file = user_receipt_file(plan.settings)
        return [Site(plan, plan.settings, Receipt.load(file), file)]
    checkouts = [replace(plan.settings, workspace=folder) for folder in plan.settings.checkouts]
    return [Site(plan, settings, Receipt.of(settings), receipt_file(settings)) for settings in checkouts]


def _reached(plan: Plan) -> list[Site]:
    """What a team shares gets to the other worktrees through git."""
    return [plan.here] if plan.mode is Mode.SHARED else plan.sites


def _set_up(plan: Plan, launch: Launch, flags: Mapping[str, object]) -> None:
    host = plan.host
    for site in plan.sites:
        adoption.adopt(site)
    for site in _reached(plan):
        host_files.wire(site, launch)
        site.receipt.note(host.name, plan.mode, is_set_up=True)
        if plan.mode is not Mode.USER and not site.is_covered_by_main:
            skill_folders.add_bridge(site)
    for site in plan.sites:
        if plan.mode is Mode.SHARED and site is not plan.here:
            host_files.make_way(site, launch)
            _drop_unwired(site)
    saved_settings.save_settings(plan, flags, launch)
    if plan.mode is Mode.USER:
        plan.notes.append(host.user_step)
        return
    _exclude(plan)
    # From here on the project is known again after a move.
    plan.last_steps.append(partial(plan.settings.state_file, ""))
    plan.notes += _next_steps(plan)


def _next_steps(plan: Plan) -> Iterator[str]:
    host = plan.host
    if plan.mode is Mode.SHARED:
        paths = {slot.path_in_use for slot in host.slots(plan.mode, plan.settings.workspace)}
        bridges = [name for name, bridge in plan.here.receipt.bridges.items() if bridge.is_shared]
        names = ", ".join([*sorted(map(plan.shown, paths)), *bridges])
        yield f"Commit {names}. They work for each teammate who has skill-workshop on the PATH."
    elif len(plan.sites) > 1 and not host.follows_worktrees:
        yield f"{host.title} needs setup again for a worktree that you add later. With --user it does not."
    if host.slots(plan.mode, plan.settings.workspace).hook.needs_start_at_top:
        yield f"Started in a subfolder, {host.title} skips these hooks, and so the guards. With --user it does not."
    yield from (f"{cause} {fix}" for cause, fix in variable_problems(host, plan.settings))
    yield host.trust_step


def _remove(plan: Plan, launch: Launch) -> None:
    for site in plan.sites:
        adoption.adopt(site)
    for site in _reached(plan):
        host_files.unwire(site, launch)
        site.receipt.note(plan.host.name, plan.mode, is_set_up=False)
        _drop_unwired(site)
    others = {HOSTS[name] for site in plan.sites for names in site.receipt.hosts.values() for name in names}
    saved_settings.release(plan, others)
    if plan.mode is not Mode.USER:
        _exclude(plan)
    for site in plan.sites:
        in_use = [site.settings.skills_root] if site.receipt.hosts else []
        plan.spare_folders += [Path(name) for name in site.receipt.created_folders if Path(name) not in in_use]
        if not others:
            site.receipt = Receipt()

    if not others and not user_wiring(plan.read):
        plan.last_steps.append(partial(clear_text, plan.settings, everywhere=plan.mode is Mode.USER))
        scope = "for all your projects" if plan.mode is Mode.USER else "here"
        plan.notes.append(f"That was the last host that you set up {scope}, so the text of conversations is cleared.")
    plan.notes.append("Skills and proposals are kept.")
    if plan.mode is not Mode.USER:
        skill_folders.note_kept_link(plan.here)
    left = {found.mode for found in findings(plan.host, plan.settings, read=plan.read) if found.registration}
    for mode in sorted(left if plan.mode is not Mode.USER else left & {Mode.USER}):
        plan.notes.append(f"{plan.host.title} has other wiring, which `{mode.command(plan.host)} --remove` takes out.")
    plan.notes.append(f"Restart {plan.host.title} if it is running.")


def _drop_unwired(site: Site) -> None:
    """A host's entries may also have gone by hand, or with those of another mode in the same files."""
    for mode in Mode:
        for name in site.receipt.hosts.get(mode, []):
            found = (look_up(slot, mode, site.plan.read) for slot in HOSTS[name].slots(mode, site.folder))
            site.receipt.note(name, mode, is_set_up=any(chain.from_iterable(found)))
    skill_folders.remove_unused_bridges(site)


def _exclude(plan: Plan) -> None:
    if (exclusions := Exclusions.of(plan.settings.workspace)) is None:
        return
    files, made = links.private_paths((site.settings, site.receipt) for site in plan.sites)
    site, strip = plan.sites[0], exclusions.without_block
    change = partial(exclusions.with_block, files=files, links=made)
    try:
        if files or made:
            site.edit(exclusions.file, "kept setup's own files out of git", change=change, strip=strip)
        else:
            site.restore(exclusions.file, "removed setup's lines", strip=strip)
    except ValueError as exc:
        plan.manual.append(Manual(exclusions.file, str(exc), change("")))
