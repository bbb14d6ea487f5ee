"""opencode, which has JavaScript plugins in place of command hooks."""

import json
import re
from importlib import resources

from skill_workshop_mcp.hosts.entries import ServerEntry
from skill_workshop_mcp.hosts.host import Host, Registration
from skill_workshop_mcp.hosts.launch import Launch

_COMMAND = re.compile(r"^const SKILL_WORKSHOP_HOOK = (\[.*\])", re.MULTILINE)


class _Plugin:
    """The whole file is this program's."""

    files = (".opencode/plugins/skill-workshop.js",)

    def add(self, text: str, launch: Launch) -> str:
        if text.strip() and self.find(text) is None:
            raise ValueError("it is a plugin that setup did not write")
        template = resources.files(__package__).joinpath("opencode_plugin.js").read_text(encoding="utf-8")
        return template.replace('["skill-workshop", "hook"]', json.dumps(launch.command("hook")))

    def remove(self, text: str) -> str:
        return "" if self.find(text) else text

    def find(self, text: str) -> Registration | None:
        found = _COMMAND.search(text)
        return Registration([str(word) for word in json.loads(found[1])]) if found else None


HOST = Host(
    name="opencode",
    title="opencode",
    server=ServerEntry(files=("opencode.json", "opencode.jsonc"), table="mcp", transport="local", splits_command=False),
    hook=_Plugin(),
    skills_folders=(".agents/skills", ".opencode/skills", ".claude/skills"),
    can_ask=False,
    trust_step="Start opencode here. It has no trust step: it loads the server and the plugin without asking.",
)
