"""Reads each host's hook events into one shape, and words the answer as that host expects."""

import json
from dataclasses import dataclass
from enum import Enum, auto

from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.hosts.transcript_formats import Record
from skill_workshop_mcp.text.json_data import at, text_at


class Moment(Enum):
    PROMPT = auto()
    REPLY = auto()
    END = auto()


_MOMENTS = {
    "UserPromptSubmit": Moment.PROMPT,
    "Stop": Moment.END,
    "BeforeAgent": Moment.PROMPT,
    "AfterAgent": Moment.END,
    "chat.message": Moment.PROMPT,
    "session.idle": Moment.END,
    "beforeSubmitPrompt": Moment.PROMPT,
    "afterAgentResponse": Moment.REPLY,
    "stop": Moment.END,
}
_HOST_OF_EVENT = {
    "BeforeAgent": "gemini",
    "AfterAgent": "gemini",
    "chat.message": "opencode",
    "session.idle": "opencode",
}


@dataclass(frozen=True, kw_only=True)
class Event:
    """What a host does not say is empty."""

    name: str
    moment: Moment
    host: str
    session: str
    folder: str
    turn: str
    timestamp: str
    prompt: str
    reply: str
    transcript: str
    tool_calls: int
    succeeded: bool
    is_continued: bool
    """Whether some hook made the agent go on after the turn had ended."""

    def answer(self, *, context: str = "", notice: str = "") -> str:
        """Return what to print so that `context` reaches the model and `notice` the person."""
        if self.host == "cursor":
            # Cursor has no way to show a line without stopping the turn.
            return json.dumps({"continue": True, "additional_context": context}) if context else ""
        fields: dict[str, object] = {}
        if context:
            fields["hookSpecificOutput"] = {"hookEventName": self.name, "additionalContext": context}
        if notice:
            fields["systemMessage"] = notice
        return json.dumps(fields) if fields else ""


def read_event(stdin: bytes) -> Event | None:
    """Return None for an event that the hook has no use for."""
    try:
        payload = json.loads(stdin)
    except ValueError as exc:
        raise WorkshopError(f"The event on stdin is not JSON: {exc}. Check the host's hook entry.") from None
    name = _first(payload, "hook_event_name", "hookEventName")
    if not name:
        raise WorkshopError("The JSON on stdin names no hook event. Check the host's hook entry.")
    if name not in _MOMENTS:
        return None
    tool_calls = payload.get("tool_calls")
    return Event(
        name=name,
        moment=_MOMENTS[name],
        host=_host(name, payload),
        session=_first(
            payload, "conversation_id", "session_id", "sessionId", "input/sessionID", "properties/sessionID"
        ),
        folder=_first(payload, "cwd") or _cursor_root(payload),
        turn=_first(payload, "prompt_id", "turn_id", "generation_id", "output/message/id"),
        timestamp=_first(payload, "timestamp"),
        prompt=_first(payload, "prompt") or _opencode_prompt(payload),
        reply=_first(payload, "last_assistant_message", "prompt_response", "reply", "text"),
        transcript=_first(payload, "transcript_path"),
        tool_calls=tool_calls if isinstance(tool_calls, int) else 0,
        succeeded=_first(payload, "status") in ("", "completed"),
        is_continued=bool(payload.get("stop_hook_active") or payload.get("loop_count")),
    )


def _host(name: str, payload: Record) -> str:
    if name in _HOST_OF_EVENT:
        return _HOST_OF_EVENT[name]
    if "conversation_id" in payload:
        return "cursor"
    if "turn_id" in payload:
        return "codex"
    return "vscode" if "hookEventName" in payload or "timestamp" in payload else "claude"


def _first(payload: object, *places: str) -> str:
    return next((text for place in places if (text := text_at(payload, *place.split("/")))), "")


def _cursor_root(payload: Record) -> str:
    roots = payload.get("workspace_roots")
    return text_at(roots[0]) if isinstance(roots, list) and roots else ""


def _opencode_prompt(payload: Record) -> str:
    parts = at(payload, "output", "parts")
    typed = (part for part in parts if not at(part, "synthetic")) if isinstance(parts, list) else ()
    return "\n".join(text_at(part, "text") for part in typed)
