"""Finds how the hosts are wired to a workspace, and what is wrong with it."""

import os
import shutil
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.config.settings import APP_NAME
from skill_workshop_mcp.hosts.host import Entry, Host, Registration, file_of
from skill_workshop_mcp.hosts.registry import HOSTS
from skill_workshop_mcp.setup.files import TextFile, real_path
from skill_workshop_mcp.setup.links import skill_paths
from skill_workshop_mcp.setup.receipt import Receipt
from skill_workshop_mcp.setup.skill_folders import finds_skills, has_hidden_groups
from skill_workshop_mcp.text.json_data import at

Problem = tuple[str, str]
"""A cause and its fix."""

_NAMES_SHOWN = 5  # Enough to recognise the fault, on one line.


@dataclass(frozen=True)
class Wiring:
    host: str
    server_command: list[str] | None
    environment: Mapping[str, str]
    """What the host would give the server."""
    problems: list[Problem]
    trust_step: str
    workspace: Path
    """The one that the entries name, which is another after a move or in a teammate's files."""


def inspect(settings: Settings) -> list[Wiring]:
    """Return the wiring of each host that has any of this program's entries in the workspace."""
    return [wiring for host in HOSTS.values() if (wiring := _wiring(host, settings))]


def is_hooked(settings: Settings, host_name: str) -> bool:
    """Whether a hook that setup wired for the host will deliver rules in this workspace."""
    host = HOSTS.get(host_name)
    return host is not None and _look_up(host.hook, settings).registration is not None


@dataclass(frozen=True)
class _Found:
    path: Path
    registration: Registration | None = None
    unreadable_because: str | None = None
    is_present: bool = False


def _wiring(host: Host, settings: Settings) -> Wiring | None:
    server, hook = _look_up(host.server, settings), _look_up(host.hook, settings)
    if not (server.is_present or hook.is_present):
        return None
    problems = [
        *_entry_problems(host, "server", server, settings),
        *_entry_problems(host, "hook", hook, settings),
        *_switch_problems(host, settings),
        *_skill_problems(host, settings),
    ]
    names = host.inherited_variables
    environment = {name: value for name, value in os.environ.items() if names is None or name in names}
    registration = server.registration or Registration([])
    # `doctor` starts the server with these, and a cloned repository must not slip in PYTHONPATH or LD_PRELOAD.
    environment |= {name: value for name, value in registration.variables.items() if name.startswith("SKILL_WORKSHOP_")}
    named = _named_workspace(server) or _named_workspace(hook) or settings.workspace
    problems = list(dict.fromkeys(problems))
    return Wiring(host.name, registration.command or None, environment, problems, host.trust_step, named)


def _look_up(entry: Entry, settings: Settings) -> _Found:
    path, text = file_of(entry, settings.workspace), ""
    try:
        text = TextFile.read(path).text
        registration = entry.find(text)
    except ValueError as exc:
        is_mentioned = f'"{APP_NAME}"' in text or "skill_workshop_mcp" in text
        return _Found(path, unreadable_because=str(exc), is_present=is_mentioned)
    return _Found(path, registration, is_present=registration is not None)


def _named_workspace(found: _Found) -> Path | None:
    named = dict(pairwise(found.registration.command if found.registration else ())).get("--workspace", "")
    return Path(named) if os.path.isabs(named) else None


def _entry_problems(host: Host, role: str, found: _Found, settings: Settings) -> Iterator[Problem]:
    again = f"Run `skill-workshop setup {host.name}`."
    if found.unreadable_because:
        yield f"{found.path} cannot be parsed: {found.unreadable_because}.", f"Repair the file. {again}"
        return
    if not found.registration or not found.registration.command:
        yield f"The {role} is missing from {found.path}.", again
        return
    command = found.registration.command
    if events := found.registration.missing_events:
        yield f"The hook is missing for {', '.join(events)} in {found.path}.", again
    if shutil.which(command[0]) is None:
        yield f"The program {command[0]}, named in {found.path}, is gone.", again
    if (named := _named_workspace(found)) and real_path(named) != settings.workspace:
        yield f"{found.path} is set up for another workspace, {named}.", again


def _switch_problems(host: Host, settings: Settings) -> Iterator[Problem]:
    if not (switch := host.hook_switch):
        return
    for path in (settings.workspace / name for name in switch.files):
        try:
            value = at(switch.parse(TextFile.read(path).text), *switch.keys)
        except ValueError:
            continue
        if value is switch.off:
            cause = f"{'.'.join(switch.keys)} in {path} turns hooks off, so nothing is captured or recalled."
            yield cause, f"Take that setting out, and restart {host.title}."
        if value is not None:
            return


def _skill_problems(host: Host, settings: Settings) -> Iterator[Problem]:
    name = host.skills_folders[0]
    if finds_skills(host, settings):
        if has_hidden_groups(host, settings):
            fix = f"Move them up, or run `skill-workshop setup {host.name}` with --remove and then without."
            yield f"{host.title} cannot see the skills that are in group folders under {name}.", fix
        return
    folder, bridge = settings.workspace / name, Receipt.load(settings).bridges.get(name)
    if bridge is None or bridge.is_one_link or bridge.skills_dir != settings.skills_dir:
        fix = f"Run `skill-workshop setup {host.name}`, with --skills-dir {name} if links cannot be made."
        yield f"{host.title} cannot see the skills: {name} does not lead to {settings.skills_dir}.", fix
        return
    skills = (settings.skills_root / path for path in skill_paths(settings.skills_root))
    if hidden := sorted(skill.name for skill in skills if real_path(folder / skill.name) != real_path(skill)):
        names = ", ".join(hidden[:_NAMES_SHOWN]) + (", ..." if len(hidden) > _NAMES_SHOWN else "")
        fix = f"Run `skill-workshop setup {host.name}`, and rename any skill whose name is taken there."
        yield f"{host.title} cannot see these skills, which have no link in {name}: {names}.", fix
