"""Codex, which keeps its servers in TOML."""

import re
import tomllib
from pathlib import Path
from typing import ClassVar, Literal

from skill_workshop_mcp.config.loading import user_folder
from skill_workshop_mcp.config.settings import APP_NAME
from skill_workshop_mcp.hosts.entries import TIMEOUT_SECONDS, HookEntries, Trigger, completed, registered_server
from skill_workshop_mcp.hosts.host import Host, Mode, Registration, Slot, Slots, Switch
from skill_workshop_mcp.hosts.launch import Launch
from skill_workshop_mcp.text.json_data import at

_TABLE = "mcp_servers"
_POSIX_VARIABLES = ("HOME", "PATH", "SHELL", "USER", "LOGNAME", "LANG", "LC_ALL", "TZ", "TERM", "TMPDIR")
_WINDOWS_VARIABLES = ("SYSTEMROOT", "COMSPEC", "PATHEXT", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TEMP")
_PLACES = ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "SKILL_WORKSHOP_CONFIG", "SKILL_WORKSHOP_STATE_DIR")
_DEFAULTS = {
    # Otherwise `codex exec` refuses every call. The server itself asks before it writes.
    "default_tools_approval_mode": "approve",
    # Otherwise the server would look for its files where the hook does not.
    "env_vars": list(_PLACES),
}
# Otherwise Codex waits about a second for the server, then goes on without its tool.
_REQUIRED = {"required": True}
# Codex does not start at all without a required server, so wiring that a teammate may get lengthens that wait instead.
_WAIT = "mcp_optional_startup_grace_ms"
_WAIT_LINE = f"{_WAIT} = {TIMEOUT_SECONDS * 1000} # Gives {APP_NAME} time to start.\n"
_SCHEMA_LINE = re.compile(r"(?:#:schema .*\n)?")
# Codex counts four bytes as a token. So 10,000 characters of any script fit, where its default cuts all but ASCII.
_ROOMY = {"additionalContextLimit": 10_000}
_HOOKS = HookEntries(
    triggers=(
        Trigger("SessionStart", options=_ROOMY),
        Trigger("SubagentStart", options=_ROOMY),
        Trigger("UserPromptSubmit", options=_ROOMY, is_prompt=True),
        Trigger("PreToolUse", "Bash|apply_patch", _ROOMY),
        Trigger("Stop"),
    ),
    windows_field="commandWindows",
)


class _TomlServer:
    """It imports the editor only to edit, since the server reads the wiring as it starts."""

    role: ClassVar[Literal["server"]] = "server"

    def add(self, text: str, launch: Launch, *, keep_additions: bool) -> str:
        from skill_workshop_mcp.hosts import toml_text

        program, *arguments = launch.command("serve")
        defaults = _DEFAULTS if launch.is_portable else _REQUIRED | _DEFAULTS
        present = at(tomllib.loads(text), _TABLE, APP_NAME)
        entry = completed({"command": program, "args": arguments}, defaults, present, keep_additions=keep_additions)
        text = toml_text.put(text, _TABLE, APP_NAME, entry)
        if launch.is_portable and _WAIT not in tomllib.loads(text):
            return _SCHEMA_LINE.sub(lambda schema: schema[0] + _WAIT_LINE, text, count=1)
        return text

    def remove(self, text: str) -> str:
        from skill_workshop_mcp.hosts import toml_text

        return toml_text.delete(text.replace(_WAIT_LINE, "", 1), _TABLE, APP_NAME)

    def find(self, text: str) -> Registration | None:
        return registered_server(at(tomllib.loads(text), _TABLE, APP_NAME), _REQUIRED | _DEFAULTS)


def _slots(mode: Mode, checkout: Path) -> Slots:
    project, user = _settings_files(checkout)
    file = user if mode is Mode.USER else project
    return Slots(Slot(_TomlServer(), file), Slot(_HOOKS, file.with_name("hooks.json")))


def _settings_files(checkout: Path) -> tuple[Path, Path]:
    return checkout / ".codex/config.toml", user_folder("CODEX_HOME", ".codex") / "config.toml"


_REVIEW = "review the hooks (also under /hooks). It silently skips one that is new or changed until you trust it."

HOST = Host(
    name="codex",
    title="Codex",
    slots=_slots,
    hook_switch=Switch(files=_settings_files, keys=("features", "hooks"), off=False, parse=tomllib.loads),
    skills_folders=(".agents/skills",),
    can_ask=True,
    trust_step=f"Start Codex here. It will ask you to trust this folder, then to {_REVIEW}",
    user_step=f"Start Codex in any project. It will ask you to {_REVIEW}",
    inherited_variables=_POSIX_VARIABLES + _WINDOWS_VARIABLES + _PLACES,
)
