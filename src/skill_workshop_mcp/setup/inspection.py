"""Finds how the hosts are wired to a workspace."""

import os
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.config.repository import real_path
from skill_workshop_mcp.config.settings import APP_NAME
from skill_workshop_mcp.hosts.host import Host, Mode, Registration, Slot
from skill_workshop_mcp.hosts.launch import flags_in, is_for_one_machine
from skill_workshop_mcp.hosts.registry import HOSTS
from skill_workshop_mcp.setup.files import TextFile
from skill_workshop_mcp.text.json_data import at

Read = Callable[[Path], TextFile]


@dataclass(frozen=True)
class Finding:
    """One of this program's entries, or a file that mentions the program and cannot be parsed."""

    mode: Mode
    slot: Slot
    path: Path
    registration: Registration | None
    unreadable_because: str | None = None

    @property
    def command(self) -> list[str]:
        return self.registration.command if self.registration else []

    @property
    def has_program(self) -> bool:
        return bool(self.command and shutil.which(self.command[0]))

    def named_path(self, flag: str) -> Path | None:
        named = flags_in(self.command).get(flag, "")
        return real_path(Path(named)) if os.path.isabs(named) and "\0" not in named else None


def is_hooked(settings: Settings, host_name: str) -> bool:
    """Whether a hook that setup wired for the host will deliver rules in this workspace. It never raises."""
    host = HOSTS.get(host_name)
    try:
        if host is None or switched_off_in(host, settings):
            return False
        hooks = (
            found for mode, slot in _slots(host, settings) if slot.entry.role == "hook" for found in look_up(slot, mode)
        )
        return any(_delivers(hook, settings) for hook in hooks)
    except (OSError, RuntimeError):  # No working directory, or no home.
        return False


def findings(host: Host, settings: Settings, *, read: Read = TextFile.read) -> list[Finding]:
    """Return the host's entries in every mode, the server that it prefers first."""
    found: dict[tuple[Path, str, bool], Finding] = {}
    for mode, slot in _slots(host, settings):
        for finding in look_up(slot, mode, read):
            # Local and shared wiring often have one file, and then the entry shows which it is.
            key = (finding.path, slot.entry.role, mode is Mode.USER)
            if key not in found or (finding.registration and not is_for_one_machine(finding.command)):
                found[key] = finding
    return list(found.values())


def user_wiring(read: Read) -> list[Finding]:
    """Return every host's entries for all projects."""
    slots = (slot for host in HOSTS.values() for slot in host.slots(Mode.USER, Path.home()))
    return [found for slot in slots for found in look_up(slot, Mode.USER, read) if found.registration]


def look_up(slot: Slot, mode: Mode, read: Read = TextFile.read) -> Iterator[Finding]:
    for path in slot.paths:
        text = ""
        try:
            text = read(path).text
            if registration := slot.entry.find(text):
                yield Finding(mode, slot, path, registration)
        except ValueError as exc:
            if f'"{APP_NAME}' in text or "skill_workshop_mcp" in text:
                yield Finding(mode, slot, path, None, str(exc))


def switched_off_in(host: Host, settings: Settings) -> Path | None:
    """Return the file that turns all of the host's hooks off, if one does."""
    if (switch := host.hook_switch) is None:
        return None
    for path in switch.files(settings.workspace):
        try:
            value = at(switch.parse(TextFile.read(path).text), *switch.keys)
        except ValueError:
            continue
        if value is not None:
            return path if value is switch.off else None
    return None


def _slots(host: Host, settings: Settings) -> Iterator[tuple[Mode, Slot]]:
    local = host.slots(Mode.LOCAL, settings.workspace)
    main = host.slots(Mode.LOCAL, settings.main_checkout) if host.follows_worktrees else local
    for slot in (main.spare_server, local.server, main.hook, local.hook):
        if slot:
            yield Mode.LOCAL, slot
    for mode in (Mode.SHARED, Mode.USER):
        for slot in host.slots(mode, settings.workspace):
            yield mode, slot


def _delivers(hook: Finding, settings: Settings) -> bool:
    if not (hook.registration and hook.registration.hears_prompts and hook.has_program):
        return False
    if hook.slot.needs_start_at_top and settings.workspace in real_path(Path.cwd()).parents:
        return False
    # The hook looks for the project itself when the folder that it is given has gone.
    workspace, config_file = hook.named_path("--workspace"), hook.named_path("--config")
    is_for_here = workspace is None or not os.path.isdir(workspace) or workspace in settings.checkouts
    return is_for_here and (config_file is None or os.path.exists(config_file))
