"""Plays a host's side of the hook."""

import json
import subprocess
import sys
from typing import NamedTuple

from skill_workshop_mcp.cli.hook import flags_of
from skill_workshop_mcp.hook.handler import Handler
from skill_workshop_mcp.hook.snapshot import Snapshots
from skill_workshop_mcp.hosts.answers import Answer
from skill_workshop_mcp.hosts.events import read_event
from skill_workshop_mcp.text.json_data import text_at
from tests.hosts.shapes import turn_events


class Heard(NamedTuple):
    """The hook's answer, whichever host's shape it had."""

    raw: dict

    @property
    def context(self):
        return text_at(self.raw, "hookSpecificOutput", "additionalContext") or self.raw.get("additional_context", "")

    @property
    def notice(self):
        return self.raw.get("systemMessage", "")

    @property
    def denial(self):
        specific = text_at(self.raw, "hookSpecificOutput", "permissionDecisionReason")
        return specific or self.raw.get("reason") or self.raw.get("agent_message", "")


def send(payload, *flags):
    """Handle an event in this process, where a failure is an exception."""
    event = read_event(json.dumps(payload).encode())
    answer = Answer(event)
    Handler(event, Snapshots(flags, flags_of), answer).handle()
    return Heard(json.loads(answer.render() or "{}"))


def run(event, *flags, python=("-m", "skill_workshop_mcp")):
    """Handle an event in a process of its own, and check that it ends quietly."""
    stdin = event if isinstance(event, bytes) else json.dumps(event).encode()
    done = subprocess.run([sys.executable, *python, "hook", *flags], input=stdin, capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")
    return Heard(json.loads(done.stdout or "{}"))


class Agent:
    """One conversation in one host."""

    def __init__(self, folder, *flags, host="claude", session="s1", transcript=None):
        self.folder, self.flags, self.host, self.session, self.transcript = folder, flags, host, session, transcript
        self.turn = 0
        self._events = []

    def prompt(self, text, **fields):
        self.turn += 1
        details = {"session": self.session, "turn": self.turn, "transcript": self.transcript}
        self._events = turn_events(self.host, text, cwd=self.folder, **details)
        return send(self._events[0] | fields, *self.flags)

    def end(self, **fields):
        return [send(event | fields, *self.flags) for event in self._events[1:]][-1]

    def say(self, text):
        """Play a whole turn, and return all that the agent and the person were told."""
        first, last = self.prompt(text), self.end()
        notice = "\n".join(filter(None, (first.notice, last.notice)))
        return Heard(first.raw | {"systemMessage": notice})

    def event(self, name, **fields):
        common = {"session_id": self.session, "cwd": str(self.folder), "transcript_path": str(self.transcript or "")}
        marks = {"cursor": {"conversation_id": self.session}, "codex": {"turn_id": "t"}, "vscode": {"sessionId": "s1"}}
        return send(common | marks.get(self.host, {}) | {"hook_event_name": name} | fields, *self.flags)

    def start(self, source="startup"):
        return self.event("SessionStart", source=source)

    def shell(self, command, **fields):
        if self.host == "opencode":
            return self.event("tool.execute.before", input={"tool": "bash"}, output={"args": {"command": command}})
        names = {
            "gemini": ("BeforeTool", "run_shell_command"),
            "cursor": ("preToolUse", "Shell"),
            "vscode": ("PreToolUse", "run_in_terminal"),
        }
        name, tool = names.get(self.host, ("PreToolUse", "Bash"))
        return self.event(name, tool_name=tool, tool_input={"command": command}, **fields)

    def write(self, path, content="x"):
        return self.event("PreToolUse", tool_name="Write", tool_input={"file_path": str(path), "content": content})
