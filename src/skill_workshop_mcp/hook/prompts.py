"""What the hook does with a person's words. A light module."""

import json
import time

from skill_workshop_mcp.capture import gate
from skill_workshop_mcp.capture.hint import hint
from skill_workshop_mcp.hook import losses
from skill_workshop_mcp.hook.handler import Handler
from skill_workshop_mcp.hook.replies import Reply, near_reply, read_reply
from skill_workshop_mcp.hosts.events import COPILOT_PROMPT, Event
from skill_workshop_mcp.store.conversations import MAIN_AGENT, NO_START, Conversation, Message
from skill_workshop_mcp.store.kept_text import KeptText
from skill_workshop_mcp.store.tally import Tally
from skill_workshop_mcp.text.digests import checksum
from skill_workshop_mcp.text.typed import typed_text

_TASK_SECONDS = 10.0  # A subagent's task comes as soon as the hooks for its start have answered.


def on_prompt(handler: Handler) -> None:
    event = handler.event
    if event.subagent:
        # A subagent's task is the agent's words. It may call up rules, and is neither a reply nor a correction.
        with handler.editing() as (conversation, delivery):
            _take_task(conversation)
            delivery.standing_set()
            delivery.for_prompt(event.prompt)
        return

    reply = read_reply(event.prompt, handler.snapshot.rules)
    typed = "" if reply else typed_text(event.prompt)
    with handler.editing() as (conversation, _):
        if event.identity and not conversation.is_new_event(*event.identity):
            return
        answered, context = conversation.last_answer
        if event.name == COPILOT_PROMPT and answered == checksum(event.prompt):
            handler.answer.context, conversation.last_answer = context, ("", "")
            return
        if _take_task(conversation):
            return
        unseen = _make_up_for_losses(handler, conversation)
        _begin_turn(conversation, event)
        conversation.offered += unseen
        conversation.is_new_text(typed)
        is_opening, conversation.is_greeted = not conversation.is_greeted, True
        had = list(conversation.given.get(MAIN_AGENT, ()))
        review_is_due = conversation.review_is_due and conversation.turns_to_next_pointer <= 0
        if review_is_due:
            conversation.review_is_due, conversation.turns_to_next_pointer = False, handler.snapshot.review_interval

    _deliver(handler, typed)
    if reply:
        _act_on(handler, reply)
    elif meant := near_reply(typed, handler.snapshot.rules):
        line = f"nothing was done: a reply is exactly `{meant.verb} {meant.id}`, with nothing around it."
        handler.answer.notices.append(line)
        handler.answer.say(f"The user may have meant that for skill-workshop, where {line}")
    if typed:
        _listen(handler, typed, had)
        if handler.snapshot.recall and handler.snapshot.has_skills:
            from skill_workshop_mcp.hook.pointing import point_to_skills

            point_to_skills(handler, typed)
    if review_is_due:
        arguments = json.dumps({"action": "review", "sessionId": handler.key.session, "agentId": handler.key.agent})
        handler.answer.say(f"A review is due. After this task, call skill_workshop with {arguments}.")
    handler.bring_news(is_opening=is_opening)
    if unseen:
        with handler.errands() as errands:
            errands.offer_again(unseen)
    _keep_answer(handler)


def on_refusal(handler: Handler) -> None:
    """Claude Code fires no prompt event for the comment on a refused call."""
    if not (comments := handler.event.comments):
        return
    with handler.editing() as (conversation, _):
        new = [comment for comment in comments if conversation.is_new_text(comment)]
        had = list(conversation.given.get(MAIN_AGENT, ()))
    for comment in new:
        _listen(handler, comment, had, is_refusal=True)
    handler.bring_news(is_opening=False)


def _take_task(conversation: Conversation) -> bool:
    """Return whether a subagent that has just started was still to be sent its task."""
    due = [started for started in conversation.tasks_due if time.time() - started < _TASK_SECONDS]
    conversation.tasks_due = due[1:]
    return bool(due)


def _make_up_for_losses(handler: Handler, conversation: Conversation) -> list[str]:
    """See that the agent gets again what the host took back. Return the proposals whose notices it took too."""
    if losses.has_lost_context(conversation, handler.event):
        conversation.compact(MAIN_AGENT)
    if (rules := losses.withdrawn_rules(conversation, handler.event)) is None:
        return []
    if rules:
        handler.answer.give(rules.removesuffix("\n"))
    return conversation.offered


def _keep_answer(handler: Handler) -> None:
    """Copilot discards it, and Claude Code may withdraw it."""
    event, answer = handler.event, handler.answer
    if event.may_be_copilot and event.name != COPILOT_PROMPT:
        with handler.editing() as (conversation, _):
            conversation.last_answer = (checksum(event.prompt), answer.context)
    elif event.host == "claude" and (answer.lasting or answer.notices):
        with handler.editing() as (conversation, _):
            losses.note_prompt(conversation, event, answer.lasting)


def _begin_turn(conversation: Conversation, event: Event) -> None:
    """A message that is sent while the agent works belongs to the turn under way."""
    if not (event.turn and event.turn == conversation.turn and conversation.is_in_turn):
        if conversation.is_in_turn:  # It was interrupted, so the next end must read its part of the transcript too.
            conversation.offsets.setdefault("turns", (event.transcript, 0))
        conversation.end_turn()
    conversation.turn, conversation.is_in_turn = event.turn, True
    conversation.is_delegating, conversation.last_start = False, NO_START


def _deliver(handler: Handler, typed: str) -> None:
    with handler.editing() as (conversation, delivery):
        delivery.notice_changes()
        if MAIN_AGENT not in conversation.briefed:
            delivery.standing_set()
        delivery.announce_changes()
        delivery.standing_set()
        delivery.for_prompt(typed)


def _act_on(handler: Handler, reply: Reply) -> None:
    answer = handler.answer
    if reply.verb != "allow":
        with handler.errands() as errands:
            errands.decide(reply)
        handler.reload()
        _deliver(handler, "")
        return
    with handler.editing() as (conversation, _):
        conversation.allowed.append(reply.id)
    if handler.is_remembered:
        Tally(handler.snapshot.stem).add("allowed", [reply.id])
        answer.notices.append(f"the guard {reply.id} is lifted for this turn.")
        answer.say(f"The user has lifted the guard [{reply.id}] for this turn. Make the call that it stopped again.")
    else:
        answer.notices.append(
            f"{reply.id} is not lifted: {handler.snapshot.stem} cannot be written. Check that folder."
        )


def _listen(handler: Handler, typed: str, had: list[str], *, is_refusal: bool = False) -> None:
    """Queue what is plainly a rule, and ask the agent's model about what may be one."""
    snapshot = handler.snapshot
    if not snapshot.captures:
        return
    if snapshot.uses_model:
        KeptText(snapshot.stem).add(handler.key, [Message("user", typed)])
    queued: list[tuple[str, str]] = []
    is_known = False
    if gate.may_state_rule(typed):
        from skill_workshop_mcp.capture.corrections.finder import find_corrections, has_cue

        if snapshot.uses_heuristics and (corrections := find_corrections(typed)):
            with handler.errands() as errands:
                captured = errands.capture(corrections, had)
                queued = [(proposal.short_id, proposal.headline) for proposal in captured.proposals]
                is_known = len(captured.repeated) == len(corrections)
        elif not snapshot.uses_heuristics and has_cue(typed):
            with handler.editing() as (conversation, _):
                conversation.has_cue = True
    if snapshot.uses_model and not is_known and (queued or is_refusal or gate.may_hold_correction(typed)):
        handler.answer.say(hint(queued))
