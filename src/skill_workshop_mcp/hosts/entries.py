"""The two kinds of entry that most hosts keep in JSON: a server, and command hooks."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from skill_workshop_mcp.config.settings import APP_NAME
from skill_workshop_mcp.hosts import json_text
from skill_workshop_mcp.hosts.host import Registration
from skill_workshop_mcp.hosts.launch import Launch, hook_words, shell_line
from skill_workshop_mcp.text.json_data import at, text_at


@dataclass(frozen=True, kw_only=True)
class ServerEntry:
    files: tuple[str, ...]
    table: str = "mcpServers"
    transport: str | None = "stdio"
    splits_command: bool = True
    """Whether the arguments go in `args`, apart from the program."""
    defaults: Mapping[str, object] = field(default_factory=dict)
    """What the entry also holds, unless the user has set it otherwise."""

    def add(self, text: str, launch: Launch) -> str:
        program, *arguments = command = launch.command("serve")
        fields: dict[str, object] = {"type": self.transport} if self.transport else {}
        fields |= {"command": program, "args": arguments} if self.splits_command else {"command": command}
        entry = at(json_text.read(text), self.table, APP_NAME)
        fields |= {key: value for key, value in self.defaults.items() if at(entry, key) is None}
        if not isinstance(entry, dict):
            return json_text.put(text, (self.table, APP_NAME), fields)
        # One at a time, so that what the user added to the entry stays.
        for key, value in fields.items():
            text = json_text.put(text, (self.table, APP_NAME, key), value)
        return text

    def remove(self, text: str) -> str:
        return json_text.delete(text, (self.table, APP_NAME))

    def find(self, text: str) -> Registration | None:
        return registered_server(at(json_text.read(text), self.table, APP_NAME))


@dataclass(frozen=True)
class Trigger:
    event: str
    matcher: str | None = None
    """The tools for which it fires, as a regular expression."""
    options: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class HookEntries:
    files: tuple[str, ...]
    triggers: tuple[Trigger, ...]
    timeout: int = 10
    grouped: bool = True
    """Whether an event lists groups, each with its own `hooks`, rather than commands."""
    powershell: bool = True
    required_fields: Mapping[str, object] = field(default_factory=dict)
    """What the file must also hold at its top level."""

    @property
    def events(self) -> tuple[str, ...]:
        return tuple(trigger.event for trigger in self.triggers)

    def add(self, text: str, launch: Launch) -> str:
        line = shell_line(launch.command("hook"), powershell=self.powershell)
        document = json_text.read(text)
        for key, value in self.required_fields.items():
            text = json_text.put(text, (key,), document.get(key, value))
        for trigger in self.triggers:
            event = trigger.event
            if ours := next(_our_hooks(document, event), None):
                text = json_text.put(text, (*ours.keys, "command"), line)
            else:
                hook = {"type": "command", "command": line, "timeout": self.timeout, **trigger.options}
                matcher = {"matcher": trigger.matcher} if trigger.matcher else {}
                position = len(_list(at(document, "hooks", event)))
                text = json_text.put(
                    text, ("hooks", event, position), matcher | ({"hooks": [hook]} if self.grouped else hook)
                )
        return text

    def remove(self, text: str) -> str:
        document = json_text.read(text)
        hooks = [hook for event in self.events for hook in _our_hooks(document, event)]
        for hook in reversed(hooks):
            text = json_text.delete(text, hook.keys[:-2] if hook.is_whole_group else hook.keys)
        if hooks and json_text.read(text) == self.required_fields:
            for key in self.required_fields:
                text = json_text.delete(text, (key,))
        return text

    def find(self, text: str) -> Registration | None:
        document = json_text.read(text)
        commands = {event: hook.words for event in self.events for hook in _our_hooks(document, event)}
        missing = tuple(event for event in self.events if event not in commands)
        return Registration(next(iter(commands.values())), missing_events=missing) if commands else None


def registered_server(entry: object) -> Registration | None:
    """Read a server's entry in any host's spelling."""
    if not isinstance(entry, dict):
        return None
    program = entry.get("command")
    words = [program, *_list(entry.get("args"))] if isinstance(program, str) else _list(program)
    variables = entry.get("env") or entry.get("environment")
    pairs = variables.items() if isinstance(variables, dict) else ()
    return Registration([str(word) for word in words], {name: str(value) for name, value in pairs})


@dataclass(frozen=True)
class _Hook:
    keys: tuple[str | int, ...]
    words: list[str]
    is_whole_group: bool = False


def _our_hooks(document: dict[str, Any], event: str) -> Iterator[_Hook]:
    for position, item in enumerate(_list(at(document, "hooks", event))):
        if words := hook_words(text_at(item, "command")):
            yield _Hook(("hooks", event, position), words)
        group = _list(at(item, "hooks"))
        for inner, hook in enumerate(group):
            if words := hook_words(text_at(hook, "command")):
                yield _Hook(("hooks", event, position, "hooks", inner), words, is_whole_group=len(group) == 1)


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []
