"""Reminds the agent of the rules and skills that bear on a prompt."""

import re
import textwrap
import time
from collections.abc import Iterable, Iterator
from functools import cache

from skill_workshop_mcp.proposals.workshop import Workshop
from skill_workshop_mcp.rules.relevance import Reminder, reminders
from skill_workshop_mcp.safety.scanner import scan
from skill_workshop_mcp.store.conversations import ConversationId, Conversations
from skill_workshop_mcp.store.usage import UsageLog
from skill_workshop_mcp.text.display import one_line

MAX_REMINDERS = 3
MAX_CHARACTERS = 1200

_CATCH_UP_SECONDS = 5.0  # For indexing new skills, while the person waits. The next prompt goes on from there.
_MAX_DESCRIPTION = 220  # So that three skills fit.
_OPENING = "<skill-workshop>\nSaved instructions that bear on this request:\n"
_CLOSING = "</skill-workshop>"
_OWN_TAG = re.compile(r"<(?=/?skill-workshop)", re.IGNORECASE)


def recall(workshop: Workshop, conversation_id: ConversationId, prompt: str, room: int = MAX_CHARACTERS) -> str:
    """Return at most `room` characters of context for `prompt`, or nothing. No reminder is given twice."""
    catch_up(workshop)
    conversations, outcomes = Conversations(workshop.store), UsageLog(workshop.store)
    outcomes.observe(workshop.catalog.skills)
    with conversations.edit(conversation_id) as conversation:
        conversation.step += 1

    new = (r for r in reminders(workshop.index, prompt) if not conversation.has_recalled(r.skill.path, r.rule))
    chosen = list(_fitting(_safe(workshop, new), workshop.settings.skills_dir, room - len(_OPENING + _CLOSING)))
    if not chosen:
        return ""
    with conversations.edit(conversation_id) as conversation:
        for reminder, _ in chosen:
            conversation.note_recall(reminder.skill.path, reminder.rule)
        for path in {reminder.skill.path for reminder, _ in chosen}:
            outcomes.add("recall", path)
    return _OPENING + "".join(line for _, line in chosen) + _CLOSING


def catch_up(workshop: Workshop) -> None:
    """Index the skills that have changed, for as long as a turn can wait."""
    deadline = time.monotonic() + _CATCH_UP_SECONDS
    workshop.index.sync(keep_going=lambda: time.monotonic() < deadline)


def _safe(workshop: Workshop, candidates: Iterable[Reminder]) -> Iterator[Reminder]:
    """Leave out skills with a critical finding. They can arrive by `git pull`, unscanned."""

    @cache
    def is_safe(path: str) -> bool:
        skill = workshop.catalog.skills[path]
        text = workshop.catalog.text(skill)
        return bool(text) and not any(finding.critical for finding in (*scan(text), *scan(skill.description)))

    return (reminder for reminder in candidates if is_safe(reminder.skill.path))


def _fitting(candidates: Iterable[Reminder], skills_dir: str, room: int) -> Iterator[tuple[Reminder, str]]:
    count = 0
    for reminder in candidates:
        # Half a rule could mean its opposite, so one that does not fit is only pointed to.
        lines = (_line(form, skills_dir) for form in (reminder, Reminder(reminder.skill, None)))
        if line := next((line for line in lines if len(line) <= room), None):
            yield reminder, line
            room, count = room - len(line), count + 1
        if count == MAX_REMINDERS:
            return


def _line(reminder: Reminder, skills_dir: str) -> str:
    skill = reminder.skill
    if reminder.rule:
        first, newline, steps = reminder.rule.partition("\n")
        text = first + newline + textwrap.indent(textwrap.dedent(steps), "  ")
    else:
        text = f"Read the skill {skill.name} first. {one_line(skill.description, _MAX_DESCRIPTION)}".rstrip()
    return _OWN_TAG.sub("&lt;", f"- [{skills_dir}/{skill.path}/{skill.main}] {text}\n")
