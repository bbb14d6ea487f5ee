"""The hook's work that needs the settings and the store. It comes after delivery, which its failure cannot undo."""

import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from skill_workshop_mcp.capture import turns
from skill_workshop_mcp.capture.corrections.finder import Correction, find_corrections
from skill_workshop_mcp.capture.intake import Capture, Captured
from skill_workshop_mcp.config import Settings, load_settings
from skill_workshop_mcp.config.loading import paths_only
from skill_workshop_mcp.errors import SettingsError, StoreError, WorkshopError
from skill_workshop_mcp.hook.background import start_review
from skill_workshop_mcp.hook.failures import FailureLog
from skill_workshop_mcp.hook.handler import Handler
from skill_workshop_mcp.hook.notices import Notices
from skill_workshop_mcp.hook.replies import Reply
from skill_workshop_mcp.hosts.events import Moment
from skill_workshop_mcp.hosts.transcripts import Latest, read_latest
from skill_workshop_mcp.proposals.approval import BY_REPLY
from skill_workshop_mcp.proposals.upgrade import finish_upgrade
from skill_workshop_mcp.proposals.workshop import Workshop
from skill_workshop_mcp.safety.secrets import mask
from skill_workshop_mcp.setup.links import refresh_links
from skill_workshop_mcp.store.conversations import MAIN_AGENT, Conversation, Message
from skill_workshop_mcp.store.glance import RULES_TO_MOVE
from skill_workshop_mcp.store.kept_text import KeptText
from skill_workshop_mcp.store.usage import UsageLog
from skill_workshop_mcp.text.display import inert, one_line
from skill_workshop_mcp.text.json_data import at, text_at
from skill_workshop_mcp.text.typed import typed_text

PATIENCE = 1.0  # Seconds to wait for a locked store. The person is waiting too.

_MAX_COMMANDS = 40  # Of one turn, for the reviewer. The fix that worked is among the last.
_MAX_COMMAND = 240


@contextmanager
def open_errands(handler: Handler) -> Iterator["Errands"]:
    snapshot = handler.snapshot
    try:
        settings = load_settings(snapshot.flags, cwd=Path(snapshot.folder))
    except SettingsError:
        settings = paths_only(snapshot.flags, cwd=Path(snapshot.folder))  # The snapshot has told the person.
    with (
        FailureLog(snapshot.flags, cwd=Path(snapshot.folder)),
        Workshop(settings, actor="the hook", patience=PATIENCE) as workshop,
    ):
        yield Errands(handler, workshop)


