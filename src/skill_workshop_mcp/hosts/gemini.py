"""Gemini CLI."""

from pathlib import Path

from skill_workshop_mcp.config.loading import user_folder
from skill_workshop_mcp.config.settings import APP_NAME
from skill_workshop_mcp.hosts.entries import TIMEOUT_SECONDS, HookEntries, ServerEntry, Trigger
from skill_workshop_mcp.hosts.host import Host, Mode, Slot, Slots, Switch

_TOOLS = "run_shell_command|write_file|replace"
_HOOKS = HookEntries(
    triggers=(
        Trigger("SessionStart"),
        Trigger("BeforeAgent", is_prompt=True),
        # A matcher is searched for anywhere in a tool's name. `invoke_agent` is the only sign of a subagent.
        Trigger("BeforeTool", f"^({_TOOLS}|invoke_agent)$"),
        Trigger("AfterTool", f"^({_TOOLS}|invoke_agent)$"),
        Trigger("AfterAgent"),
    ),
    # Without a name, the whole command is shown whenever the hook runs.
    options={"name": APP_NAME, "timeout": TIMEOUT_SECONDS * 1000},
)


def _slots(mode: Mode, checkout: Path) -> Slots:
    project, user = _settings_files(checkout)
    file = user if mode is Mode.USER else project
    return Slots(Slot(ServerEntry(transport=None), file), Slot(_HOOKS, file, needs_start_at_top=file is project))


def _settings_files(checkout: Path) -> tuple[Path, Path]:
    return checkout / ".gemini/settings.json", user_folder("GEMINI_CLI_HOME") / ".gemini/settings.json"


HOST = Host(
    name="gemini",
    title="Gemini CLI",
    slots=_slots,
    hook_switch=Switch(files=_settings_files, keys=("hooksConfig", "enabled"), off=False),
    variable_files=(".gemini/.env", ".env"),
    skills_folders=(".agents/skills", ".gemini/skills"),
    looks_in_groups=False,
    can_ask=False,
    trust_step="Start Gemini CLI here. It will ask you to trust this folder, and runs no server or hook until you do.",
    user_step="Start Gemini CLI in any folder that you have told it to trust.",
)
