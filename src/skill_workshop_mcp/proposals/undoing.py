"""Works out the edit that takes an applied proposal out again, or says why there is none."""

import string
from collections.abc import Iterable
from dataclasses import replace

from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.proposals.edit import Edit
from skill_workshop_mcp.proposals.lines import bare
from skill_workshop_mcp.proposals.patch import ConflictError, Patch
from skill_workshop_mcp.proposals.rehearsal import edit_of, target_of
from skill_workshop_mcp.skills.frontmatter import body_offset
from skill_workshop_mcp.store.proposal import Proposal
from skill_workshop_mcp.store.store import Store
from skill_workshop_mcp.text.lines import BOM, split_lines


def plan(proposal: Proposal, store: Store) -> Edit:
    target = target_of(proposal)
    text = target.read()
    unchanged = edit_of(proposal, target, text, text)
    label = unchanged.label
    if proposal.patch is None:
        raise _refusal("it was imported, with no record of the lines it wrote", label)
    patch = Patch.from_json(proposal.patch)
    if patch.removed_secret:
        raise _refusal("the lines it replaced held a secret, which was not kept", label)
    if text is None:
        return unchanged
    if patch.is_latest(text):
        return replace(unchanged, after=patch.revert(text))

    undone = _undone_patches(proposal, store)
    try:
        left = patch.revert(text, _lines_of(undone))
    except ConflictError as conflict:
        raise _refusal(f"{conflict}{_blame(conflict, proposal, store)}", label) from None
    edit = replace(unchanged, after=None if _is_husk(left or "", [patch, *undone]) else left)
    # What is left is text that the file never held before.
    if finding := next((finding for finding in edit.findings if finding.critical), None):
        raise _refusal(f"line {finding.line} would then break the rule {finding.rule_id}", label)
    return edit


def was_taken_out_by_hand(proposal: Proposal, store: Store) -> bool:
    """Whether nothing is left of an applied change, as after `git checkout`, and no later proposal is the cause."""
    if proposal.patch is None:
        return False
    patch, text = Patch.from_json(proposal.patch), target_of(proposal).read()
    if not patch.substance:
        return text is not None and not patch.is_latest(text) and not patch.is_visible_in(text)
    is_gone = set(patch.substance).isdisjoint(map(bare, split_lines(text or "")))
    return is_gone and not superseder(patch.substance, proposal, store)


def _undone_patches(proposal: Proposal, store: Store) -> list[Patch]:
    others = (other for other in store.rejected_for(proposal.folder) if other.relative_path == proposal.relative_path)
    return [Patch.from_json(other.patch) for other in others if other.patch]


def _lines_of(patches: list[Patch]) -> set[str]:
    return {bare(line) for patch in patches for hunk in patch.hunks if not hunk.removed for line in hunk.added}


def _is_husk(text: str, patches: list[Patch]) -> bool:
    """Whether one of `patches` made the file, and nothing remains of it but the frontmatter that they wrote."""
    lines = {bare(line) for line in split_lines(text) if line.strip()}
    is_hollow = not text[body_offset(text) :].strip(BOM + string.whitespace)
    return is_hollow and lines <= _lines_of(patches) and any(patch.created_file for patch in patches)


def _blame(conflict: ConflictError, proposal: Proposal, store: Store) -> str:
    later = superseder(conflict.lines.values(), proposal, store)
    return f", in proposal {later.id}, which can be undone first" if later else ""


def superseder(lines: Iterable[str], proposal: Proposal, store: Store) -> Proposal | None:
    """Return the later proposal that took out one of these lines, unless that was done by hand."""
    touched = set(map(bare, lines))
    for event in store.history(proposal.folder):
        if event.proposal_id == proposal.id and event.what == "applied":
            break
        later = store.get(event.proposal_id)
        hunks = Patch.from_json(later.patch).hunks if later.status == "applied" and later.patch else []
        if any(bare(line) in touched for hunk in hunks for line in hunk.removed):
            return later
    return None


def _refusal(cause: str, label: str) -> WorkshopError:
    return WorkshopError(f"Cannot undo: {cause}. Nothing was changed; edit {label} instead.")
