"""What each host's transcript records mean."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from skill_workshop_mcp.text.json_data import at, text_at

Record = dict[str, Any]


class Reading(NamedTuple):
    """What one record says. Most say nothing that matters here."""

    conversation: str = ""
    folder: str = ""
    is_subagent: bool = False
    prompt: str = ""
    prompt_id: str = ""
    tool_calls: tuple[str, ...] = ()


_NOTHING = Reading()

_CLAUDE_MESSAGES = {"user", "assistant", "system", "attachment"}
_CLAUDE_BOOKKEEPING = {
    *("summary", "progress", "queue-operation", "last-prompt"),
    *("mode", "permission-mode", "custom-title", "ai-title", "agent-name", "tag", "pr-link", "file-history-snapshot"),
    *("api-request", "api-request-blob", "api-request-route", "api-request-shape"),
    *("call-started", "tools-used", "cost-state", "atis-latch"),
}
_CLAUDE_NOT_TYPED = ("isMeta", "isCompactSummary", "isSidechain", "toolUseResult")

_CODEX_BOOKKEEPING = {"response_item", "turn_context", "world_state", "token_usage_record", "compacted"}
_CODEX_TOOL_ITEMS = {"CommandExecution", "McpToolCall", "FileChange", "WebSearch", "DynamicToolCall", "ImageView"}

_GEMINI_TYPES = {"user", "gemini", "info", "warning", "error"}
_GEMINI_EDITS = ("$set", "$patch", "$rewindTo")
_GEMINI_ATTACHED_FILES = "--- Content from referenced files"


def _read_claude(record: Record) -> Reading | None:
    kind = text_at(record, "type")
    if kind not in _CLAUDE_MESSAGES or "id" in record:
        return _NOTHING if kind in _CLAUDE_BOOKKEEPING else None
    content = at(record, "message", "content")
    calls = _parts(content) if kind == "assistant" else ()
    return Reading(
        conversation=text_at(record, "sessionId"),
        folder=text_at(record, "cwd"),
        prompt=_claude_prompt(record),
        prompt_id=text_at(record, "uuid"),
        tool_calls=tuple(text_at(part, "id") for part in calls if part.get("type") == "tool_use"),
    )


def _claude_prompt(record: Record) -> str:
    if any(record.get(mark) for mark in _CLAUDE_NOT_TYPED) or text_at(record, "origin", "kind") not in ("", "human"):
        return ""
    # What a person types while the agent is working is saved as an attachment.
    if at(record, "attachment", "type") == "queued_command" and at(record, "attachment", "commandMode") == "prompt":
        return _joined(at(record, "attachment", "prompt"))
    return _joined(at(record, "message", "content")) if record["type"] == "user" else ""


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
    return Reading(tool_calls=(text_at(item, "id"),)) if text_at(item, "type") in _CODEX_TOOL_ITEMS else _NOTHING


def _read_gemini(record: Record) -> Reading | None:
    if "projectHash" in record:
        return Reading(conversation=text_at(record, "sessionId"), is_subagent=record.get("kind") == "subagent")
    if text_at(record, "type") not in _GEMINI_TYPES or "id" not in record:
        return _NOTHING if any(edit in record for edit in _GEMINI_EDITS) else None
    if record["type"] != "user":
        return Reading(tool_calls=tuple(text_at(call, "id") for call in _parts(record.get("toolCalls"))))
    sent = _joined(record.get("content"))
    shown = _joined(record.get("displayContent")) or sent
    # When a hook continues a turn, its words are sent while the person's last prompt is shown again.
    is_typed = shown in sent or _GEMINI_ATTACHED_FILES in sent
    return Reading(prompt=shown if is_typed else "", prompt_id=text_at(record, "id"))


READERS: dict[str, Callable[[Record], Reading | None]] = {
    "claude": _read_claude,
    "codex": _read_codex,
    "gemini": _read_gemini,
}
"""By host. A reader returns None for a record that it does not know."""


def _parts(content: object) -> Iterator[Record]:
    if isinstance(content, list):
        yield from (part for part in content if isinstance(part, dict))


def _joined(content: object) -> str:
    if isinstance(content, str):
        return content
    return "\n".join(text for part in _parts(content) if (text := text_at(part, "text")))
