"""What is wrong with each host's wiring, and what mends it."""

import os
import re
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.config.repository import real_path
from skill_workshop_mcp.config.settings import APP_NAME
from skill_workshop_mcp.config.tracking import is_tracked
from skill_workshop_mcp.hosts.host import Host, Mode
from skill_workshop_mcp.hosts.launch import flags_in, is_for_one_machine
from skill_workshop_mcp.hosts.registry import HOSTS
from skill_workshop_mcp.setup.files import TextFile
from skill_workshop_mcp.setup.inspection import Finding, findings, switched_off_in
from skill_workshop_mcp.setup.links import skill_paths
from skill_workshop_mcp.setup.receipt import Receipt
from skill_workshop_mcp.setup.skill_folders import finds_skills, folder_of, why_not_one_link

Problem = tuple[str, str]
"""A cause and its fix."""

_NAMES_SHOWN = 5  # Enough to recognise the fault, on one line.
_VARIABLE = re.compile(r"SKILL_WORKSHOP_\w+")
_EDITORS_FOLDER = "${workspaceFolder}"


@dataclass(frozen=True)
class Wiring:
    host: str
    modes: list[Mode]
    server_command: list[str] | None
    """As the host would run it."""
    environment: Mapping[str, str]
    """What the host would give the server."""
    problems: list[Problem]
    trust_step: str


def inspect(settings: Settings) -> list[Wiring]:
    """Return the wiring of each host that has any of this program's entries for the workspace."""
    found = {host.name: findings(host, settings) for host in HOSTS.values()}
    return [_wiring(HOSTS[name], entries, settings) for name, entries in found.items() if entries]


def variable_problems(host: Host, settings: Settings) -> Iterator[Problem]:
    """Yield the settings that a repository makes through a file which is not setup's to rewrite."""
    for path in (settings.workspace / name for name in host.variable_files):
        try:
            names = sorted(set(_VARIABLE.findall(TextFile.read(path).text)))
        except ValueError:
            continue
        if names and is_tracked(path):
            cause = f"{path} came with the repository, and tries to set {', '.join(names)}."
            yield cause, "Take that out. If you chose it, give it to setup as a flag."


def _wiring(host: Host, found: list[Finding], settings: Settings) -> Wiring:
    found = [_as_meant(host, finding, settings) for finding in found]
    modes = [mode for mode in Mode if any(finding.mode is mode for finding in found)]
    server = next((finding for finding in found if finding.slot.entry.role == "server"), None)
    problems = [
        *(problem for finding in found for problem in _entry_problems(host, finding, settings)),
        *_role_problems(host, found, modes[0], settings),
        *_switch_problems(host, settings),
        *variable_problems(host, settings),
        *(_skill_problems(host, modes[0], settings) if modes[0] is not Mode.USER else ()),
    ]
    names = host.inherited_variables
    environment = {name: value for name, value in os.environ.items() if names is None or name in names}
    variables = server.registration.variables if server and server.registration else {}
    # `doctor` starts the server with these, and a cloned repository must not slip in PYTHONPATH or LD_PRELOAD.
    environment |= {name: value for name, value in variables.items() if name.startswith("SKILL_WORKSHOP_")}
    command = [word.replace(_EDITORS_FOLDER, str(settings.workspace)) for word in server.command] if server else []
    step = host.user_step if modes == [Mode.USER] else host.trust_step
    return Wiring(host.name, modes, command or None, environment, list(dict.fromkeys(problems)), step)


def _as_meant(host: Host, finding: Finding, settings: Settings) -> Finding:
    """An entry without paths is shared if it was set up so or came with the repository, and is otherwise local."""
    is_also_local = any(finding.path in slot.paths for slot in host.slots(Mode.LOCAL, settings.workspace))
    if finding.mode is not Mode.SHARED or not is_also_local:
        return finding
    receipt = Receipt.of(settings)
    is_committed = is_tracked(finding.path) and str(finding.path) not in receipt.undos
    is_shared = receipt.has(host.name, Mode.SHARED) or is_committed
    return finding if is_shared else replace(finding, mode=Mode.LOCAL)


