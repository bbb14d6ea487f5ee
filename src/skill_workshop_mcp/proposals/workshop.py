"""The one door: every change to a skill is rehearsed, scanned, queued and written here."""

import logging
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Literal, Self

from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.proposals import decisions, intake, undoing
from skill_workshop_mcp.proposals.approval import Approval, Request
from skill_workshop_mcp.proposals.edit import Edit
from skill_workshop_mcp.proposals.journal import Journal
from skill_workshop_mcp.proposals.patch import Patch
from skill_workshop_mcp.proposals.places import Place, place_for, relocated
from skill_workshop_mcp.proposals.rehearsal import rehearse
from skill_workshop_mcp.rules.marks import Marks
from skill_workshop_mcp.safety.checks import EMBEDDED_SECRET
from skill_workshop_mcp.safety.finding import Finding
from skill_workshop_mcp.safety.secrets import REDACTED, mask
from skill_workshop_mcp.skills import tree
from skill_workshop_mcp.skills.catalog import Catalog
from skill_workshop_mcp.skills.search.index import SearchIndex
from skill_workshop_mcp.store.glance import A_PERSON
from skill_workshop_mcp.store.proposal import IMPORTED, MODEL_REVIEW, Draft, Proposal, Status
from skill_workshop_mcp.store.store import Store
from skill_workshop_mcp.store.tally import Tally
from skill_workshop_mcp.text.json_data import Json

logger = logging.getLogger(__name__)

_ENDLESS = 10**9


@dataclass(frozen=True)
class Outcome:
    proposal: Proposal
    is_new: bool = False
    changes_nothing: bool = False
    """If so, the proposal was not stored."""
    needs_person: Request | None = None
    """What a person has to see and approve before anything is written."""
    overflowed: tuple[Proposal, ...] = ()

    @property
    def status(self) -> Status | Literal["unchanged"]:
        return "unchanged" if self.changes_nothing else self.proposal.status


