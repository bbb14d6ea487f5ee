"""Learns from a transcript what a host took from the agent's context without an event. A light module."""

import os
import re
from collections.abc import Iterator

from skill_workshop_mcp.hosts.events import Event
from skill_workshop_mcp.store.conversations import Conversation

_GEMINI_LOSS = rb'^\{"\$rewindTo"|^\{"\$patch".*"removeIds"|"type": ?"info", ?"content": ?"Context compressed from'
_CLAUDE_ANSWER = rb'"type": ?"assistant"'


def has_lost_context(conversation: Conversation, event: Event) -> bool:
    """Whether Gemini CLI has compacted, or gone back to before a prompt, as it does when one is cancelled."""
    if event.host != "gemini":
        return False
    path, size = event.transcript, _size(event.transcript)
    known, offset = conversation.offsets.get("losses", ("", 0))
    conversation.offsets["losses"] = (path, size)
    return known == path and any(re.search(_GEMINI_LOSS, line) for line in _lines_after(path, offset))


def note_prompt(conversation: Conversation, event: Event, rules: str) -> None:
    conversation.sent_with_prompt = (_size(event.transcript), rules)


def withdrawn_rules(conversation: Conversation, event: Event) -> str | None:
    """Return the rules that went with the last prompt if it was withdrawn, and otherwise None.

    Claude Code withdraws a prompt that is interrupted before any answer, with its context and its notices.
    """
    if conversation.sent_with_prompt is None or event.turn == conversation.turn:
        return None
    offset, rules = conversation.sent_with_prompt
    is_answered = any(re.search(_CLAUDE_ANSWER, line) for line in _lines_after(event.transcript, offset))
    return rules if _size(event.transcript) > offset and not is_answered else None


def _size(path: str) -> int:
    return os.path.getsize(path) if os.path.isfile(path) else 0


def _lines_after(path: str, offset: int) -> Iterator[bytes]:
    if _size(path) > offset:
        with open(path, "rb") as transcript:
            transcript.seek(offset)
            yield from transcript