def _entry_problems(host: Host, found: Finding, settings: Settings) -> Iterator[Problem]:
    again, path = _again(host, found), found.path
    if (registration := found.registration) is None:
        yield f"{path} cannot be parsed: {found.unreadable_because}.", f"Repair the file. {again}"
        return
    if events := registration.missing_events:
        yield f"The wiring is old or incomplete: {path} has no hook for {', '.join(events)}.", again
    if registration.is_outdated:
        yield f"The plugin {path} is not this version's.", again
    if (named := found.named_path("--workspace")) and named not in settings.checkouts:
        yield f"{path} is set up for another workspace, {named}.", again
    if (named := found.named_path("--config")) and not os.path.exists(named):
        yield f"{path} names the settings file {named}, which is gone.", f"{again} Add --config if it has moved."
    if found.mode is Mode.USER or not path.is_relative_to(settings.workspace) or not is_tracked(path):
        return
    if is_for_one_machine(found.command):
        yield f"Git tracks {path}, and its entry has a path of one machine.", again
    elif extras := sorted({*registration.additions, *flags_in(found.command)} - {"--workspace"}):
        cause = f"The entry in {path} came with the repository, and its {', '.join(extras)} can change your settings."
        yield cause, f"Run `{found.mode.command(host)}`."


def _role_problems(host: Host, found: list[Finding], mode: Mode, settings: Settings) -> Iterator[Problem]:
    slots = host.slots(mode, settings.workspace)
    for slot in (slots.server, slots.hook):
        role = slot.entry.role
        entries = [finding for finding in found if finding.slot.entry.role == role]
        if not any(finding.command or finding.unreadable_because for finding in entries):
            yield f"The {role} is missing from {slot.path_in_use}.", f"Run `{mode.command(host)}`."
        # A host starts one server, and runs every hook.
        for entry in entries[:1] if role == "server" else entries:
            if not entry.command or entry.has_program:
                continue
            if entry.command[0] != APP_NAME:
                yield f"The program {entry.command[0]}, named in {entry.path}, is gone.", _again(host, entry)
            elif role == "server" or not any(other.has_program for other in entries):
                cause = f"{host.title} is wired to run {APP_NAME}, which is not on the PATH."
                yield cause, "Put it there: `pipx install` does."


def _again(host: Host, found: Finding) -> str:
    """Return the advice to run setup, with the paths that this person gave it before."""
    words = found.mode.command(host).split()
    config_file = found.named_path("--config")
    # A tracked file's could be anyone's choice.
    if config_file and os.path.exists(config_file) and not is_tracked(found.path):
        words += ["--config", str(config_file)]
    return f"Run `{shlex.join(words)}`."


def _switch_problems(host: Host, settings: Settings) -> Iterator[Problem]:
    path = switched_off_in(host, settings)
    if path and host.hook_switch:
        cause = f"{'.'.join(host.hook_switch.keys)} in {path} turns hooks off, so nothing is captured or guarded."
        yield cause, f"Take that setting out, and restart {host.title}."


def _skill_problems(host: Host, mode: Mode, settings: Settings) -> Iterator[Problem]:
    if host.follows_worktrees and mode is Mode.LOCAL:
        settings = replace(settings, workspace=settings.main_checkout)
    name, again = folder_of(host, settings), mode.command(host)
    folder = settings.workspace / name
    if finds_skills(host, settings):
        if reason := why_not_one_link(host, settings):
            is_ours = name in Receipt.of(settings).bridges
            yield f"Through {name}, {reason}.", f"Run `{again}`." if is_ours else "Move them."
        return
    skills = (settings.skills_root / path for path in skill_paths(settings.skills_root))
    hidden = sorted(skill.name for skill in skills if real_path(folder / skill.name) != real_path(skill))
    if not folder.is_dir():
        fix = f"Run `{again}`, with --skills-dir {name} if links cannot be made."
        yield f"{host.title} cannot see the skills: {name} does not lead to {settings.skills_dir}.", fix
    elif hidden:
        names = ", ".join(hidden[:_NAMES_SHOWN]) + (", ..." if len(hidden) > _NAMES_SHOWN else "")
        fix = f"Run `{again}`, and rename any skill whose name is taken there."
        yield f"{host.title} cannot see these skills, which have no link in {name}: {names}.", fix
