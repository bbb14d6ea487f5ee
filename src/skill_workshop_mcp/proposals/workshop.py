"""The one door: every change to a skill is rehearsed, scanned, queued and written here."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal, Self

from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.proposals import intake, undoing
from skill_workshop_mcp.proposals.approval import Approval
from skill_workshop_mcp.proposals.edit import Edit
from skill_workshop_mcp.proposals.journal import Journal
from skill_workshop_mcp.proposals.patch import Patch
from skill_workshop_mcp.proposals.rehearsal import rehearse
from skill_workshop_mcp.safety.checks import EMBEDDED_SECRET
from skill_workshop_mcp.safety.finding import Finding
from skill_workshop_mcp.safety.secrets import REDACTED, mask
from skill_workshop_mcp.skills import names, tree
from skill_workshop_mcp.skills.catalog import Catalog
from skill_workshop_mcp.skills.search import SearchIndex
from skill_workshop_mcp.store.proposal import IMPORTED, MODEL_REVIEW, Draft, Proposal, Status
from skill_workshop_mcp.store.store import Store
from skill_workshop_mcp.text.json_data import Json

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Outcome:
    proposal: Proposal
    is_new: bool = False
    changes_nothing: bool = False
    """If so, the proposal was not stored."""
    needs_person: Edit | None = None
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

    def propose(self, draft: Draft, *, revises: str | None = None, to_apply: bool = False) -> Outcome:
        """Queue a change, or quarantine it.

        Args:
            revises: A proposal to close in the same step.
            to_apply: It may be about to leave the queue, so it pushes nothing out until `make_room` is called.
        """
        intake.check(draft)
        with self._journal.locked():
            old = self._require_open(revises) if revises else None
            if old and draft.skill_name in (old.folder, old.skill_name):
                old = self._relocated(old)
                skills_dir, folder, anchor = old.skills_dir, old.folder, _inherited_anchor(draft, old)
            else:
                skills_dir, folder, anchor = self.settings.skills_dir, self._folder_for(draft.skill_name), None
            proposal, edit = intake.prepare(draft, folder, skills_dir, self.settings, anchor)
            self._check_owner(proposal)
            if edit.changes_nothing:
                return Outcome(proposal, changes_nothing=True)
            proposal = replace(proposal, revises=old.id if old else None)
            proposal = _with_findings(proposal, self._standing_verdicts(proposal, old))
            with self.store.transaction():
                if old:
                    self.store.save(old.closed("revised"), "revised", self.actor)
                return self._queue(proposal, "proposed", spare=int(to_apply))

    def make_room(self, keep: Proposal) -> list[Proposal]:
        """Close the proposals past `maxPending` if `keep` has stayed in the queue after all."""
        if not keep.is_open:
            return []
        with self._journal.locked(), self.store.transaction():
            return self._close_overflow(keep.id)

    def admit(self, proposals: Iterable[Proposal]) -> tuple[list[Proposal], list[Proposal]]:
        """Store proposals that were made elsewhere. Return those that were new, and those that overflowed."""
        with self._journal.locked(), self.store.transaction():
            admitted = [self.store.save(p, "imported", self.actor) for p in proposals if not self.store.has(p.id)]
            return admitted, self._close_overflow(keep="")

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
            proposal = self.store.get(proposal_id)
            if proposal.status == "applied":
                return Outcome(proposal)
            _check_pending(proposal)
            proposal = self._relocated(proposal)
            self._check_owner(proposal)
            edit, _ = rehearse(proposal, self.settings.max_skill_bytes)
            proposal = replace(proposal, findings=tuple(edit.findings), diff=edit.diff)
            proposal = _with_findings(proposal, self._standing_verdicts(proposal, None))
            if proposal.criticals:
                return Outcome(self._quarantine(proposal))
            if not (who := approval.granted_by(edit, self.settings)):
                return Outcome(proposal, needs_person=edit)
            applied = proposal.updated(status="applied", patch=Patch.of(edit).to_json())
            return self._write(edit, applied, "applied", who)

    def reject(self, proposal_id: str, reason: str | None = None) -> Proposal:
        with self._journal.locked():
            proposal = self.store.get(proposal_id)
            if proposal.was_declined:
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
            proposal = self.store.get(proposal_id)
            if approval.seal and proposal.status != "applied":
                return Outcome(proposal)  # What the person agreed to was done while they were being asked.
            if proposal.is_open:
                raise WorkshopError(f"The proposal is {proposal.status}, so there is nothing to undo. Use reject.")
            if proposal.status == "rejected":
                reopened = _with_findings(proposal.updated(), self._standing_verdicts(proposal, None))
                with self.store.transaction():
                    return self._queue(reopened, "reopened")
            edit = undoing.plan(self._relocated(proposal), self.store)
            if not (who := approval.granted_by(edit, self.settings)):
                return Outcome(proposal, needs_person=edit)
            return self._write(edit, proposal.closed("undone"), "undone", who)

    def _folder_for(self, skill_name: str) -> str:
        return self.catalog.find(skill_name) or names.normalize(skill_name)

    def _relocated(self, proposal: Proposal) -> Proposal:
        """Follow a skill that was moved into a group, or made there, while the proposal waited."""
        if proposal.skills_dir != self.settings.skills_dir or tree.skill_file_in(self.catalog.root / proposal.folder):
            return proposal
        return replace(proposal, folder=self.catalog.find(proposal.folder) or proposal.folder)

    def _require_open(self, proposal_id: str) -> Proposal:
        proposal = self.store.get(proposal_id)
        if not proposal.is_open:
            raise WorkshopError(f"A proposal that is {proposal.status} cannot be revised. Use undo first.")
        return proposal

    def _check_owner(self, proposal: Proposal) -> None:
        """A support file needs a skill that exists or is proposed."""
        skill = self.settings.workspace / proposal.skills_dir / proposal.folder
        if proposal.relative_path is None or tree.skill_file_in(skill):
            return
        if all(other.relative_path for other in self.store.pending_for(proposal.folder)):
            raise WorkshopError(f"skill does not exist: {proposal.skill_name}. Suggest the skill before its files.")

    def _standing_verdicts(self, proposal: Proposal, revised: Proposal | None) -> list[Finding]:
        """Only changed text leaves quarantine: not the same words under a new title, name or id."""
        earlier = self.store.with_same_words(proposal)
        standing = [f for other in earlier for f in other.criticals if f.rule_id in (MODEL_REVIEW, IMPORTED)]
        # The scanner judges the rest afresh, but it cannot see a secret that has been masked.
        if revised and any(REDACTED in text for key, text in proposal.change.to_json().items() if key != "oldText"):
            standing += [finding for finding in revised.criticals if finding.rule_id == EMBEDDED_SECRET.id]
        return standing

    def _queue(self, proposal: Proposal, what: str, spare: int = 0) -> Outcome:
        twin = self.store.open_twin(proposal)
        if twin and proposal.criticals and twin.status == "pending":
            return Outcome(self._quarantine(replace(twin, findings=proposal.findings)))
        if twin:
            return Outcome(twin)
        is_quarantined = proposal.status == "quarantined"
        self.store.save(proposal, "quarantined" if is_quarantined else what, self.actor)
        logger.info("%s %s", "quarantined" if is_quarantined else "queued", proposal.skill_name)
        return Outcome(proposal, is_new=True, overflowed=tuple(self._close_overflow(proposal.id, spare)))

    def _close_overflow(self, keep: str, spare: int = 0) -> list[Proposal]:
        surplus = self.store.overflow(self.settings.max_pending + spare, keep)
        return [self.store.save(proposal.closed("overflow"), "overflowed", "maxPending") for proposal in surplus]

    def _quarantine(self, proposal: Proposal) -> Proposal:
        logger.info("quarantined %s", proposal.skill_name)
        return self.store.save(proposal.updated(status="quarantined"), "quarantined", self.actor)

    def _write(self, edit: Edit, outcome: Proposal, what: str, who: str) -> Outcome:
        if edit.changes_nothing:
            self.store.save(outcome, what, who)
        else:
            self._journal.write(edit, outcome, what, who)
            self.catalog.refresh([outcome.folder])
        logger.info("%s %s", what, outcome.skill_name)
        return Outcome(outcome)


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
