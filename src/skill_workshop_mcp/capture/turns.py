"""Takes in a finished turn: counts it, keeps its end for the reviewer, and captures its corrections."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field

from skill_workshop_mcp.capture.corrections.finder import Correction, find_corrections, has_cue
from skill_workshop_mcp.capture.intake import Capture
from skill_workshop_mcp.clock import now_ms
from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.proposals.approval import Approval
from skill_workshop_mcp.proposals.workshop import Workshop
from skill_workshop_mcp.safety.secrets import mask
from skill_workshop_mcp.store.conversations import Conversation, ConversationId, Conversations, Message
from skill_workshop_mcp.store.proposal import Proposal
from skill_workshop_mcp.store.usage import Kind, UsageLog
from skill_workshop_mcp.text.typed import typed_text

logger = logging.getLogger(__name__)

LAST_TURN = "last-turn"
LAST_REVIEW = "last-review"
"""The keys of the store's notes on what became of the last turn and the last review, for `doctor`."""
KEPT_CHARACTERS = 12_000

_MASK_MARGIN = 12_000  # Masked too, then dropped: a private key that is cut in two would not be recognised.
_REASON = "A correction from the user."
_MAX_RULES = 5  # From one message. More would bury the queue under a pasted list.


@dataclass(frozen=True, kw_only=True)
class Turn:
    conversation: ConversationId
    messages: Sequence[Message]
    tool_calls: int = 0


@dataclass
class Recorded:
    captured: list[Proposal] = field(default_factory=list)
    overflowed: list[Proposal] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    """Why each of the other corrections was not queued."""
    review_due: bool = False

    def skip(self, reason: str, level: int = logging.INFO) -> None:
        self.skipped.append(reason)
        logger.log(level, "heuristic capture skipped: %s", reason)


def record_turn(workshop: Workshop, turn: Turn) -> Recorded:
    """Record one successful turn."""
    settings = workshop.settings
    with Conversations(workshop.store).edit(turn.conversation) as conversation:
        messages = conversation.unseen(turn.messages)
        earlier = Conversation(step=conversation.step, recalled=conversation.recalled)
        conversation.step += 1
        conversation.turns += 1
        conversation.tool_calls += turn.tool_calls + sum(message.tool_calls for message in messages)
        conversation.text = kept_text(messages, conversation.text) if settings.uses_model else ""

    said = [message.content for message in reversed(messages) if message.role == "user"]
    corrections = next(filter(None, map(find_corrections, said)), []) if settings.uses_heuristics else []
    recorded = _capture(workshop, corrections, turn, earlier) if corrections else Recorded()
    recorded.review_due = _is_review_due(settings, conversation, said)
    workshop.store.set_fact(
        LAST_TURN, {"at": now_ms(), "captured": len(recorded.captured), "skipped": recorded.skipped}
    )
    return recorded


def kept_text(messages: Sequence[Message], earlier: str = "") -> str:
    """Return the end of a conversation as the reviewer sees it, masked and without the host's own text."""
    text = ""
    for role, content, _ in reversed(messages):
        if words := (typed_text(content) if role == "user" else content).strip():
            text = f"{mask(f'{role}: {words[-KEPT_CHARACTERS - _MASK_MARGIN :]}')}\n\n{text}"
        if len(text) >= KEPT_CHARACTERS:
            break
    return (earlier + text)[-KEPT_CHARACTERS:]


def _is_review_due(settings: Settings, conversation: Conversation, said: list[str]) -> bool:
    return settings.uses_model and (
        conversation.turns >= settings.review_interval
        or conversation.tool_calls >= settings.review_min_tool_calls
        or (settings.review_mode == "llm" and any(map(has_cue, said)))
    )


def _capture(workshop: Workshop, corrections: list[Correction], turn: Turn, earlier: Conversation) -> Recorded:
    capture, recorded = Capture(workshop), Recorded()
    is_auto = workshop.settings.approval_policy == "auto"
    for correction in corrections[:_MAX_RULES]:
        try:
            if statement := capture.statement_of(correction.rule):
                kind: Kind = "repeat-after-recall" if earlier.recalled_earlier(*statement) else "repeat"
                UsageLog(workshop.store).add(kind, statement.skill_path, statement.text)
                recorded.skip(f"{statement.skill_path} already has this rule")
            elif twin := capture.earlier_proposal(correction.rule):
                recorded.skip(f"this rule is already {twin.status}, as proposal {twin.short_id}")
            elif (outcome := capture.propose(correction, turn.conversation, _REASON, to_apply=is_auto)).is_new:
                recorded.captured.append(outcome.proposal)
                recorded.overflowed += outcome.overflowed
                if is_auto and outcome.status == "pending":
                    recorded.captured[-1] = workshop.apply(outcome.proposal.id, Approval()).proposal
                if is_auto:
                    recorded.overflowed += workshop.make_room(recorded.captured[-1])
        except WorkshopError as exc:
            recorded.skip(str(exc), logging.WARNING)
    if len(corrections) > _MAX_RULES:
        recorded.skip(f"only the first {_MAX_RULES} of the message's {len(corrections)} rules were taken")
    return recorded
