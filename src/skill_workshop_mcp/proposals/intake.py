"""Turns a draft into a proposal that is rehearsed, scanned and safe to store."""

import re
import uuid
from dataclasses import replace

from skill_workshop_mcp.clock import now_ms
from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.proposals.edit import Edit
from skill_workshop_mcp.proposals.places import Place, check_checkout
from skill_workshop_mcp.proposals.rehearsal import rehearse
from skill_workshop_mcp.rules.guards.patterns import problem_with
from skill_workshop_mcp.rules.rule import Rule
from skill_workshop_mcp.safety.checks import EMBEDDED_SECRET
from skill_workshop_mcp.safety.finding import Finding
from skill_workshop_mcp.safety.masking import without_secrets
from skill_workshop_mcp.safety.secrets import REDACTED, mask
from skill_workshop_mcp.store.changes import Change, Replace
from skill_workshop_mcp.store.proposal import Draft, Proposal
from skill_workshop_mcp.text.json_data import Json

_DEFAULT_REASON = "Suggested through the tool."
_REPEATS_A_SECRET = "Holds a credential. Leave it out of the new text, and rotate the credential."
_MAX_NOTE = 2000  # Characters. Every list of proposals carries the notes.
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def check(draft: Draft) -> None:
    """Refuse what could be neither stored as it is nor masked."""
    change = draft.change.to_json()
    for name, text in change.items():
        if _HALF_CHARACTER.search(text):
            raise WorkshopError(f"{name} holds half of a character (a lone surrogate). Send it as whole UTF-8 text.")
    for name, text in {"skillName": draft.skill_name, "relativePath": change.get("relativePath", "")}.items():
        if without_secrets(text) != text:
            raise WorkshopError(f"{name} holds a credential. Choose another name, and rotate the credential.")


def check_lists(rule: Rule) -> None:
    for name, values in rule.lists.items():
        for value in values:
            if problem := problem_with(name, value):
                raise WorkshopError(f"{name} {without_secrets(value)[:200]!r} {problem}")
    if rule.first and not rule.commands:
        raise WorkshopError("first needs commands. Give the commands that it must come before.")


def prepare(draft: Draft, place: Place, settings: Settings, anchor: Json | None = None) -> tuple[Proposal, Edit]:
    """Return the proposal, not yet stored, and what it would do now."""
    name = place.folder.rpartition("/")[2]
    now = now_ms()
    proposal = Proposal(
        id=str(uuid.uuid4()),
        created_at=now,
        updated_at=now,
        workspace_dir=place.workspace_dir,
        skills_dir=place.skills_dir,
        folder=place.folder,
        scope=draft.scope,
        skill_name=name,
        status="pending",
        change=draft.change,
        title=draft.title or f"Skill update: {name}",
        reason=draft.reason or _DEFAULT_REASON,
        source=draft.source,
        evidence=draft.evidence,
        agent_id=draft.agent_id,
        session_id=draft.session_id,
        anchor=anchor,
    )
    edit, anchor = rehearse(proposal, settings.max_skill_bytes)
    check_checkout(proposal, edit.rules.removed, settings)
    for rule in edit.rules.added:
        check_lists(rule)
    change, findings = _without_secrets(draft.change, edit)
    proposal = replace(proposal, change=change, findings=tuple(findings), anchor=anchor, diff=edit.diff)
    return with_notes_masked(proposal).opened(), edit


def with_notes_masked(proposal: Proposal) -> Proposal:
    """Mask the fields that are about the change. They are never written to a skill, so eagerness costs nothing."""
    notes = ("title", "reason", "evidence", "rejection_reason")
    masked: Json = {
        name: mask(_HALF_CHARACTER.sub("\ufffd", text))[:_MAX_NOTE]
        for name in notes
        if (text := getattr(proposal, name))
    }
    return replace(proposal, **masked)


def _without_secrets(change: Change, edit: Edit) -> tuple[Change, list[Finding]]:
    """Return the change as it may be stored. If what it would write had to be masked, a finding says so."""
    masked = change.map_texts(without_secrets)
    if isinstance(change, Replace):
        # Cut out of its line, a secret may no longer look like one.
        masked = Replace(
            _as_in(without_secrets(change.old_text), edit.old_lines, edit.masked_old_lines),
            _as_in(masked.body, edit.new_lines, edit.masked_new_lines),
        )
    if masked.body == change.body or any(finding.rule_id == EMBEDDED_SECRET.id for finding in edit.findings):
        return masked, edit.findings
    # The file had this secret already, or does not take it. Either way the masked text must never be written.
    line = edit.runs[0].new.start + 1 if edit.runs else 1
    return masked, [*edit.findings, Finding("critical", EMBEDDED_SECRET.id, _REPEATS_A_SECRET, line)]


def _as_in(masked_piece: str, lines: list[str], masked_lines: list[str]) -> str:
    """Return `masked_piece`, unless the file's masking hides more of it than that."""
    if lines == masked_lines:
        return masked_piece
    shown = "".join(masked_lines)
    return masked_piece if all(line in shown for line in masked_piece.splitlines()) else REDACTED
