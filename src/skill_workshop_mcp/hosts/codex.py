"""Codex, which keeps its servers in TOML."""

import re
import tomllib

import tomlkit
from tomlkit.items import InlineTable

from skill_workshop_mcp.config.settings import APP_NAME
from skill_workshop_mcp.hosts.entries import HookEntries, Trigger, registered_server
from skill_workshop_mcp.hosts.host import Host, Registration, Switch
from skill_workshop_mcp.hosts.launch import Launch
from skill_workshop_mcp.text.json_data import at

_TABLE = "mcp_servers"
_HEADER = re.compile(rf"^\n?\[{_TABLE}\.{APP_NAME}\]\n", re.MULTILINE)
_DEFAULTS = {
    # Otherwise Codex waits about a second for the server, then goes on without its tool.
    "required": True,
    # Otherwise `codex exec` refuses every call. The server itself asks before it writes.
    "default_tools_approval_mode": "approve",
}
_ROOMY = {"additionalContextLimit": 10_000}
_POSIX_VARIABLES = ("HOME", "PATH", "SHELL", "USER", "LOGNAME", "LANG", "LC_ALL", "TZ", "TERM", "TMPDIR")
_WINDOWS_VARIABLES = ("SYSTEMROOT", "COMSPEC", "PATHEXT", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TEMP")


class _TomlServer:
    files = (".codex/config.toml",)

    def add(self, text: str, launch: Launch) -> str:
        program, *arguments = launch.command("serve")
        fields = {"command": program, "args": arguments}
        if self.find(text) is None:
            return _with_server(text, fields | _DEFAULTS)
        document = tomlkit.parse(text)
        entry = at(document, _TABLE, APP_NAME)
        for key, value in fields.items():
            if entry.get(key) != value:
                entry[key] = value
        for key, default in _DEFAULTS.items():
            entry.setdefault(key, default)
        return tomlkit.dumps(document)

    def remove(self, text: str) -> str:
        if self.find(text) is None:
            return text
        document = tomlkit.parse(text)
        # Deleting the table whole would take with it the comments above the next one.
        entry = at(document, _TABLE, APP_NAME)
        for key in list(entry):
            del entry[key]
        emptied = _HEADER.sub("", tomlkit.dumps(document))
        if self.find(emptied) is None:
            return emptied
        del at(document, _TABLE)[APP_NAME]
        return tomlkit.dumps(document)

    def find(self, text: str) -> Registration | None:
        return registered_server(at(tomllib.loads(text), _TABLE, APP_NAME))


def _with_server(text: str, fields: dict[str, object]) -> str:
    """Add the table at the end, where it parts no comment from its subject, unless the servers are written inline."""
    gap = "" if not text else "\n" if text.endswith("\n") else "\n\n"
    appended = text + gap + tomlkit.dumps({_TABLE: {APP_NAME: fields}})
    document = tomlkit.parse(text)
    servers = document.get(_TABLE, {})
    if not isinstance(servers, dict) or APP_NAME in servers:
        raise ValueError(f"{_TABLE} is not a table of servers")
    if not isinstance(servers, InlineTable):
        return appended
    servers[APP_NAME] = fields
    return tomlkit.dumps(document)


HOST = Host(
    name="codex",
    title="Codex",
    server=_TomlServer(),
    hook=HookEntries(
        files=(".codex/hooks.json",),
        triggers=(
            Trigger("SessionStart", options=_ROOMY),
            Trigger("SubagentStart", options=_ROOMY),
            Trigger("UserPromptSubmit", options=_ROOMY),
            Trigger("PreToolUse", "Bash|apply_patch", _ROOMY),
            Trigger("Stop"),
        ),
    ),
    hook_switch=Switch(files=_TomlServer.files, keys=("features", "hooks"), off=False, parse=tomllib.loads),
    skills_folders=(".agents/skills",),
    can_ask=True,
    trust_step=(
        "Start Codex here. It will ask you to trust this folder, then to review the two hooks (also under /hooks)."
        " It silently skips a hook that you have not trusted."
    ),
    inherited_variables=_POSIX_VARIABLES + _WINDOWS_VARIABLES,
)
