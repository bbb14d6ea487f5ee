"""Takes in a finished turn: counts it, keeps its end for the reviewer, and captures its corrections."""

from collections.abc import Sequence
from dataclasses import dataclass

from skill_workshop_mcp.capture.corrections.finder import find_corrections, has_cue
from skill_workshop_mcp.capture.gate import may_hold_correction
from skill_workshop_mcp.capture.hint import hint
from skill_workshop_mcp.capture.intake import Capture, Captured
from skill_workshop_mcp.clock import now_ms
from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.proposals.workshop import Workshop
from skill_workshop_mcp.store.conversations import MAIN_AGENT, Conversation, ConversationId, Conversations, Message
from skill_workshop_mcp.store.kept_text import KeptText
from skill_workshop_mcp.text.typed import typed_text

LAST_TURN = "last-turn"
LAST_REVIEW = "last-review"
"""The keys of the store's notes on what became of the last turn and the last review, for `doctor`."""


@dataclass(frozen=True, kw_only=True)
class Turn:
    conversation: ConversationId
    messages: Sequence[Message]
    tool_calls: int = 0
    host: str = ""


@dataclass(frozen=True)
class Recorded:
    captured: Captured
    hint: str | None = None
    review_due: bool = False


def record_turn(workshop: Workshop, turn: Turn) -> Recorded:
    """Record one successful turn of a client that has no hook."""
    settings = workshop.settings
    with Conversations(settings.state_file("")).edit(turn.conversation) as conversation:
        messages = without_host_text(conversation.unseen(turn.messages))
        said = [message.content for message in messages if message.role == "user"]
        conversation.has_cue = settings.review_mode == "llm" and any(map(has_cue, said))
        review_due = count_turn(settings, conversation, turn.tool_calls + sum(m.tool_calls for m in messages))
    if settings.uses_model:
        KeptText(settings.state_file("")).add(turn.conversation, messages)

    corrections = [found for text in said for found in find_corrections(text)] if settings.uses_heuristics else []
    given = conversation.given.get(MAIN_AGENT, ())
    captured = Capture(workshop, turn.host).take(corrections, turn.conversation, given)
    note_turn(workshop, len(captured.proposals), captured.skipped)
    wants_hint = settings.uses_model and (captured.proposals or any(map(may_hold_correction, said)))
    return Recorded(captured, hint_after(captured) if wants_hint else None, review_due)


def count_turn(settings: Settings, conversation: Conversation, tool_calls: int) -> bool:
    """Count a successful turn, and return whether a review is due."""
    conversation.turns += 1
    conversation.tool_calls += tool_calls
    has_cue, conversation.has_cue = conversation.has_cue, False
    is_long = (
        conversation.turns >= settings.review_interval or conversation.tool_calls >= settings.review_min_tool_calls
    )
    return settings.uses_model and (is_long or has_cue)


def note_turn(workshop: Workshop, captured: int, skipped: Sequence[str]) -> None:
    workshop.store.set_fact(LAST_TURN, {"at": now_ms(), "captured": captured, "skipped": list(skipped)})


def hint_after(captured: Captured) -> str:
    return hint([(proposal.short_id, proposal.headline) for proposal in captured.proposals])


def without_host_text(messages: Sequence[Message]) -> list[Message]:
    return [m._replace(content=typed_text(m.content)) if m.role == "user" else m for m in messages]