class Workshop:
    """One workspace's proposals and skills. Threads may share one, and processes may each have their own.

    Args:
        actor: Who the history names.
        patience: Seconds to wait for another process's lock.
    """

    def __init__(self, settings: Settings, *, actor: str, patience: float = 20.0) -> None:
        self.settings = settings
        self.actor = actor
        self.patience = patience
        self.catalog = Catalog(settings)
        self.index = SearchIndex(self.catalog, settings, patience=patience)
        self.store = Store(settings.state_file(".db"), patience)
        self._journal = Journal(self.store)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.index.close()
        self.catalog.close()
        self.store.close()

    def recover(self) -> None:
        """Make the store agree with the files if a writer crashed."""
        if self.store.execute("SELECT 1 FROM intents LIMIT 1"):
            with self._journal.locked():
                pass

    def catch_up(self, seconds: float) -> None:
        """Index the skills that have changed, for as long as the caller can wait."""
        deadline = time.monotonic() + seconds
        self.index.sync(keep_going=lambda: time.monotonic() < deadline)

    def propose(
        self, draft: Draft, *, revises: str | None = None, to_apply: bool = False, has_room: bool = False
    ) -> Outcome:
        """Queue a change, or quarantine it.

        Args:
            revises: A proposal to close in the same step.
            to_apply: It may be about to leave the queue, so it pushes nothing out until `make_room` is called.
            has_room: It pushes nothing out, however full the queue is.
        """
        intake.check(draft)
        with self._journal.locked():
            old = self._require_open(revises) if revises else None
            if old and not draft.skills_dir and draft.skill_name in (old.folder, old.skill_name):
                place, anchor = Place.of(self._relocated(old)), _inherited_anchor(draft, old)
                draft = replace(draft, scope=old.scope)
            else:
                place, anchor = place_for(draft, self.settings, self.catalog), None
            proposal, edit = intake.prepare(draft, place, self.settings, anchor)
            self._check_owner(proposal)
            if edit.changes_nothing:
                return Outcome(proposal, changes_nothing=True)
            proposal = replace(proposal, revises=old.id if old else None)
            proposal = _with_findings(proposal, self._standing_verdicts(proposal, old))
            with self.store.transaction():
                if old:
                    self.store.save(old.closed("revised"), "revised", self.actor)
                return self._queue(proposal, "proposed", spare=_ENDLESS if has_room else int(to_apply))

    def make_room(self, keep: Proposal) -> list[Proposal]:
        """Close the proposals past `maxPending` if `keep` has stayed in the queue after all."""
        if not keep.is_open:
            return []
        with self._journal.locked(), self.store.transaction():
            return self._close_overflow(keep)

    def admit(self, proposals: Iterable[Proposal]) -> tuple[list[Proposal], list[Proposal]]:
        """Store proposals that were made elsewhere. Return those that were new, and those that overflowed."""
        with self._journal.locked(), self.store.transaction():
            admitted = [self.store.save(p, "imported", self.actor) for p in proposals if not self.store.has(p.id)]
            return admitted, self._close_overflow(keep=None)

    def preview(self, proposal: Proposal) -> Edit:
        """Return what an open proposal would do now."""
        return rehearse(self._relocated(proposal), self.settings.max_skill_bytes)[0]

    def as_of_now(self, proposal: Proposal) -> Proposal:
        """Return an open proposal with the diff, and the findings' lines, that it would have now."""
        if proposal.is_open:
            with suppress(WorkshopError):
                edit = self.preview(proposal)
                found = {finding.rule_id for finding in edit.findings if finding.critical}
                kept = [finding for finding in proposal.criticals if finding.rule_id not in found]
                return replace(proposal, diff=edit.diff, findings=(*edit.findings, *kept))
        return proposal

    def apply(self, proposal_id: str, approval: Approval) -> Outcome:
        with self._journal.locked():
            proposal = self._relocated(self.store.get(proposal_id))
            if proposal.status == "applied":
                if not undoing.was_taken_out_by_hand(proposal, self.store):
                    return Outcome(proposal)
                proposal = self.store.save(proposal.updated().opened(), "reopened", self.actor)
            _check_pending(proposal)
            self._check_owner(proposal)
            edit, _ = rehearse(proposal, self.settings.max_skill_bytes)
            proposal = replace(proposal, findings=tuple(edit.findings), diff=edit.diff)
            proposal = _with_findings(proposal, self._standing_verdicts(proposal, None))
            if proposal.criticals:
                return Outcome(self._quarantine(proposal))
            overrules = not approval.person and decisions.overrules_person(proposal, edit, self.store)
            request = Request("apply", edit, overrules, is_own_words=proposal.source == "agent_end")
            if not (who := approval.granted_by(request, self.settings)):
                return Outcome(proposal, needs_person=request)
            applied = proposal.updated(status="applied", patch=Patch.of(edit).to_json())
            return self._write(edit, applied, "applied", who)

    def reject(self, proposal_id: str, reason: str | None = None) -> Proposal:
        with self._journal.locked():
            proposal = self.store.get(proposal_id)
            # A person's no is recorded even after an agent's, since only theirs is binding.
            is_binding = self.store.was_decided_by_person(proposal) or not self.actor.startswith(A_PERSON)
            if proposal.status == "rejected" and proposal.closed_because != "overflow" and is_binding:
                return proposal
            if proposal.status == "applied":
                raise WorkshopError("An applied proposal cannot be rejected. Use undo to take it out.")
            return self.store.save(
                intake.with_notes_masked(proposal.closed("rejected", reason)), "rejected", self.actor
            )

    def condemn(self, proposal_id: str, finding: Finding) -> Proposal:
        """Add a critical finding from outside the scanner."""
        with self._journal.locked():
            proposal = self.store.get(proposal_id)
            flagged = replace(proposal, findings=(*proposal.findings, replace(finding, message=mask(finding.message))))
            return self._quarantine(flagged) if proposal.is_open else self.store.save(flagged, "flagged", self.actor)

    def undo(self, proposal_id: str, approval: Approval) -> Outcome:
        """Take out an applied proposal, or reopen a rejected one."""
        with self._journal.locked():
            proposal = self._relocated(self.store.get(proposal_id))
            if proposal.is_open and approval.seal:
                return Outcome(proposal)  # What the person agreed to was done while they were being asked.
            if proposal.is_open:
                raise WorkshopError(f"The proposal is {proposal.status}, so there is nothing to undo. Use reject.")
            overrules = not approval.person and self.store.was_decided_by_person(proposal)
            if proposal.status == "rejected":
                return self._reopen(proposal, approval, overrules_person=overrules)
            request = Request("undo", undoing.plan(proposal, self.store), overrules)
            if not (who := approval.granted_by(request, self.settings)):
                return Outcome(proposal, needs_person=request)
            return self._write(request.edit, proposal.closed("undone"), "undone", who)

    def _reopen(self, proposal: Proposal, approval: Approval, *, overrules_person: bool) -> Outcome:
        if overrules_person:
            return Outcome(proposal, needs_person=Request("reopen", self.preview(proposal), overrules_person))
        if approval.seal and not self._would_have_seal(proposal, approval.seal):
            return Outcome(proposal)  # The person agreed to an undo, which was done while they were being asked.
        reopened = _with_findings(proposal.updated(), self._standing_verdicts(proposal, None))
        with self.store.transaction():
            return self._queue(reopened, "reopened", approval.person or "")

    def _would_have_seal(self, proposal: Proposal, seal: str) -> bool:
        with suppress(WorkshopError):
            return self.preview(proposal).seal == seal
        return False

    def _relocated(self, proposal: Proposal) -> Proposal:
        return relocated(proposal, self.settings, self.catalog)

    def _require_open(self, proposal_id: str) -> Proposal:
        proposal = self.store.get(proposal_id)
        if not proposal.is_open:
            raise WorkshopError(f"A proposal that is {proposal.status} cannot be revised. Use undo first.")
        return proposal

    def _check_owner(self, proposal: Proposal) -> None:
        """A support file needs a skill that exists or is proposed."""
        if proposal.relative_path is None or tree.skill_file_in(Place.of(proposal).path):
            return
        if all(other.relative_path for other in self.store.pending_for(proposal.folder)):
            raise WorkshopError(f"skill does not exist: {proposal.skill_name}. Suggest the skill before its files.")

    def _standing_verdicts(self, proposal: Proposal, revised: Proposal | None) -> list[Finding]:
        """Only changed text leaves quarantine: not the same words under a new title, name or id."""
        earlier = self.store.with_same_words(proposal.change)
        standing = [f for other in earlier for f in other.criticals if f.rule_id in (MODEL_REVIEW, IMPORTED)]
        # The scanner judges the rest afresh, but it cannot see a secret that has been masked.
        if revised and any(REDACTED in text for key, text in proposal.change.to_json().items() if key != "oldText"):
            standing += [finding for finding in revised.criticals if finding.rule_id == EMBEDDED_SECRET.id]
        return standing

    def _queue(self, proposal: Proposal, what: str, who: str = "", spare: int = 0) -> Outcome:
        twins = map(self._relocated, self.store.open_twins(proposal))
        twin = next((twin for twin in twins if twin.workspace_dir == proposal.workspace_dir), None)
        if twin and proposal.criticals and twin.status == "pending":
            return Outcome(self._quarantine(replace(twin, findings=proposal.findings)))
        if twin:
            return Outcome(twin)
        is_quarantined = proposal.status == "quarantined"
        self.store.save(proposal, "quarantined" if is_quarantined else what, who or self.actor)
        logger.info("%s %s", "quarantined" if is_quarantined else "queued", proposal.skill_name)
        return Outcome(proposal, is_new=True, overflowed=tuple(self._close_overflow(proposal, spare)))

    def _close_overflow(self, keep: Proposal | None, spare: int = 0) -> list[Proposal]:
        surplus = self.store.overflow(self.settings.max_pending + spare, keep)
        return [self.store.save(proposal.closed("overflow"), "overflowed", "maxPending") for proposal in surplus]

    def _quarantine(self, proposal: Proposal) -> Proposal:
        logger.info("quarantined %s", proposal.skill_name)
        return self.store.save(proposal.updated(status="quarantined"), "quarantined", self.actor)

    def _write(self, edit: Edit, outcome: Proposal, what: str, who: str) -> Outcome:
        if edit.changes_nothing:
            self.store.save(outcome, what, who)
        else:
            with self._marked(edit):
                self._journal.write(edit, outcome, what, who)
            self.catalog.refresh([outcome.folder])
        logger.info("%s %s", what, outcome.skill_name)
        return Outcome(outcome)

    @contextmanager
    def _marked(self, edit: Edit) -> Iterator[None]:
        """The marks come before the write, so that no hook takes that for a change with no proposal behind it."""
        stem = self.settings.state_file("")
        marks = Marks.personal(stem) if edit.is_personal else Marks(stem)
        added, removed = ({rule.id for rule in rules} for rules in edit.rules)
        forgotten = marks.forgotten()
        marks.add("forgotten", removed - added)
        marks.add("written", added)
        try:
            yield
        except WorkshopError:
            # The marks decide which of a worktree's rules hold, so a write that failed must leave them as they were.
            marks.add("written", removed - added - forgotten)
            marks.add("forgotten", added & forgotten)
            raise
        Tally(stem).start_again(added & removed)


def _check_pending(proposal: Proposal) -> None:
    if proposal.status == "quarantined":
        raise WorkshopError(
            f"quarantined proposal cannot be applied: {proposal.criticals[0].message} Revise its text, or reject it."
        )
    if proposal.status == "rejected":
        raise WorkshopError("A rejected proposal cannot be applied. Use undo to reopen it first.")


def _with_findings(proposal: Proposal, extra: list[Finding]) -> Proposal:
    known = {finding.rule_id for finding in proposal.criticals}
    new = {finding.rule_id: finding for finding in extra if finding.rule_id not in known}
    return replace(proposal, findings=(*proposal.findings, *new.values())).opened()


def _inherited_anchor(draft: Draft, revised: Proposal) -> Json | None:
    """A masked `oldText` cannot be found again, so a revision that keeps it keeps its place."""
    old_text = draft.change.to_json().get("oldText", "")
    return revised.anchor if REDACTED in old_text and old_text == revised.change.to_json().get("oldText") else None
