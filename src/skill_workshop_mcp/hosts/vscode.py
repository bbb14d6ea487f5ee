"""Visual Studio Code, from its documentation. Its Local and Copilot harnesses read the same hook file."""

from pathlib import Path

from skill_workshop_mcp.config.loading import user_folder
from skill_workshop_mcp.hosts.entries import HookEntries, ServerEntry, Trigger
from skill_workshop_mcp.hosts.host import Host, Mode, Slot, Slots, Switch

_HOOKS = HookEntries(
    # With these capitals, both harnesses name the event in its payload.
    triggers=(
        Trigger("SessionStart"),
        Trigger("SubagentStart"),
        Trigger("UserPromptSubmit", is_prompt=True),
        # Copilot discards the answer to the one above, and Local ignores this one.
        Trigger("userPromptTransformed", is_prompt=True),
        # Local ignores a matcher.
        Trigger("PreToolUse", "Bash|Edit|Write", never_fails=True),
        Trigger("PostToolUse"),
        Trigger("PreCompact"),
        Trigger("Stop"),
    ),
    grouped=False,
    windows_field="powershell",
    required_fields={"version": 1},
)


def _slots(mode: Mode, checkout: Path) -> Slots:
    if mode is Mode.USER:
        folder = user_folder("COPILOT_HOME", ".copilot")
        server = Slot(ServerEntry(defaults={"tools": ["*"]}), folder / "mcp-config.json")
    else:
        folder = checkout / ".github"
        # It also reads `.mcp.json`, but the entry there is Claude Code's.
        server = Slot(ServerEntry(table=("servers",)), checkout / ".vscode/mcp.json")
    return Slots(server, Slot(_HOOKS, folder / "hooks/skill-workshop.json"))


HOST = Host(
    name="vscode",
    title="VS Code",
    slots=_slots,
    hook_switch=Switch(
        files=lambda checkout: (checkout / ".vscode/settings.json",), keys=("chat.useHooks",), off=False
    ),
    skills_folders=(".agents/skills", ".github/skills", ".claude/skills"),
    can_ask=True,
    trust_step="Open this folder in VS Code. It will ask you to trust the workspace and the skill-workshop server.",
    user_step="Restart VS Code. It will ask you to trust the skill-workshop server.",
)
