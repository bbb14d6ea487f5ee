"""Visual Studio Code, from its documentation."""

from skill_workshop_mcp.hosts.entries import HookEntries, ServerEntry, Trigger
from skill_workshop_mcp.hosts.host import Host, Switch

HOST = Host(
    name="vscode",
    title="VS Code",
    server=ServerEntry(files=(".vscode/mcp.json",), table="servers"),
    hook=HookEntries(
        files=(".github/hooks/skill-workshop.json",),
        triggers=tuple(
            map(Trigger, ("SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "PreCompact", "Stop"))
        ),
        grouped=False,
    ),
    hook_switch=Switch(files=(".vscode/settings.json",), keys=("chat.useHooks",), off=False),
    skills_folders=(".agents/skills", ".github/skills", ".claude/skills"),
    can_ask=True,
    trust_step="Open this folder in VS Code. It will ask you to trust the workspace and the skill-workshop server.",
)
