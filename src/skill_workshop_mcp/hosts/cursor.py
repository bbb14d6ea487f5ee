"""Cursor, from its documentation."""

from pathlib import Path

from skill_workshop_mcp.hosts.entries import HookEntries, ServerEntry, Trigger
from skill_workshop_mcp.hosts.host import Host, Mode, Slot, Slots

_TOOLS = "Shell|Write|Delete"
_SERVER = ServerEntry(workspace_variable="${workspaceFolder}")
_HOOKS = HookEntries(
    triggers=(
        Trigger("sessionStart"),
        Trigger("beforeSubmitPrompt", is_prompt=True),
        Trigger("preToolUse", _TOOLS),
        Trigger("postToolUse", _TOOLS),
        Trigger("preCompact"),
        Trigger("afterAgentResponse"),
        Trigger("stop"),
    ),
    grouped=False,
    required_fields={"version": 1},
)


def _slots(mode: Mode, checkout: Path) -> Slots:
    folder = (Path.home() if mode is Mode.USER else checkout) / ".cursor"
    return Slots(Slot(_SERVER, folder / "mcp.json"), Slot(_HOOKS, folder / "hooks.json"))


HOST = Host(
    name="cursor",
    title="Cursor",
    slots=_slots,
    skills_folders=(".agents/skills", ".cursor/skills"),
    can_ask=True,
    trust_step="Open this folder in Cursor. Trust the workspace, and enable skill-workshop in its MCP settings.",
    user_step="Restart Cursor, and enable skill-workshop in its MCP settings.",
)
