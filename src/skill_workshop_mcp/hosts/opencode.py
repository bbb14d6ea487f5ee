"""opencode, which has JavaScript plugins in place of command hooks."""

import json
import re
from importlib import resources
from pathlib import Path
from typing import ClassVar, Literal

from skill_workshop_mcp.config.loading import user_folder
from skill_workshop_mcp.hosts.entries import ServerEntry
from skill_workshop_mcp.hosts.host import Host, Mode, Registration, Slot, Slots
from skill_workshop_mcp.hosts.launch import Launch

_COMMAND = re.compile(r"(?<=^const SKILL_WORKSHOP_HOOK = )\[.*\]", re.MULTILINE)
_SERVER = ServerEntry(
    table=("mcp",),
    transport="local",
    splits_command=False,
    # opencode rewrites a file that lacks this, which could then not be given back exactly.
    required_fields={"$schema": "https://opencode.ai/config.json"},
)


class _Plugin:
    """The whole file is this program's."""

    role: ClassVar[Literal["hook"]] = "hook"

    def add(self, text: str, launch: Launch, *, keep_additions: bool) -> str:
        if text.strip() and self.find(text) is None:
            raise ValueError("it is a plugin that setup did not write")
        return _plugin(launch.command("hook"))

    def remove(self, text: str) -> str:
        return "" if self.find(text) else text

    def find(self, text: str) -> Registration | None:
        if (found := _COMMAND.search(text)) is None:
            return None
        command = [str(word) for word in json.loads(found[0])]
        return Registration(command, hears_prompts=True, is_outdated=text != _plugin(command))


def _plugin(command: list[str]) -> str:
    template = resources.files(__package__).joinpath("opencode_plugin.js").read_text(encoding="utf-8")
    return _COMMAND.sub(lambda _: json.dumps(command), template)


def _slots(mode: Mode, checkout: Path) -> Slots:
    folder = user_folder("XDG_CONFIG_HOME", ".config") / "opencode" if mode is Mode.USER else checkout / ".opencode"
    plugin = Slot(_Plugin(), folder / "plugins/skill-workshop.js")
    in_folder, at_top = (Slot(_SERVER, parent / "opencode.json", ".jsonc") for parent in (folder, checkout))
    if mode is Mode.USER:
        return Slots(in_folder, plugin)
    return Slots(at_top, plugin, spare_server=in_folder if mode is Mode.LOCAL else None)


HOST = Host(
    name="opencode",
    title="opencode",
    slots=_slots,
    skills_folders=(".agents/skills", ".opencode/skills", ".claude/skills"),
    can_ask=False,
    trust_step="Start opencode here. It has no trust step: it loads the server and the plugin without asking.",
    user_step="Start opencode in any project.",
)
