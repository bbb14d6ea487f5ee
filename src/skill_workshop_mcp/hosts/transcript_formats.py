"""What each host's transcript records mean."""

import re
from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple

from skill_workshop_mcp.hosts.tools import action_of, command_line, hunk_changes, refusal_comment
from skill_workshop_mcp.rules.action import Action, FileChange
from skill_workshop_mcp.text.json_data import at, text_at
from skill_workshop_mcp.text.typed import typed_text

Record = dict[str, Any]


class ToolCall(NamedTuple):
    id: str
    action: Action | None = None
    """None unless it is a command or an edit."""


class Queued(NamedTuple):
    """What became of a message that was sent while the agent worked."""

    event: Literal["sent", "read", "dropped", "cleared", "recorded"]
    """It is `read` within the turn, and `recorded` when a record of another kind holds it."""
    text: str


class Reading(NamedTuple):
    """What one record says. Most say nothing that matters here."""

    conversation: str = ""
    folder: str = ""
    is_subagent: bool = False
    prompt: str = ""
    prompt_id: str = ""
    is_mid_turn: bool = False
    """Whether the prompt starts no turn."""
    queued: Queued | None = None
    reply: str = ""
    """What the agent wrote to the person."""
    tool_calls: tuple[ToolCall, ...] = ()
    results: tuple[tuple[str, bool], ...] = ()
    """For each call that has ended, its id and whether it failed."""

    @property
    def starts_turn(self) -> bool:
        return bool(self.prompt and not self.is_mid_turn and typed_text(self.prompt))


_NOTHING = Reading()

_CLAUDE_MESSAGES = {"user", "assistant", "system", "attachment"}
_CLAUDE_BOOKKEEPING = {
    *("summary", "progress", "declined-call", "last-prompt"),
    *("mode", "permission-mode", "custom-title", "ai-title", "agent-name", "tag", "pr-link", "file-history-snapshot"),
    *("api-request", "api-request-blob", "api-request-route", "api-request-shape"),
    *("call-started", "tools-used", "cost-state", "atis-latch"),
}
_CLAUDE_NOT_TYPED = ("isMeta", "isCompactSummary", "isSidechain")
_CLAUDE_NOTICES = ("<", "{", "[SYSTEM", "/")  # The queue also holds what tasks and other agents send, and commands.

_CODEX_BOOKKEEPING = {"response_item", "turn_context", "world_state", "token_usage_record", "compacted"}
_CODEX_TOOL_ITEMS = {"CommandExecution", "McpToolCall", "FileChange", "WebSearch", "DynamicToolCall", "ImageView"}

_GEMINI_TYPES = {"user", "gemini", "info", "warning", "error"}
_GEMINI_EDITS = ("$set", "$patch", "$rewindTo")
_GEMINI_ENDED = ("success", "error", "cancelled")
_GEMINI_ATTACHED_FILES = "--- Content from referenced files"


def _read_claude(record: Record) -> Reading | None:
    kind = text_at(record, "type")
    if kind == "queue-operation":
        return Reading(conversation=text_at(record, "sessionId"), queued=_claude_queued(record))
    if kind not in _CLAUDE_MESSAGES or "id" in record:
        return _NOTHING if kind in _CLAUDE_BOOKKEEPING else None
    folder, content = text_at(record, "cwd"), at(record, "message", "content")
    calls = [part for part in _parts(content) if part.get("type") == "tool_use" and kind == "assistant"]
    results = [part for part in _parts(content) if part.get("type") == "tool_result"]
    message = _claude_message(record, results)
    return Reading(
        conversation=text_at(record, "sessionId"),
        folder=folder,
        prompt=message if _is_from_person(record) else "",
        prompt_id=text_at(record, "uuid"),
        is_mid_turn=kind == "attachment" or bool(results),
        queued=Queued("recorded", message) if message else None,
        reply=_joined(content) if kind == "assistant" and not record.get("isSidechain") else "",
        tool_calls=tuple(_call(call, "input", folder) for call in calls),
        results=tuple((text_at(result, "tool_use_id"), bool(result.get("is_error"))) for result in results),
    )


def _claude_message(record: Record, results: list[Record]) -> str:
    if at(record, "attachment", "type") == "queued_command":
        return _joined(at(record, "attachment", "prompt"))
    if record["type"] != "user":
        return ""
    if comments := [refusal_comment(result.get("content")) for result in results if result.get("is_error")]:
        return "\n".join(dict.fromkeys(filter(None, comments)))
    return "" if record.get("toolUseResult") else _joined(at(record, "message", "content"))


