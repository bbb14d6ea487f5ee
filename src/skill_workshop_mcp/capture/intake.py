"""Turns corrections into proposals, and says what became of each one that was not queued."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from skill_workshop_mcp.capture.corrections.finder import Correction
from skill_workshop_mcp.errors import StoreError, WorkshopError
from skill_workshop_mcp.proposals.approval import Approval
from skill_workshop_mcp.proposals.decisions import refusal_of
from skill_workshop_mcp.proposals.rule_drafts import RuleDrafts, new_rule, title_of
from skill_workshop_mcp.proposals.workshop import Outcome, Workshop
from skill_workshop_mcp.rules.instructions import stated_rules
from skill_workshop_mcp.rules.marks import Marks
from skill_workshop_mcp.rules.rule import Rule
from skill_workshop_mcp.store.conversations import ConversationId
from skill_workshop_mcp.store.proposal import Notes, Proposal
from skill_workshop_mcp.store.usage import UsageLog
from skill_workshop_mcp.text.display import counted

logger = logging.getLogger(__name__)

_REASON = "A correction from the user."
_MAX_RULES = 20  # At once. More would bury the queue under a pasted list, which `import` takes as one proposal.


@dataclass
class Captured:
    proposals: list[Proposal] = field(default_factory=list)
    overflowed: list[Proposal] = field(default_factory=list)
    repeated: list[Rule] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    """A sentence for each correction that was not queued, repeats included."""


class Capture:
    """One round of capture. It reads the rules once, so make a new one for each message or turn.

    Args:
        host: Whose instruction files count as saying a rule already.
    """

    def __init__(self, workshop: Workshop, host: str = "") -> None:
        self._workshop = workshop
        self._host = host
        self.drafts = RuleDrafts(workshop)

    def take(self, corrections: Sequence[Correction], key: ConversationId, given: Collection[str] = ()) -> Captured:
        """Queue what is new or, under `auto`, write it. `given` has the rules that the agent had at the time."""
        captured = Captured()
        for position, correction in enumerate(corrections[:_MAX_RULES]):
            try:
                self._take_one(correction, key, given, captured)
            except WorkshopError as exc:
                logger.warning("heuristic capture skipped: %s", exc)
                # Each of the rest would wait for the store in its turn, until the hook's time was up.
                lost = corrections[position:] if isinstance(exc, StoreError) else [correction]
                titles = ", ".join(f"“{title_of(each.rule)}”" for each in lost)
                captured.skipped.append(f"{titles} {'were' if lost[1:] else 'was'} not queued. {exc}")
                if isinstance(exc, StoreError):
                    return captured
        if left := corrections[_MAX_RULES:]:
            captured.skipped.append(
                f"{counted(len(left), 'more rule')} not queued, from “{title_of(left[0].rule)}” on. "
                "Put a long list in a file, and run `skill-workshop import FILE`."
            )
        return captured

    def why_not_new(self, rule: Rule) -> str | None:
        """Say where a rule stands already: on disk, in the host's own files, in the queue, or turned down."""
        if same := self.drafts.on_disk(rule):
            return f"is already a rule: {same.id} in {same.file or 'a skill'}."
        if self.is_stated_by_host(rule):
            return "is already in the agent's own instruction file."
        if waiting := self.drafts.in_queue(rule):
            _, proposal = waiting
            return f"is already {proposal.status}, as proposal {proposal.short_id}. Decide with `skill-workshop inbox`."
        if declined := self.declined(rule):
            return f"was turned down before. To reopen it, run `skill-workshop undo {declined.short_id}`."
        return None

    def is_stated_by_host(self, rule: Rule) -> bool:
        return rule.scope == "project" and rule.id in self._stated

    def declined(self, rule: Rule) -> Proposal | None:
        """A rule that a person forgot may be given again: that is a change of mind, and they will be asked."""
        refusal = refusal_of(rule, self._workshop.store)
        is_binding = (
            refusal and refusal.status == "rejected" and (refusal.scope or "project") in (rule.scope, "project")
        )
        return refusal if is_binding else None

    def note_repeat(self, rule: Rule, *, was_given: bool) -> None:
        """A rule that had to be said again joins the standing set."""
        Marks(self._workshop.settings.state_file("")).add("repeated", [rule.id])
        UsageLog(self._workshop.store).add_repeat(rule.id, rule.skill, rule.text, was_given=was_given)

    def propose(self, correction: Correction, key: ConversationId, reason: str, *, to_apply: bool = False) -> Outcome:
        rule = rule_of(correction)
        notes = Notes(
            reason=reason,
            source="agent_end",
            evidence=correction.evidence,
            agent_id=key.agent or None,
            session_id=key.session or None,
        )
        superseded = self.drafts.superseded(rule)
        drafts = self.drafts.drafts(rule, notes, replaces=self.drafts.contradicted(rule))
        return self.drafts.propose(drafts, revises=superseded.id if superseded else None, to_apply=to_apply)

    def _take_one(
        self, correction: Correction, key: ConversationId, given: Collection[str], captured: Captured
    ) -> None:
        rule = rule_of(correction)
        if same := self.drafts.on_disk(rule):
            captured.repeated.append(same)
            self.note_repeat(same, was_given=same.id in given)
        if cause := self.why_not_new(rule):
            captured.skipped.append(f"“{title_of(rule.text)}” {cause}")
            return
        is_auto = self._workshop.settings.approval_policy == "auto"
        outcome = self.propose(correction, key, _REASON, to_apply=is_auto)
        if not outcome.is_new:
            return
        captured.overflowed += outcome.overflowed
        if is_auto and outcome.status == "pending":
            outcome = self._workshop.apply(outcome.proposal.id, Approval())
            self.drafts = RuleDrafts(self._workshop)
        if is_auto:
            captured.overflowed += self._workshop.make_room(outcome.proposal)
        captured.proposals.append(outcome.proposal)

    @cached_property
    def _stated(self) -> frozenset[str]:
        return stated_rules(self._workshop.settings, self._host).ids


def rule_of(correction: Correction) -> Rule:
    lists = {"forbid": correction.forbid, "protect": correction.protect}
    return new_rule(correction.rule, lists, is_personal=correction.is_personal)
