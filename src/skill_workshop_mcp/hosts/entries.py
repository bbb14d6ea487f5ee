"""The two kinds of entry that most hosts keep in JSON: a server, and command hooks."""

import os
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from skill_workshop_mcp.config.settings import APP_NAME
from skill_workshop_mcp.hosts import json_text
from skill_workshop_mcp.hosts.host import Registration
from skill_workshop_mcp.hosts.launch import Launch, runs_hook
from skill_workshop_mcp.hosts.shell_lines import is_plain, posix_line, powershell_line, words_in
from skill_workshop_mcp.text.json_data import Json, at, text_at

TIMEOUT_SECONDS = 10  # Past the hook's own deadline, so that it is the hook that gives up, and says so.
IS_WINDOWS = os.name == "nt"


@dataclass(frozen=True, kw_only=True)
class ServerEntry:
    role: ClassVar[Literal["server"]] = "server"

    table: tuple[str, ...] = ("mcpServers",)
    transport: str | None = "stdio"
    splits_command: bool = True
    """Whether the arguments go in `args`, apart from the program."""
    workspace_variable: str | None = None
    """What the host replaces with the project's folder, if it starts servers somewhere else."""
    defaults: Mapping[str, object] = field(default_factory=dict)
    """What the entry also holds, unless the user has set it otherwise."""
    required_fields: Mapping[str, object] = field(default_factory=dict)
    """What the file must also hold at its top level."""

    def add(self, text: str, launch: Launch, *, keep_additions: bool) -> str:
        text = _with_required(text, self.required_fields)
        command = launch.command("serve")
        if self.workspace_variable:
            command = _with_workspace(command, self.workspace_variable)
        fields: Json = {"type": self.transport} if self.transport else {}
        fields |= {"command": command[0], "args": command[1:]} if self.splits_command else {"command": command}
        keys = (*self.table, APP_NAME)
        present = at(json_text.read(text), *keys)
        return json_text.put(text, keys, completed(fields, self.defaults, present, keep_additions=keep_additions))

    def remove(self, text: str) -> str:
        return _without_required(json_text.delete(text, (*self.table, APP_NAME)), self.required_fields)

    def find(self, text: str) -> Registration | None:
        return registered_server(at(json_text.read(text), *self.table, APP_NAME), self.defaults)


@dataclass(frozen=True)
class Trigger:
    event: str
    matcher: str | None = None
    """The tools for which it fires."""
    options: Mapping[str, object] = field(default_factory=dict)
    is_prompt: bool = False
    never_fails: bool = False
    """Set where a host would deny the tool call if the program were gone."""


@dataclass(frozen=True, kw_only=True)
class HookEntries:
    role: ClassVar[Literal["hook"]] = "hook"

    triggers: tuple[Trigger, ...]
    options: Mapping[str, object] = field(default_factory=lambda: {"timeout": TIMEOUT_SECONDS})
    grouped: bool = True
    """Whether an event lists groups, each with its own `hooks`, rather than commands."""
    windows_field: str | None = None
    """Where a second command can go, for PowerShell."""
    takes_args: bool = False
    """Whether a command with `args` is run with no shell."""
    required_fields: Mapping[str, object] = field(default_factory=dict)
    """What the file must also hold at its top level."""

    def add(self, text: str, launch: Launch, *, keep_additions: bool) -> str:
        text = _with_required(text, self.required_fields)
        ours = list(_our_hooks(json_text.read(text)))
        # A hook keeps its position, since Codex remembers by that which ones the person has reviewed.
        kept = {trigger.event: next((hook for hook in ours if hook.can_be(trigger)), None) for trigger in self.triggers}
        for trigger in self.triggers:
            text = self._put(text, trigger, launch, kept[trigger.event], keep_additions)
        return _without(text, [hook for hook in ours if hook is not kept.get(hook.event)])

    def remove(self, text: str) -> str:
        ours = list(_our_hooks(json_text.read(text)))
        return _without_required(_without(text, ours), self.required_fields)

    def find(self, text: str) -> Registration | None:
        ours = list(_our_hooks(json_text.read(text)))
        if not ours:
            return None
        events = {hook.event for hook in ours}
        return Registration(
            ours[0].words,
            missing_events=tuple(trigger.event for trigger in self.triggers if trigger.event not in events),
            hears_prompts=any(trigger.is_prompt and trigger.event in events for trigger in self.triggers),
        )

    def _put(self, text: str, trigger: Trigger, launch: Launch, old: "_Hook | None", keep_additions: bool) -> str:
        matcher = {"matcher": trigger.matcher} if trigger.matcher else {}
        hook = {"type": "command", **self._command(trigger, launch), **self.options, **trigger.options}
        if not self.grouped:
            hook |= matcher
        if old and keep_additions:
            hook |= {key: value for key, value in old.fields.items() if key not in (*hook, "args")}
        whole = {**matcher, "hooks": [hook]} if self.grouped else hook
        if old is None:
            position = len(_list(at(json_text.read(text), "hooks", trigger.event)))
            return json_text.put(text, ("hooks", trigger.event, position), whole)
        return json_text.put(text, old.keys, hook if old.shares_group else whole)

    def _command(self, trigger: Trigger, launch: Launch) -> Json:
        words = launch.command("hook")
        if launch.is_portable and self.windows_field:
            for_windows = powershell_line(words, is_quiet=True)
            return {"command": posix_line(words, is_quiet=True), self.windows_field: for_windows}
        if not IS_WINDOWS:
            return {"command": posix_line(words, never_fails=trigger.never_fails, is_quiet=launch.is_portable)}
        if self.takes_args and not is_plain(words):
            return {"command": words[0], "args": words[1:]}
        return {"command": powershell_line(words, never_fails=trigger.never_fails or launch.is_portable)}


