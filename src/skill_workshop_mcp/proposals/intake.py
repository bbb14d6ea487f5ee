"""Turns a draft into a proposal that is rehearsed, scanned and safe to store."""

import uuid
from dataclasses import replace

from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.proposals.changes import Change, Replace
from skill_workshop_mcp.proposals.edit import Edit
from skill_workshop_mcp.proposals.masking import EMBEDDED_SECRET, REDACTED, without_secrets
from skill_workshop_mcp.proposals.model import Draft, Proposal
from skill_workshop_mcp.proposals.rehearsal import rehearse
from skill_workshop_mcp.proposals.wire import Json, now_ms
from skill_workshop_mcp.safety.finding import Finding
from skill_workshop_mcp.safety.scanner import scan
from skill_workshop_mcp.safety.secrets import mask

_DEFAULT_REASON = "Suggested through the tool."


def prepare(draft: Draft, folder: str, skills_dir: str, settings: Settings) -> tuple[Proposal, Edit]:
    """Return the proposal, not yet stored, and what it would do now."""
    name = folder.rpartition("/")[2]
    now = now_ms()
    proposal = Proposal(
        id=str(uuid.uuid4()),
        created_at=now,
        updated_at=now,
        workspace_dir=str(settings.workspace),
        skills_dir=skills_dir,
        folder=folder,
        skill_name=name,
        status="pending",
        change=draft.change,
        title=draft.title or f"Skill update: {name}",
        reason=draft.reason or _DEFAULT_REASON,
        source=draft.source,
        evidence=draft.evidence,
        agent_id=draft.agent_id,
        session_id=draft.session_id,
    )
    edit, anchor = rehearse(proposal, settings.max_skill_bytes)
    change, findings = _without_secrets(draft.change, edit)
    proposal = replace(proposal, change=change, findings=tuple(findings), anchor=anchor, diff=edit.diff)
    return with_notes_masked(proposal).opened(), edit


def with_notes_masked(proposal: Proposal) -> Proposal:
    """Mask the fields that are about the change. They are never written to a skill, so eagerness costs nothing."""
    notes = ("title", "reason", "evidence", "rejection_reason")
    masked: Json = {name: mask(text) for name in notes if (text := getattr(proposal, name))}
    return replace(proposal, **masked)


def _without_secrets(change: Change, edit: Edit) -> tuple[Change, list[Finding]]:
    """Return the change as it may be stored. If what it would write had to be masked, a finding says so."""
    findings = edit.findings
    masked = change.map_texts(without_secrets)
    if isinstance(change, Replace):
        # Cut out of its line, a secret may no longer look like one.
        old_text = _as_in(change.old_text, masked.to_json()["oldText"], edit.old_lines, edit.masked_old_lines)
        new_text = _as_in(change.new_text, masked.body, edit.new_lines, edit.masked_new_lines)
        is_flagged = any(finding.rule_id == EMBEDDED_SECRET for finding in findings)
        masked = Replace(old_text, new_text if is_flagged else masked.body)
    if masked.body != change.body and not any(finding.rule_id == EMBEDDED_SECRET for finding in findings):
        findings = findings + [finding for finding in scan(change.body) if finding.rule_id == EMBEDDED_SECRET]
    return masked, findings


def _as_in(piece: str, masked_piece: str, lines: list[str], masked_lines: list[str]) -> str:
    """Return `masked_piece`, unless the file's masking hides more of it than that."""
    if lines == masked_lines:
        return masked_piece
    shown = "".join(masked_lines)
    return masked_piece if all(line in shown for line in masked_piece.splitlines()) else REDACTED
