"""The tool's flat arguments, checked."""

import json
from collections.abc import Mapping
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator
from pydantic.alias_generators import to_camel

from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.rules.rule import LISTS, Scope
from skill_workshop_mcp.safety.masking import without_secrets
from skill_workshop_mcp.store.conversations import ConversationId, Message
from skill_workshop_mcp.store.proposal import Status
from skill_workshop_mcp.store.usage import Feedback

MAX_TEXT_BYTES = 1024 * 1024
MAX_MESSAGES_BYTES = 8 * MAX_TEXT_BYTES

_TOOL_CALL_BLOCKS = ("toolCall", "tool_call", "tool_use", "function_call")
_HINTS = {
    "id": "Take a proposal's from list_pending, or a rule's from rules.",
    "rule": "Give one instruction that makes sense alone.",
    "skillName": "Name an existing skill, or a new one such as release-workflow.",
    "body": "Give the text to save, or oldText and newText to replace some.",
    "newText": 'Give the text that replaces oldText, or "" to delete it.',
    "relativePath": "Give a path such as references/notes.md.",
    "query": "Describe the task in a few words.",
    "messages": "Give the turn as a list of {role, content}.",
    "outcome": "Give helped, wrong or outdated.",
    "name": "Give the name of a skill.",
}


class _Message(BaseModel):
    """Content is text, or the list of blocks that model APIs use."""

    model_config = ConfigDict(strict=True)

    role: str
    content: str | list[str | dict[str, Any]] | None = None
    tool_calls: list[Any] | None = None

    def plain(self) -> Message:
        blocks = [self.content] if isinstance(self.content, str) else self.content or []
        texts = (block if isinstance(block, str) else block.get("text") for block in blocks)
        calls = sum(isinstance(block, dict) and block.get("type") in _TOOL_CALL_BLOCKS for block in blocks)
        text = "\n".join(text for text in texts if isinstance(text, str))
        return Message(self.role.strip().lower(), text, calls + len(self.tool_calls or ()))


class Arguments(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, strict=True, frozen=True)

    action: str = "status"
    id: str | None = None
    status: Status = "pending"
    cursor: str | None = None
    skill_name: str | None = None
    body: str | None = None
    section: str | None = None
    old_text: str | None = None
    new_text: str | None = None
    title: str | None = None
    reason: str | None = None
    description: str | None = None
    apply: bool | None = None
    relative_path: str | None = None
    query: str | None = None
    limit: int = Field(default=5, ge=1)
    messages: list[_Message] | None = None
    tool_calls: int | None = Field(default=None, ge=0)
    success: bool = True
    session_id: str | None = None
    agent_id: str | None = None
    verdict: str | None = None
    outcome: Feedback | None = None
    rule: str | None = None
    paths: list[str] = []
    commands: list[str] = []
    forbid: list[str] = []
    protect: list[str] = []
    first: list[str] = []
    replaces: str | None = None
    scope: Scope | None = None
    evidence: str | None = None

    @classmethod
    def read(cls, raw: Mapping[str, object]) -> Self:
        """Check a call's arguments. `null` and `""` count as absent, except for `newText`."""
        given = {key: value for key, value in raw.items() if value is not None and (value != "" or key == "newText")}
        for key, value in given.items():
            _check_size(key, value)
        try:
            return cls.model_validate(given)
        except ValidationError as exc:
            error = exc.errors()[0]
            name = ".".join(map(str, error["loc"][:3]))
            cause = error["msg"].replace("Input should", "it should").removesuffix(" or instance of _Message")
            raise WorkshopError(f"invalid argument {name}: {cause}. Correct it and call again.") from None

    @field_validator("verdict", mode="before")
    @classmethod
    def _as_json_text(cls, value: object) -> object:
        # Asked for JSON text, models often send the object itself.
        return json.dumps(value) if isinstance(value, dict) else value

    @field_validator(*LISTS, mode="before")
    @classmethod
    def _as_list(cls, value: object) -> object:
        return [value] if isinstance(value, str) else value

    @field_validator("session_id", "agent_id")
    @classmethod
    def _as_stored(cls, text: str | None) -> str | None:
        return text and without_secrets(text)

    @classmethod
    def unknown(cls, raw: Mapping[str, object]) -> list[str]:
        known = {field.alias for field in cls.model_fields.values()}
        return [key for key in raw if key not in known]

    @property
    def lists(self) -> dict[str, list[str]]:
        return {name: getattr(self, name) for name in LISTS}

    @property
    def conversation(self) -> ConversationId:
        return ConversationId(self.session_id or "", self.agent_id or "")

    def plain_messages(self) -> list[Message]:
        """Return the messages as text. Their own tool calls count only if `toolCalls` does not give the number."""
        messages = [message.plain() for message in self.messages or ()]
        return messages if self.tool_calls is None else [message._replace(tool_calls=0) for message in messages]


def required(name: str, text: str | None) -> str:
    if text is None or not text.strip():
        raise missing(name)
    return text


def missing(name: str) -> WorkshopError:
    return WorkshopError(f"{name} required. {_HINTS[name]}")


def _check_size(key: str, value: object) -> None:
    if key == "messages":
        text, limit = json.dumps(value, ensure_ascii=False), MAX_MESSAGES_BYTES
    elif key in LISTS:
        text, limit = json.dumps(value, ensure_ascii=False), MAX_TEXT_BYTES
    elif isinstance(value, str):
        text, limit = value, MAX_TEXT_BYTES
    else:
        return
    try:
        size = len(text.encode())
    except UnicodeEncodeError:
        raise WorkshopError(f"invalid argument {key[:80]}: it is not valid Unicode text. Send it as UTF-8.") from None
    if size > limit:
        raise WorkshopError(f"{key[:80]} is too large: {size:,} bytes, and the limit is {limit >> 20} MB. Send less.")
