"""Claude Code."""

from skill_workshop_mcp.hosts.entries import HookEntries, ServerEntry, Trigger
from skill_workshop_mcp.hosts.host import Host, Switch

HOST = Host(
    name="claude",
    title="Claude Code",
    # Otherwise a first prompt that beats the server's start goes to the model without the tool.
    server=ServerEntry(files=(".mcp.json",), defaults={"alwaysLoad": True}),
    # The hooks in settings.json do not run when Claude Code starts in a subfolder.
    hook=HookEntries(
        files=(".claude/settings.local.json",),
        triggers=(
            Trigger("SessionStart"),
            Trigger("SubagentStart"),
            Trigger("UserPromptSubmit"),
            Trigger("PreToolUse", "Bash|PowerShell|Edit|Write|MultiEdit|NotebookEdit"),
            Trigger("PostToolBatch"),
            Trigger("Stop"),
        ),
        powershell=False,
    ),
    hook_switch=Switch(
        files=(".claude/settings.local.json", ".claude/settings.json"), keys=("disableAllHooks",), off=True
    ),
    skills_folders=(".claude/skills",),
    looks_in_groups=False,
    can_ask=True,
    trust_step=(
        "Start Claude Code here. It will ask you to trust this folder and to use the skill-workshop server."
        " Choose yes both times with the arrow keys: Enter alone answers no."
    ),
)
