"""The hook: recalls skills on a prompt, and records the turn when it ends."""

import json
import logging
import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from skill_workshop_mcp.capture.recall import MAX_CHARACTERS, recall
from skill_workshop_mcp.config import Settings, load_settings
from skill_workshop_mcp.config.options import OPTIONS, as_keys
from skill_workshop_mcp.hook.failures import FailureLog
from skill_workshop_mcp.hook.notes import Notes, fit, kept_prompt, open_notes
from skill_workshop_mcp.hosts.events import Event, Moment, read_event
from skill_workshop_mcp.hosts.launch import Launch
from skill_workshop_mcp.hosts.transcripts import count_tool_calls
from skill_workshop_mcp.proposals.workshop import Workshop
from skill_workshop_mcp.review.recursion import is_inside_review
from skill_workshop_mcp.setup.links import refresh_links
from skill_workshop_mcp.store.conversations import ConversationId
from skill_workshop_mcp.store.proposal import Proposal
from skill_workshop_mcp.text.display import one_line

logger = logging.getLogger(__name__)

PATIENCE = 2.0  # Seconds to wait for a locked store. The person is waiting too.
_MAX_QUOTE = 72
_VERBS = {"pending": "queued", "applied": "applied", "quarantined": "quarantined"}


def run_hook(stdin: bytes, flags: Mapping[str, object]) -> str:
    """Handle one event and return what to print. A failure is logged, and never disturbs the turn."""
    if is_inside_review():
        return ""
    with FailureLog(flags) as log:
        if (event := read_event(stdin)) is None:
            return ""
        log.cwd = Path(event.folder) if os.path.isdir(event.folder) else None
        settings = load_settings(flags, cwd=log.cwd)
        if not (settings.enabled and settings.has_workspace):
            return ""
        with Workshop(settings, actor="the hook", patience=PATIENCE) as workshop:
            answer = _handle(workshop, event, flags)
        refresh_links(settings)
        return answer
    return ""


def _handle(workshop: Workshop, event: Event, flags: Mapping[str, object]) -> str:
    conversation = ConversationId(event.session, event.host)
    if event.moment is Moment.PROMPT:
        return event.answer(context=_on_prompt(workshop, conversation, event))
    if not workshop.settings.auto_capture:
        return ""
    if event.moment is Moment.END:
        return event.answer(notice=_on_end(workshop, conversation, event, flags))
    with open_notes(workshop.store, conversation) as notes:
        notes.reply = fit(event.reply)
    return ""


def _on_prompt(workshop: Workshop, conversation: ConversationId, event: Event) -> str:
    settings, prompt = workshop.settings, kept_prompt(event)
    with open_notes(workshop.store, conversation) as notes:
        if not notes.begin_turn(event, prompt if settings.auto_capture else ""):
            return ""
        pointer = _pointer(conversation) if notes.take_pointer(settings.review_interval) else ""
    room = MAX_CHARACTERS - len(pointer) - 1
    reminders = recall(workshop, conversation, prompt, room) if settings.recall and prompt else ""
    return "\n".join(filter(None, (reminders, pointer)))


def _on_end(workshop: Workshop, conversation: ConversationId, event: Event, flags: Mapping[str, object]) -> str:
    from skill_workshop_mcp.capture.turns import Turn, record_turn  # Here, so that a prompt does not wait for it.

    settings = workshop.settings
    with open_notes(workshop.store, conversation) as notes:
        if (messages := notes.end_turn(event)) is None:
            return ""
        tool_calls = event.tool_calls + _new_tool_calls(notes, event.transcript)
    recorded = record_turn(workshop, Turn(conversation=conversation, messages=messages, tool_calls=tool_calls))
    starts_review = recorded.review_due and bool(settings.review_command)
    with open_notes(workshop.store, conversation) as notes:
        notes.review_is_due = recorded.review_due and not starts_review
        reviewed = _take_reviewed(workshop, conversation, notes)
        if starts_review:
            notes.revision_at_review, _ = workshop.store.changed_since(None)
    if starts_review:
        _start_review(settings, conversation, flags)
    return _notice([*reviewed, *recorded.captured])


def _take_reviewed(workshop: Workshop, conversation: ConversationId, notes: Notes) -> list[Proposal]:
    """Return what the last background review proposed, once. It ended with nobody to tell."""
    if notes.revision_at_review is None:
        return []
    _, ids = workshop.store.changed_since(notes.revision_at_review)
    changed = map(workshop.store.get, sorted(ids))
    found = [p for p in changed if (p.source, p.session_id) == ("reviewer", conversation.session)]
    if found:
        notes.revision_at_review = None
    # One that the person has decided on since is no news to them.
    return [p for p in found if p.is_open or workshop.settings.approval_policy == "auto"]


def _new_tool_calls(notes: Notes, transcript: str) -> int:
    if transcript != notes.transcript:
        notes.transcript, notes.offset = transcript, None
    count = 0
    # Some hosts keep no transcript, or write it late. Opening a pipe would wait for ever.
    if os.path.isfile(transcript):
        with suppress(OSError):
            count, notes.offset = count_tool_calls(Path(transcript), notes.offset)
    return count


def _pointer(conversation: ConversationId) -> str:
    arguments = json.dumps({"action": "review", "sessionId": conversation.session, "agentId": conversation.agent})
    return f"<skill-workshop>A review is due. After this task, call skill_workshop with {arguments}.</skill-workshop>"


def _notice(captured: Sequence[Proposal]) -> str:
    if not (news := [proposal for proposal in captured if proposal.status in _VERBS]):
        return ""
    deeds = ", ".join(f"{_VERBS[p.status]} {p.skill_name}: “{one_line(p.title, _MAX_QUOTE)}”" for p in news)
    if any(proposal.is_open for proposal in news):
        return f"skill-workshop: {deeds} Decide with `skill-workshop inbox`."
    commands = " or ".join(f"`skill-workshop undo {proposal.short_id}`" for proposal in news)
    return f"skill-workshop: {deeds} Take it back with {commands}."


def _start_review(settings: Settings, conversation: ConversationId, flags: Mapping[str, object]) -> None:
    """Start a review that outlives this process and holds none of the host's pipes."""
    launch = Launch(settings.workspace, settings.config_file if flags.get("config") else None)
    command = [*launch.command("review"), "--state-dir", str(settings.state_dir)]
    command += ["--session-id", conversation.session, "--agent-id", conversation.agent]
    values = as_keys(settings)
    variables = {option.variable: _as_text(values[option.key]) for option in OPTIONS}
    if sys.platform == "win32":
        creation_flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    else:
        creation_flags = 0
    try:
        subprocess.Popen(
            command,
            env=os.environ | variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            creationflags=creation_flags,
        )
    except OSError as exc:
        logger.warning("reviewer skipped: cannot start %s: %s", command[0], exc.strerror)


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value)
