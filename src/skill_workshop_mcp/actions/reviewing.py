"""The actions that take in turns, and the reviewer that they set off."""

import logging
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace

from skill_workshop_mcp.actions import drafts
from skill_workshop_mcp.actions.arguments import Arguments, missing
from skill_workshop_mcp.actions.flow import AskModel, Call, Flow, RunCommand
from skill_workshop_mcp.actions.submitting import note_overflow, submit
from skill_workshop_mcp.capture import turns
from skill_workshop_mcp.capture.intake import Captured
from skill_workshop_mcp.clock import now_ms
from skill_workshop_mcp.errors import StoreError, WorkshopError
from skill_workshop_mcp.proposals.decisions import was_turned_down
from skill_workshop_mcp.review.answers import AnswerError, read_verdict
from skill_workshop_mcp.review.brief import review_brief
from skill_workshop_mcp.review.recursion import is_inside_review
from skill_workshop_mcp.safety.secrets import mask
from skill_workshop_mcp.store.conversations import ConversationId, Conversations, Message
from skill_workshop_mcp.store.kept_text import KeptText, as_text
from skill_workshop_mcp.text.json_data import Json, present

logger = logging.getLogger(__name__)

_REVIEW_TOKENS = 4000
_OWN_CONVERSATION = "No text was recorded. Judge the conversation that you are in."
_HOW_TO_ANSWER = "Answer the brief yourself, and send your JSON as verdict in a call with action review."


def record_turn(call: Call) -> Flow[Json]:
    arguments, settings = call.arguments, call.workshop.settings
    if arguments.messages is None:
        raise missing("messages")
    is_on = settings.auto_capture and not is_inside_review()
    recorded = turns.Recorded(Captured())
    if is_on and arguments.success:
        messages, tool_calls = arguments.plain_messages(), arguments.tool_calls or 0
        turn = turns.Turn(
            conversation=arguments.conversation, messages=messages, tool_calls=tool_calls, host=call.caller.host
        )
        recorded = turns.record_turn(call.workshop, turn)

    if recorded.review_due:
        review = yield from _reported(call, _review(call, arguments.conversation, ()))
    else:
        review = {"status": "not_due" if is_on and settings.uses_model else "off"}
    captured = recorded.captured
    notes = {
        "skipped": captured.skipped or None,
        "overflowed": note_overflow(call, captured.overflowed),
        "hint": recorded.hint,
    }
    return {"captured": [proposal.to_json() for proposal in captured.proposals], "review": review, **present(notes)}


def review(call: Call) -> Flow[Json]:
    arguments = call.arguments
    if not call.workshop.settings.uses_model or is_inside_review():
        return {"review": {"status": "off"}}
    if arguments.verdict is not None:
        flow = _take_verdict(call, arguments.conversation, arguments.verdict)
    elif arguments.messages:
        flow = _review(call, arguments.conversation, arguments.plain_messages())
    else:
        latest = Conversations(call.workshop.settings.state_file("")).latest(arguments.session_id, arguments.agent_id)
        flow = _review(call, latest or arguments.conversation, ())
    return {"review": (yield from _reported(call, flow))}


def _reported(call: Call, flow: Flow[Json]) -> Flow[Json]:
    """A review that fails is logged and skipped. It never fails the turn."""
    try:
        review = yield from flow
    except WorkshopError as exc:
        review = {"status": "skipped", "reason": mask(str(exc))}
        logger.warning("reviewer skipped: %s", review["reason"])
    if review["status"] == "none":
        logger.info("reviewer found no update")
    note = {"at": now_ms(), "status": review["status"], "reason": review.get("reason")}
    call.workshop.store.set_fact(turns.LAST_REVIEW, note)
    return review


def _review(call: Call, conversation_id: ConversationId, messages: Sequence[Message]) -> Flow[Json]:
    workshop = call.workshop
    uses_command = bool(workshop.settings.review_command) and not call.caller.can_ask_model
    with ExitStack() as stack:
        if uses_command:
            # The lock also stops a review within a review, under hosts that pass a server no variables.
            try:
                stack.enter_context(workshop.store.exclusive("review", wait=False))
            except StoreError:
                raise AnswerError("reviewCommand is already running, so this review stays due") from None
        stem = workshop.settings.state_file("")
        with Conversations(stem).edit(conversation_id) as conversation:
            conversation.turns = conversation.tool_calls = 0
        kept = KeptText(stem).read(conversation_id)
        text = as_text(turns.without_host_text(messages)) if messages else kept

        if not (uses_command or call.caller.can_ask_model):
            brief = review_brief(workshop, text or _OWN_CONVERSATION)
            KeptText(stem).drop(conversation_id, kept)
            return {"status": "handed_over", "brief": brief, "message": _HOW_TO_ANSWER}
        if not text:
            raise AnswerError("no text of this conversation was recorded; pass messages")
        brief = review_brief(workshop, text)
        answer = yield RunCommand(brief) if uses_command else AskModel("reviewer", brief, _REVIEW_TOKENS)
    # A review that fails leaves the text for another try.
    result = yield from _take_verdict(call, conversation_id, answer)
    KeptText(stem).drop(conversation_id, kept)
    return result


def _take_verdict(call: Call, conversation: ConversationId, answer: str) -> Flow[Json]:
    if (verdict := read_verdict(answer)) is None:
        return {"status": "none"}
    arguments = Arguments.read({**verdict, "sessionId": conversation.session, "agentId": conversation.agent})
    draft = drafts.suggestion(arguments, call.warnings)
    draft = replace(draft, source="reviewer", reason=draft.reason or "Found by the reviewer.")
    if was_turned_down(draft.change, call.workshop.store):
        raise AnswerError("it proposed what a person has already rejected or undone")
    # Whoever started the review has not seen its proposal, so they cannot be its approval.
    unattended = replace(call, caller=replace(call.caller, is_person=False))
    result = yield from submit(unattended, draft, apply=None)
    return {"status": "none"} if result["status"] == "unchanged" else result | {"status": "proposed"}