def _is_from_person(record: Record) -> bool:
    origins = {text_at(record, "origin", "kind"), text_at(record, "attachment", "origin", "kind")}
    is_prompt = "attachment" not in record or at(record, "attachment", "commandMode") == "prompt"
    return is_prompt and origins <= {"", "human"} and not any(record.get(mark) for mark in _CLAUDE_NOT_TYPED)


def _claude_queued(record: Record) -> Queued:
    operation, text = record.get("operation"), _joined(record.get("content"))
    is_typed = _is_from_person(record) and "agentId" not in record and not text.lstrip().startswith(_CLAUDE_NOTICES)
    if operation == "enqueue":
        return Queued("sent", text if is_typed else "")
    if operation == "remove" and record.get("reason") in (None, "absorbed_mid_turn") and is_typed:
        return Queued("read", text)
    # A message that is dequeued starts the next turn, and has a record there. "popAll" takes all back for editing.
    return Queued("cleared" if operation == "popAll" else "dropped", text)


def _read_codex(record: Record) -> Reading | None:
    kind, payload = text_at(record, "type"), record.get("payload")
    if kind == "session_meta":
        is_subagent = at(payload, "source", "subagent") is not None
        return Reading(conversation=text_at(payload, "id"), folder=text_at(payload, "cwd"), is_subagent=is_subagent)
    if kind != "event_msg":
        return _NOTHING if kind in _CODEX_BOOKKEEPING else None
    if at(payload, "type") == "user_message":
        return Reading(prompt=text_at(payload, "message"))
    item = at(payload, "item") if at(payload, "type") == "item_completed" else None
    if at(item, "type") == "UserMessage":
        return Reading(prompt=_joined(at(item, "content")), prompt_id=text_at(item, "id"))
    if text_at(item, "type") not in _CODEX_TOOL_ITEMS:
        return Reading(reply=text_at(payload, "last_agent_message"))
    call = ToolCall(text_at(item, "id"), _codex_action(item))
    failed = at(item, "status") in ("failed", "declined") or bool(at(item, "exit_code"))
    return Reading(tool_calls=(call,), results=((call.id, failed),))


def _codex_action(item: object) -> Action | None:
    if command := command_line(at(item, "command")):
        return Action(command)
    files = at(item, "changes")
    changes: list[FileChange] = []
    for path, change in files.items() if isinstance(files, dict) else ():
        if at(change, "type") == "update":
            changes += hunk_changes(path, text_at(change, "unified_diff"), text_at(change, "move_path"))
        else:
            changes.append(FileChange(path, None, text_at(change, "content") if at(change, "type") == "add" else ""))
    return Action(changes=tuple(changes)) if changes else None


def _read_gemini(record: Record) -> Reading | None:
    if "projectHash" in record:
        return Reading(conversation=text_at(record, "sessionId"), is_subagent=record.get("kind") == "subagent")
    if text_at(record, "type") not in _GEMINI_TYPES or "id" not in record:
        return _NOTHING if any(edit in record for edit in _GEMINI_EDITS) else None
    if record["type"] != "user":
        calls = list(_parts(record.get("toolCalls")))
        ended = [call for call in calls if call.get("status") in _GEMINI_ENDED]
        return Reading(
            reply=_joined(record.get("content")) if record["type"] == "gemini" else "",
            tool_calls=tuple(_call(call, "args", "") for call in calls),
            results=tuple((text_at(call, "id"), _gemini_failed(call)) for call in ended),
        )
    sent = _joined(record.get("content"))
    shown = _joined(record.get("displayContent")) or sent
    # When a hook continues a turn, its words are sent while the person's last prompt is shown again.
    is_typed = shown in sent or _GEMINI_ATTACHED_FILES in sent
    return Reading(prompt=shown if is_typed else "", prompt_id=text_at(record, "id"))


def _gemini_failed(call: Record) -> bool:
    """A command that exits with an error is a success there, with its code among the last lines of the output."""
    outputs = [text_at(part, "functionResponse", "response", "output") for part in _parts(call.get("result"))]
    return call["status"] != "success" or any(re.search(r"(?m)^Exit Code: -?[1-9]", text[-200:]) for text in outputs)


READERS: dict[str, Callable[[Record], Reading | None]] = {
    "claude": _read_claude,
    "codex": _read_codex,
    "gemini": _read_gemini,
}
"""By host. A reader returns None for a record that it does not know."""


def _call(call: Record, arguments_key: str, folder: str) -> ToolCall:
    return ToolCall(text_at(call, "id"), action_of(text_at(call, "name"), call.get(arguments_key), folder))


def _parts(content: object) -> Iterator[Record]:
    if isinstance(content, list):
        yield from (part for part in content if isinstance(part, dict))


def _joined(content: object) -> str:
    if isinstance(content, str):
        return content
    return "\n".join(text for part in _parts(content) if (text := text_at(part, "text")))
