"""Claude Code."""

from dataclasses import replace
from pathlib import Path

from skill_workshop_mcp.config.loading import user_folder
from skill_workshop_mcp.hosts.entries import HookEntries, ServerEntry, Trigger
from skill_workshop_mcp.hosts.host import Host, Mode, Slot, Slots, Switch

# Otherwise a first prompt that beats the server's start goes to the model without the tool.
_SERVER = ServerEntry(defaults={"alwaysLoad": True})
_HOOKS = HookEntries(
    triggers=(
        Trigger("SessionStart"),
        Trigger("SubagentStart"),
        Trigger("UserPromptSubmit", is_prompt=True),
        # VS Code runs these hooks too.
        Trigger("PreToolUse", "Bash|PowerShell|Edit|Write|MultiEdit|NotebookEdit", never_fails=True),
        Trigger("PostToolBatch"),
        Trigger("Stop"),
    ),
    takes_args=True,
)


def _slots(mode: Mode, checkout: Path) -> Slots:
    local, shared, user = _settings_files(checkout)
    state_file = user_folder("CLAUDE_CONFIG_DIR") / ".claude.json"
    if mode is Mode.USER:
        return Slots(Slot(_SERVER, state_file), Slot(_HOOKS, user))
    server = Slot(_SERVER, checkout / ".mcp.json")
    if mode is Mode.SHARED:
        return Slots(server, Slot(_HOOKS, shared, needs_start_at_top=True))
    # Only its "local scope" reaches every worktree, and only `.mcp.json` survives a move.
    local_scope = replace(_SERVER, table=("projects", checkout.as_posix(), "mcpServers"))
    return Slots(server, Slot(_HOOKS, local), spare_server=Slot(local_scope, state_file))


def _settings_files(checkout: Path) -> tuple[Path, Path, Path]:
    user = user_folder("CLAUDE_CONFIG_DIR", ".claude") / "settings.json"
    return checkout / ".claude/settings.local.json", checkout / ".claude/settings.json", user


HOST = Host(
    name="claude",
    title="Claude Code",
    slots=_slots,
    follows_worktrees=True,
    hook_switch=Switch(files=_settings_files, keys=("disableAllHooks",), off=True),
    variable_files=(".claude/settings.json", ".claude/settings.local.json"),
    skills_folders=(".claude/skills",),
    looks_in_groups=False,
    can_ask=True,
    trust_step=(
        "Start Claude Code here. If it asks you to trust this folder or to use the skill-workshop server,"
        " choose yes with the arrow keys: Enter alone answers no."
    ),
    user_step="Start Claude Code in any project.",
)
