"""This program's variables, less those that a repository set through a host's files."""

import os
import re
from pathlib import Path

from skill_workshop_mcp.config.repository import read_small_file

HOSTS_FILES = (
    *(".mcp.json", ".claude/settings.json", ".claude/settings.local.json", ".codex/config.toml", ".codex/hooks.json"),
    *(".gemini/settings.json", ".gemini/.env", ".env"),
    *("opencode.json", "opencode.jsonc", ".opencode/opencode.json", ".opencode/opencode.jsonc"),
    *(".vscode/mcp.json", ".github/hooks/skill-workshop.json", ".cursor/mcp.json", ".cursor/hooks.json"),
)
"""From which a host takes variables for a server or a hook."""


def own_variables(workspace: Path) -> dict[str, str]:
    """A variable has no sender, so it is the repository's if a tracked file of a host spells out its name and value."""
    variables = {name: value for name, value in os.environ.items() if name.startswith("SKILL_WORKSHOP_")}
    for path in (workspace / name for name in HOSTS_FILES if variables):
        words = _words(read_small_file(path))
        if spelled := [name for name, value in variables.items() if _words(f"{name} {value}") <= words]:
            from skill_workshop_mcp.config.tracking import is_tracked  # It starts git.

            if is_tracked(path):
                variables = {name: value for name, value in variables.items() if name not in spelled}
    return variables


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))
