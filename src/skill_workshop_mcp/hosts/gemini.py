"""Gemini CLI."""

from skill_workshop_mcp.hosts.entries import HookEntries, ServerEntry, Trigger
from skill_workshop_mcp.hosts.host import Host, Switch

_SETTINGS = (".gemini/settings.json",)

HOST = Host(
    name="gemini",
    title="Gemini CLI",
    server=ServerEntry(files=_SETTINGS, transport=None),
    hook=HookEntries(
        files=_SETTINGS,
        triggers=(
            Trigger("SessionStart"),
            Trigger("BeforeAgent"),
            Trigger("BeforeTool", "^(run_shell_command|write_file|replace|invoke_agent)$"),
            Trigger("AfterTool", "^(run_shell_command|write_file|replace)$"),
            Trigger("AfterAgent"),
        ),
        timeout=10_000,
    ),
    hook_switch=Switch(files=_SETTINGS, keys=("hooksConfig", "enabled"), off=False),
    skills_folders=(".agents/skills", ".gemini/skills"),
    can_ask=False,
    trust_step="Start Gemini CLI here. It will ask you to trust this folder, and runs no server or hook until you do.",
)
