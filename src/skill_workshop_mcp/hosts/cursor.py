"""Cursor, from published descriptions of its files."""

from skill_workshop_mcp.hosts.entries import HookEntries, ServerEntry, Trigger
from skill_workshop_mcp.hosts.host import Host

HOST = Host(
    name="cursor",
    title="Cursor",
    server=ServerEntry(files=(".cursor/mcp.json",)),
    hook=HookEntries(
        files=(".cursor/hooks.json",),
        triggers=tuple(
            map(
                Trigger,
                (
                    "sessionStart",
                    "beforeSubmitPrompt",
                    "preToolUse",
                    "postToolUse",
                    "preCompact",
                    "afterAgentResponse",
                    "stop",
                ),
            )
        ),
        grouped=False,
        required_fields={"version": 1},
    ),
    skills_folders=(".agents/skills", ".cursor/skills"),
    can_ask=True,
    trust_step="Open this folder in Cursor. Trust the workspace, and enable skill-workshop in its MCP settings.",
)
