"""The hosts that setup knows."""

from collections.abc import Mapping

from skill_workshop_mcp.hosts import claude, codex, cursor, gemini, opencode, vscode
from skill_workshop_mcp.hosts.host import Host

HOSTS: Mapping[str, Host] = {
    host.name: host for host in (claude.HOST, codex.HOST, gemini.HOST, opencode.HOST, vscode.HOST, cursor.HOST)
}
