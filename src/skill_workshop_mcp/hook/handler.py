"""What the hook does at each moment. A light module: whatever needs the store or the settings is in `errands`."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import TYPE_CHECKING

from skill_workshop_mcp.hook import holding, losses
from skill_workshop_mcp.hook.delivery import Delivery
from skill_workshop_mcp.hook.snapshot import Snapshots
from skill_workshop_mcp.hosts.answers import Answer
from skill_workshop_mcp.hosts.events import Event, Moment
from skill_workshop_mcp.rules.guards.judge import Guards
from skill_workshop_mcp.store.conversations import MAIN_AGENT, Conversation, ConversationId, Conversations
from skill_workshop_mcp.store.tally import Tally

if TYPE_CHECKING:
    from skill_workshop_mcp.hook.errands import Errands

_DELEGATE = "delegate"  # Stands for a subagent whose host gives it no id.
_SAME_EVENT_SECONDS = 3.0


class Handler:
    def __init__(self, event: Event, snapshots: Snapshots, answer: Answer) -> None:
        self.event = event
        self.answer = answer
        self.key = ConversationId(event.session, event.host)
        self._snapshots = snapshots
        self.snapshot = snapshots.for_event(event)
        self._conversations = Conversations(self.snapshot.stem)

    def handle(self) -> None:
        if not self.snapshot.stem:
            return
        if self.answer.reaches_person:
            self.answer.notices += filter(self._snapshots.is_news, self.snapshot.problems)
        match self.event.moment:
            case Moment.START:
                self._start()
            case Moment.PROMPT | Moment.REFUSAL:
                from skill_workshop_mcp.hook.prompts import on_prompt, on_refusal

                (on_prompt if self.event.moment is Moment.PROMPT else on_refusal)(self)
            case Moment.BEFORE_TOOL:
                self._before_tool()
            case Moment.AFTER_TOOL:
                self._after_tool()
            case Moment.COMPACTION:
                with self.editing() as (conversation, _):
                    conversation.compact(self.event.subagent)
            case Moment.REPLY | Moment.END if not self.event.subagent:
                with self.errands() as errands:
                    errands.end_turn()

    @contextmanager
    def editing(self) -> Iterator[tuple[Conversation, Delivery]]:
        """Hold the conversation for a moment, with a delivery to the agent whose event this is."""
        with self._conversations.edit(self.key) as conversation:
            agent = self.event.subagent or (_DELEGATE if conversation.is_delegating else MAIN_AGENT)
            yield conversation, Delivery(self.snapshot, conversation, agent, self.answer)

    @property
    def is_remembered(self) -> bool:
        return self._conversations.is_kept

    def errands(self) -> AbstractContextManager["Errands"]:
        from skill_workshop_mcp.hook.errands import open_errands

        return open_errands(self)

    def reload(self) -> None:
        self.snapshot = self._snapshots.for_event(self.event)

    def bring_news(self, *, is_opening: bool) -> None:
        """Tell the person what happened without them and, as a conversation opens, what is waiting."""
        from skill_workshop_mcp.store.glance import glance_at
        from skill_workshop_mcp.store.kept_text import KeptText

        if is_opening:
            KeptText(self.snapshot.stem).expire()
            self._snapshots.tidy()
        if not self.answer.reaches_person:
            return
        glance, told = glance_at(self.snapshot.stem), 0
        if glance.has_news:
            with self.errands() as errands:
                told = errands.tell_news()
        if is_opening and glance.waiting > told:
            count = "1 proposal is" if glance.waiting == 1 else f"{glance.waiting} proposals are"
            self.answer.notices.append(f"{count} waiting. Decide with `skill-workshop inbox`.")

    def _start(self) -> None:
        event = self.event
        with self.editing() as (conversation, delivery):
            is_repeat = _is_repeated_start(conversation, event)
            if event.starts_afresh and not is_repeat:
                conversation.forget_context(event.subagent)
            self._brief(conversation, delivery)
            is_opening = not (event.subagent or event.is_compaction or (is_repeat and conversation.is_greeted))
            conversation.is_greeted |= is_opening
        if is_opening:
            self.bring_news(is_opening=True)

    def _brief(self, conversation: Conversation, delivery: Delivery) -> None:
        event = self.event
        is_new = (event.subagent or MAIN_AGENT) not in conversation.briefed
        if not event.subagent:
            delivery.notice_changes()
        elif is_new and event.task_follows:
            conversation.tasks_due.append(time.time())
        if is_new or event.resends_rules:
            delivery.standing_set(again=event.resends_rules)
            self.answer.is_whole_set = event.resends_rules

    def _before_tool(self) -> None:
        if self.event.delegates:
            with self._conversations.edit(self.key) as conversation:
                conversation.is_delegating = True
                conversation.forget_context(_DELEGATE)
                Delivery(self.snapshot, conversation, _DELEGATE, self.answer).standing_set()
        if (action := self.event.action) is None:
            return
        guards = Guards(self.snapshot.guards)
        # Parsing may take a while, so it is done before the lock is taken. The second call uses its result.
        prerequisites = guards.prerequisites_in(action)
        with self.editing() as (conversation, delivery):
            stops = guards.stops(action, conversation.ran)
            if stops := holding.binding(stops, conversation, is_remembered=self.is_remembered):
                self.answer.denial = holding.denial(stops, self.snapshot)
                if not self.event.identity or conversation.is_new_event(*self.event.identity, action):
                    holding.tell_person(stops, self.snapshot, self.answer)
                    Tally(self.snapshot.stem).add("held", (stop.rule_id for stop in stops))
                return
            conversation.ran = [] if action.changes else sorted({*conversation.ran, *prerequisites})
            delivery.for_action(action)

    def _after_tool(self) -> None:
        if self.event.delegates:
            with self._conversations.edit(self.key) as conversation:
                conversation.is_delegating = False
        with self.editing() as (conversation, delivery):
            if losses.has_lost_context(conversation, self.event):
                conversation.compact(MAIN_AGENT)
            if conversation.was_compacted and not self.event.resends_rules:
                delivery.standing_set()
            if action := self.event.action:
                delivery.for_action(action)


def _is_repeated_start(conversation: Conversation, event: Event) -> bool:
    """Note a start. It has no id, so its second delivery is known by coming at once, with nothing in between."""
    kind, now = f"{event.name} {event.subagent} {event.payload.get('source')}", time.time()
    (last_kind, at), conversation.last_start = conversation.last_start, (kind, now)
    return event.resends_rules or (kind == last_kind and now - at < _SAME_EVENT_SECONDS)