class Errands:
    def __init__(self, handler: Handler, workshop: Workshop) -> None:
        self._handler = handler
        self._answer = handler.answer
        self._workshop = workshop
        self._settings: Settings = workshop.settings

    def capture(self, corrections: Sequence[Correction], had: Collection[str]) -> Captured:
        """What is queued is in the store's history, so the person hears of that with the news."""
        handler = self._handler
        captured = Capture(self._workshop, handler.event.host).take(corrections, handler.key, had)
        self._answer.notices += map(inert, captured.skipped)
        with handler.editing() as (conversation, delivery):
            delivery.repeats(rule.id for rule in captured.repeated if rule.id in had or rule.id not in delivery.given)
            conversation.captured += len(captured.proposals)
            conversation.skipped += len(captured.skipped)
        if any(proposal.status == "applied" for proposal in captured.proposals):
            refresh_links(self._settings)
        return captured

    def decide(self, reply: Reply) -> None:
        with Workshop(self._settings, actor=BY_REPLY, patience=PATIENCE) as workshop:
            try:
                proposal, notices = workshop.store.get(reply.id), Notices(workshop, self._answer)
                line = notices.approve(proposal) if reply.verb == "approve" else notices.reject(proposal)
                status: str = workshop.store.get(proposal.id).status
            except WorkshopError as exc:
                line, status = f"nothing was done. {inert(str(exc))}", "as it was"
        self._answer.notices.append(line)
        self._answer.say(
            f"That message was the user's reply to skill-workshop, which has dealt with it: the proposal is {status}. "
            "Say so in a few words, and call no tool for it."
        )
        refresh_links(self._settings)

    def tell_news(self) -> int:
        """Return how many open proposals the person was told of."""
        if self._workshop.store.fact(RULES_TO_MOVE):
            finish_upgrade(self._settings, PATIENCE)
        offered = Notices(self._workshop, self._answer).tell_news()
        with self._handler.editing() as (conversation, _):
            conversation.offered += offered
        return len(offered)

    def end_turn(self) -> None:
        handler, event = self._handler, self._handler.event
        if event.moment is Moment.REPLY:
            self._keep([Message("assistant", event.reply)])
            return
        with handler.editing() as (conversation, delivery):
            delivery.notice_changes()
            offered = conversation.offered
            has_ended = self._has_ended(conversation)
            conversation.end_turn()
            if not has_ended:
                return
            offset = conversation.offsets.get("turns", ("", 0))
        tool_calls = self._record_turn(offset) if handler.snapshot.captures else 0
        if tool_calls:
            self.offer_again(offered)
        if self._answer.reaches_person:
            self.tell_news()
        if handler.snapshot.has_skills:
            UsageLog(self._workshop.store).observe(self._workshop.catalog.skills)
        refresh_links(self._settings)

    def _has_ended(self, conversation: Conversation) -> bool:
        """Not if this end was delivered before, or is only that of a round which some hook added."""
        event = self._handler.event
        is_new = not event.identity or conversation.is_new_event(*event.identity)
        return conversation.is_in_turn or (is_new and not event.is_continued)

    def _record_turn(self, offset: tuple[str, int]) -> int:
        """Take in what only the transcript has, and count the turn. Return its number of tool calls."""
        handler, event, settings = self._handler, self._handler.event, self._settings
        latest = _read_transcript(event.transcript, offset[1] if offset[0] == event.transcript else None)
        said = [typed_text(text) for text in (event.prompt, *latest.asides)]
        with handler.editing() as (conversation, _):
            conversation.offsets["turns"] = (event.transcript, latest.offset)
            unheard = [text for text in said if text and conversation.is_new_text(text)]
            had = conversation.given.get(MAIN_AGENT, [])
        self._keep(
            [*(Message("user", text) for text in unheard), *self._commands(latest), Message("assistant", event.reply)]
        )
        if corrections := [found for text in unheard if settings.uses_heuristics for found in find_corrections(text)]:
            self.capture(corrections, had)
        if not event.succeeded:
            return 0

        tool_calls = event.tool_calls + latest.tool_calls
        with handler.editing() as (conversation, _):
            is_due = turns.count_turn(settings, conversation, tool_calls)
            conversation.review_is_due = is_due and not settings.review_command
            conversation.turns_to_next_pointer -= 1
            captured, skipped = conversation.captured, conversation.skipped
            conversation.captured = conversation.skipped = 0
        if is_due and settings.review_command:
            start_review(settings, handler.key, handler.snapshot.flags)
        with suppress(StoreError):
            turns.note_turn(self._workshop, captured, ["its correction was not new, or not queued"] * bool(skipped))
        return tool_calls

    def _commands(self, latest: Latest) -> Iterator[Message]:
        """opencode keeps no transcript that can be read, so its plugin passes them on."""
        passed = self._handler.event.payload.get("commands")
        commands = [(text_at(c, "command"), at(c, "failed")) for c in passed] if isinstance(passed, list) else []
        for command, has_failed in [*commands, *latest.commands][-_MAX_COMMANDS:]:
            yield Message("command failed" if has_failed else "command", one_line(mask(command), _MAX_COMMAND))

    def _keep(self, messages: Sequence[Message]) -> None:
        if self._handler.snapshot.captures and self._settings.uses_model:
            KeptText(self._handler.snapshot.stem).add(self._handler.key, messages)

    def offer_again(self, proposal_ids: Sequence[str]) -> None:
        """For when the first notice is no longer on the screen."""
        for proposal in map(self._workshop.store.get, proposal_ids):
            if proposal.status == "pending":
                Notices(self._workshop, self._answer).offer(proposal)


def _read_transcript(path: str, offset: int | None) -> Latest:
    # Some hosts keep no transcript, or write it late. Opening a pipe would wait for ever.
    if os.path.isfile(path):
        with suppress(OSError):
            return read_latest(Path(path), offset)
    return Latest()
