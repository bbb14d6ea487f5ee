"""Gives an agent its rules, each once between compactions. A light module."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from skill_workshop_mcp.hook.snapshot import Snapshot
from skill_workshop_mcp.hosts.answers import Answer
from skill_workshop_mcp.rules import wording
from skill_workshop_mcp.rules.action import Action
from skill_workshop_mcp.store.conversations import Conversation
from skill_workshop_mcp.store.tally import Tally, skill_key

if TYPE_CHECKING:
    from skill_workshop_mcp.rules.matching import Matcher

_MAX_IDS = 20  # In one line. A checkout of another branch can change hundreds of rules.
_MAX_NEW = 4_000  # Characters of new rules in one announcement. The others come when they bear on something.
_FOR_MORE_LINE = 100
_WITHHELD = "!"  # After a rule's checksum. Accepting a finding takes it off, and changes no file.


class Delivery:
    """Works on a conversation that is open for editing."""

    def __init__(self, snapshot: Snapshot, conversation: Conversation, agent: str, answer: Answer) -> None:
        self._snapshot = snapshot
        self._conversation = conversation
        self._agent = agent
        self._answer = answer
        self._is_on = snapshot.recall and answer.reaches_agent

    @property
    def given(self) -> list[str]:
        return self._conversation.given.setdefault(self._agent, [])

    def standing_set(self, *, again: bool = False) -> None:
        """Give what the agent lacks of it or, `again`, the whole of it."""
        snapshot, conversation = self._snapshot, self._conversation
        if not self._is_on:
            return
        is_first = again or self._agent not in conversation.briefed
        heading = wording.heading(has_both_scopes=snapshot.has_both_scopes)
        self._give(heading, snapshot.standing if again else self._lacking(snapshot.standing), _FOR_MORE_LINE)
        if is_first and (more := len(snapshot.deliverable) - len(snapshot.standing)):
            self._answer.give(f"{wording.more_line(more)} Each is also given when it bears on your work.")
        if self._agent not in conversation.briefed:
            conversation.briefed.append(self._agent)
        conversation.was_compacted = conversation.was_compacted and bool(self._agent)

    def for_prompt(self, typed: str) -> None:
        if self._is_on and typed and self._lacking(self._snapshot.deliverable):
            self._give("Rules that bear on this request:", self._matcher().for_prompt(typed, self.given))

    def for_action(self, action: Action) -> None:
        if self._is_on and self._lacking(self._snapshot.deliverable):
            self._give("Rules that bear on this work:", self._matcher().for_action(action, self.given))

    def repeats(self, rule_ids: Iterable[str]) -> None:
        if self._is_on:
            known = [rule_id for rule_id in rule_ids if rule_id in self._snapshot.rules]
            self._give("The user has had to say this again:", [i for i in known if self._snapshot.entry(i).line])

    def notice_changes(self) -> None:
        """Compare the rules with what they were, and tell the person of a change that no proposal made."""
        conversation = self._conversation
        entries = {rule_id: self._snapshot.entry(rule_id) for rule_id in self._snapshot.rules}
        now = {rule_id: entry.checksum + ("" if entry.line else _WITHHELD) for rule_id, entry in entries.items()}
        before, conversation.known = conversation.known, now
        if before == now:
            return
        from skill_workshop_mcp.rules.marks import Marks

        proposed: set[str] = set()
        for marks in (Marks(self._snapshot.stem), Marks.personal(self._snapshot.stem)):
            found, conversation.marks_read[marks.path] = marks.changed_since(conversation.marks_read.get(marks.path, 0))
            proposed |= found
        if before is None:
            return
        changed = [rule_id for rule_id in before | now if before.get(rule_id) != now.get(rule_id)]
        edited = [i for i in changed if before.get(i, "").rstrip(_WITHHELD) != now.get(i, "").rstrip(_WITHHELD)]
        conversation.unannounced += changed
        for given in conversation.given.values():
            given[:] = [key for key in given if key not in changed or not self._can_give(key)]
        if unexplained := [rule_id for rule_id in edited if rule_id not in proposed]:
            self._answer.notices.append(
                f"rules changed on disk with no proposal behind it: {_listed(unexplained)}. "
                "If that was not you or git, look at `git diff` and `skill-workshop rules`."
            )

    def announce_changes(self) -> None:
        changed, self._conversation.unannounced = dict.fromkeys(self._conversation.unannounced), []
        if not (self._is_on and changed):
            return
        if gone := [rule_id for rule_id in changed if rule_id in self.given and not self._can_give(rule_id)]:
            self._answer.give(f"Forgotten, so no longer follow: {', '.join(f'[{rule_id}]' for rule_id in gone)}.")
            self.given[:] = [key for key in self.given if key not in gone]
        # Also one that the host's own file now states, since the host may have read that before it did.
        new = self._lacking(filter(self._can_give, changed))
        self._give("New or changed rules, in force from now on:", new, max(self._answer.room - _MAX_NEW, 0))

    def note_given(self, keys: Sequence[str]) -> None:
        """Count rules, and skills by their key, as had by this agent."""
        new = self._lacking(keys)
        self.given.extend(new)
        entries = [self._snapshot.entry(key) for key in new if key in self._snapshot.rules]
        Tally(self._snapshot.stem).add("given", [*new, *(skill_key(entry.skill) for entry in entries)])

    def _matcher(self) -> "Matcher":
        """A book that fits in the standing set never needs one."""
        from skill_workshop_mcp.rules.matching import Matcher

        return Matcher(self._snapshot.matcher)

    def _give(self, heading: str, rule_ids: Iterable[str], spare: int = 0) -> None:
        room = self._answer.room - len(heading) - spare - 2
        chosen, text = [], ""
        for rule_id in rule_ids:
            line = self._snapshot.entry(rule_id).line
            if len(text) + len(line) <= room:
                chosen.append(rule_id)
                text += line
        if chosen:
            self._answer.give(f"{heading}\n{text.rstrip()}")
            self.note_given(chosen)

    def _lacking(self, keys: Iterable[str]) -> list[str]:
        given = set(self.given)
        return [key for key in keys if key not in given]

    def _can_give(self, rule_id: str) -> bool:
        return rule_id in self._snapshot.rules and bool(self._snapshot.entry(rule_id).line)


def _listed(rule_ids: list[str]) -> str:
    more = len(rule_ids) - _MAX_IDS
    return ", ".join(rule_ids[:_MAX_IDS]) + (f" and {more} more" if more > 0 else "")