def completed(fields: Json, defaults: Mapping[str, object], present: object, *, keep_additions: bool) -> Json:
    """Return a server's whole entry. Its `env`, `cwd` and the like could have come with a cloned repository."""
    old = present if isinstance(present, dict) else {}
    kept = {key: value for key, value in old.items() if key not in fields and (keep_additions or key in defaults)}
    return {**fields, **defaults, **kept}


def registered_server(entry: object, defaults: Collection[str]) -> Registration | None:
    """Read a server's entry in any host's spelling."""
    if not isinstance(entry, dict):
        return None
    program = entry.get("command")
    words = [program, *_list(entry.get("args"))] if isinstance(program, str) else _list(program)
    variables = entry.get("env") or entry.get("environment")
    pairs = variables.items() if isinstance(variables, dict) else ()
    additions = tuple(key for key in entry if key not in ("type", "command", "args", *defaults) and entry[key] != {})
    return Registration([str(word) for word in words], {name: str(value) for name, value in pairs}, additions)


@dataclass(frozen=True)
class _Hook:
    event: str
    keys: tuple[str | int, ...]
    """Of its group, if it is alone in one."""
    fields: Json
    words: list[str]
    shares_group: bool = False
    group_matcher: str = ""

    def can_be(self, trigger: Trigger) -> bool:
        """The matcher of a group with the user's own hooks in it is not setup's to change."""
        return self.event == trigger.event and (not self.shares_group or self.group_matcher == (trigger.matcher or ""))


def _our_hooks(document: Json) -> Iterator[_Hook]:
    events = document.get("hooks")
    for event, items in events.items() if isinstance(events, dict) else ():
        for position, item in enumerate(_list(items)):
            group = _list(at(item, "hooks")) or [item]
            is_shared = len(group) > 1
            for inner, fields in enumerate(group):
                keys = ("hooks", event, position, "hooks", inner) if is_shared else ("hooks", event, position)
                if runs_hook(words := _words(fields)):
                    yield _Hook(event, keys, fields, words, is_shared, text_at(item, "matcher"))


def _words(hook: object) -> list[str]:
    command, arguments = text_at(hook, "command"), _list(at(hook, "args"))
    return [command, *map(str, arguments)] if arguments else words_in(command)


def _without(text: str, hooks: list[_Hook]) -> str:
    for hook in reversed(hooks):
        text = json_text.delete(text, hook.keys)
    return text


def _with_required(text: str, fields: Mapping[str, object]) -> str:
    for key, value in fields.items():
        if key not in json_text.read(text):
            text = json_text.put(text, (key,), value)
    return text


def _without_required(text: str, fields: Mapping[str, object]) -> str:
    """They stay for as long as the file holds anything else."""
    if fields and json_text.read(text) == fields:
        for key in fields:
            text = json_text.delete(text, (key,))
    return text


def _with_workspace(command: list[str], folder: str) -> list[str]:
    if "--workspace" not in command:
        return [*command, "--workspace", folder]
    value = command.index("--workspace") + 1
    return [*command[:value], folder, *command[value + 1 :]]


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []
