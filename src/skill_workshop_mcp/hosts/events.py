"""Reads each host's hook events into one shape. A light module."""

import json
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.hosts.tools import action_of, refusal_comment
from skill_workshop_mcp.rules.action import Action
from skill_workshop_mcp.text.json_data import Json, at, text_at
from skill_workshop_mcp.text.lines import BOM, decode


class Moment(Enum):
    START = auto()
    """Of a conversation or a subagent, or after compaction."""
    PROMPT = auto()
    BEFORE_TOOL = auto()
    AFTER_TOOL = auto()
    REFUSAL = auto()
    """The end of a round of calls, of which the person may have refused one with a comment."""
    COMPACTION = auto()
    REPLY = auto()
    END = auto()


COPILOT_PROMPT = "userPromptTransformed"
"""It follows `UserPromptSubmit`, whose answer VS Code's Copilot harness discards."""

_SHARED_NAMES = {
    "SessionStart": Moment.START,
    "SubagentStart": Moment.START,
    "UserPromptSubmit": Moment.PROMPT,
    "PreToolUse": Moment.BEFORE_TOOL,
    "PostToolUse": Moment.AFTER_TOOL,
    "PostToolBatch": Moment.REFUSAL,
    "Stop": Moment.END,
}
_OWN_NAMES = {
    "gemini": {
        "BeforeAgent": Moment.PROMPT,
        "BeforeTool": Moment.BEFORE_TOOL,
        "AfterTool": Moment.AFTER_TOOL,
        "AfterAgent": Moment.END,
    },
    "opencode": {
        "experimental.chat.system.transform": Moment.START,
        "chat.message": Moment.PROMPT,
        "tool.execute.before": Moment.BEFORE_TOOL,
        "tool.execute.after": Moment.AFTER_TOOL,
        "session.compacted": Moment.COMPACTION,
        "session.idle": Moment.END,
    },
    "cursor": {
        "sessionStart": Moment.START,
        "beforeSubmitPrompt": Moment.PROMPT,
        "preToolUse": Moment.BEFORE_TOOL,
        "postToolUse": Moment.AFTER_TOOL,
        "preCompact": Moment.COMPACTION,
        "afterAgentResponse": Moment.REPLY,
        "stop": Moment.END,
    },
    "vscode": {COPILOT_PROMPT: Moment.PROMPT, "PreCompact": Moment.COMPACTION},
}
# Copilot names neither of these events, so each is known by a field of its own.
_UNNAMED = {"transformedPrompt": COPILOT_PROMPT, "agentName": "SubagentStart"}
_GEMINI_SUBAGENT_TOOL = "invoke_agent"


class Event(NamedTuple):
    """What a host does not say is empty."""

    name: str
    moment: Moment
    host: str
    payload: Json

    @property
    def session(self) -> str:
        return self._first("conversation_id", "session_id", "sessionId", "input/sessionID", "properties/sessionID")

    @property
    def subagent(self) -> str:
        if self.name == "SubagentStart" and not self._first("agent_id"):  # Copilot gives it no id.
            return f"{self._first('agentName', 'agent_name')} {self.payload.get('timestamp')}"
        return self._first("agent_id")

    @property
    def may_be_copilot(self) -> bool:
        """VS Code's two harnesses send nearly the same fields, and Local may lack those that set it apart."""
        if self.host != "vscode" or "hookEventName" in self.payload:
            return False
        return "stop_reason" in self.payload if self.moment is Moment.END else not self.transcript

    @property
    def folder(self) -> str:
        roots = self.payload.get("workspace_roots")
        return self._first("cwd") or (text_at(roots[0]) if isinstance(roots, list) and roots else "")

    @property
    def turn(self) -> str:
        return self._first("prompt_id", "turn_id", "generation_id", "output/message/id")

    @property
    def identity(self) -> list[object]:
        """Equal for two deliveries of one event. Empty if those cannot be told from the same thing done again."""
        marks = [self.turn, self.payload.get("timestamp"), self._first("tool_use_id", "input/callID")]
        return [self.name, *marks, self.prompt] if any(marks) else []

    @property
    def starts_afresh(self) -> bool:
        """Whether the agent has lost what it was given earlier in this conversation."""
        return self._first("source") in ("compact", "clear")

    @property
    def resends_rules(self) -> bool:
        """Whether the host puts the standing set in every request, and asks for it with a start on each prompt."""
        return self.host == "opencode"

    @property
    def is_compaction(self) -> bool:
        return self._first("source") == "compact"

    @property
    def prompt(self) -> str:
        if self.host == "opencode":
            return self._first("prompt") or _opencode_prompt(self.payload)
        prompt = self._first("prompt")
        if self.host == "gemini" and prompt.startswith("<hook_context>"):
            return prompt.partition("</hook_context>")[2].lstrip()  # Another program's, from the start.
        return prompt

    @property
    def comments(self) -> list[str]:
        """What the person said on refusing calls."""
        calls = self.payload.get("tool_calls")
        responses = [at(call, "tool_response") for call in calls] if isinstance(calls, list) else []
        return list(dict.fromkeys(filter(None, map(refusal_comment, responses))))

    @property
    def action(self) -> Action | None:
        return action_of(self._first("tool_name", "toolName", "input/tool"), self.tool_arguments, self.folder)

    @property
    def tool_arguments(self) -> object:
        places = ("tool_input", "toolArgs", "input/args", "output/args")
        arguments = next(filter(None, (at(self.payload, *place.split("/")) for place in places)), None)
        if isinstance(arguments, str):  # Copilot may leave them as JSON. A patch is plain text.
            with suppress(ValueError):
                return json.loads(arguments)
        return arguments

    @property
    def delegates(self) -> bool:
        """Whether this call starts a subagent, in the one host that has no event for that."""
        return self.host == "gemini" and self._first("tool_name") == _GEMINI_SUBAGENT_TOOL

    @property
    def task_follows(self) -> bool:
        """Whether this subagent's task comes next as a prompt with no mark on it, as in VS Code's Local harness."""
        return self.host == "vscode" and bool(self._first("agent_id"))

    @property
    def reply(self) -> str:
        return self._first("last_assistant_message", "prompt_response", "reply", "text")

    @property
    def transcript(self) -> str:
        return self._first("transcript_path")

    @property
    def tool_calls(self) -> int:
        count = self.payload.get("tool_calls")
        return count if isinstance(count, int) else 0

    @property
    def succeeded(self) -> bool:
        return self._first("status") in ("", "completed")

    @property
    def is_continued(self) -> bool:
        """Whether some hook made the agent go on after the turn had ended."""
        return bool(self.payload.get("stop_hook_active") or self.payload.get("loop_count"))

    def _first(self, *places: str) -> str:
        return _first(self.payload, *places)


def read_event(stdin: bytes) -> Event | None:
    """Return None for an event that the hook has no use for."""
    try:
        payload = json.loads(decode(stdin).lstrip(BOM))
    except ValueError as exc:
        raise WorkshopError(f"The event on stdin is not JSON: {exc}. Check the host's hook entry.") from None
    name = _first(payload, "hook_event_name", "hookEventName")
    name = name or next((event for field, event in _UNNAMED.items() if at(payload, field) is not None), "")
    if not name:
        raise WorkshopError("The JSON on stdin names no hook event. Check the host's hook entry.")
    host = _host(name, payload)
    moment = _SHARED_NAMES.get(name) or _OWN_NAMES.get(host, {}).get(name)
    return Event(name, moment, host, payload) if moment else None


def _host(name: str, payload: Json) -> str:
    if "conversation_id" in payload:
        return "cursor"
    if owner := next((host for host in ("gemini", "opencode") if name in _OWN_NAMES[host]), None):
        return owner
    # At a start there is little else to go by.
    folder, _, file = text_at(payload, "transcript_path").replace("\\", "/").rpartition("/")
    if "turn_id" in payload or ("rollout-" in file and file.endswith(".jsonl")):
        return "codex"
    if folder.endswith("chats") and file.startswith("session-"):
        return "gemini"
    return "vscode" if payload.keys() & {"hookEventName", "timestamp", "sessionId"} else "claude"


def _first(payload: object, *places: str) -> str:
    return next(filter(None, (text_at(payload, *place.split("/")) for place in places)), "")


def _opencode_prompt(payload: Json) -> str:
    parts = at(payload, "output", "parts")
    typed = (part for part in parts if not at(part, "synthetic")) if isinstance(parts, list) else ()
    text = "\n".join(text_at(part, "text") for part in typed)
    # `opencode run` puts an argument that has spaces in quotes.
    is_quoted = text.startswith('"') and text.endswith('"') and '"' not in text[1:-1].replace('\\"', "")
    return text[1:-1].replace('\\"', '"') if is_quoted else text
