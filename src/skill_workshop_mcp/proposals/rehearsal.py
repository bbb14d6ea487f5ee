"""Works out what a proposal would do to its file as that is now, and refuses what cannot work."""

from pathlib import Path

from skill_workshop_mcp.errors import StaleError, WorkshopError
from skill_workshop_mcp.proposals.edit import Edit
from skill_workshop_mcp.proposals.places import adds_rules, change_of
from skill_workshop_mcp.proposals.replacing import Anchor
from skill_workshop_mcp.rules import editing
from skill_workshop_mcp.rules.book import MAX_FILE_BYTES
from skill_workshop_mcp.rules.form import is_standing_heading
from skill_workshop_mcp.skills import document, frontmatter, names
from skill_workshop_mcp.skills.frontmatter import MAX_DESCRIPTION, Frontmatter
from skill_workshop_mcp.skills.target import Target
from skill_workshop_mcp.store.changes import WORKFLOW, Append, Create, Forget, Replace, SupportFile
from skill_workshop_mcp.store.proposal import Proposal
from skill_workshop_mcp.text.digests import digest
from skill_workshop_mcp.text.json_data import Json


def rehearse(proposal: Proposal, max_bytes: int) -> tuple[Edit, Json | None]:
    """Return the edit, and the anchor that ties a later rehearsal to the text that this one would overwrite."""
    target = target_of(proposal)
    before = target.read()
    anchor = proposal.anchor
    if not isinstance(proposal.change, Replace | Forget) and not proposal.change.body.strip():
        raise WorkshopError("body required. Give the text to write.")
    if names.is_archived(proposal.folder) and adds_rules(change_of(proposal), proposal.folder):
        raise WorkshopError(f"{proposal.folder} is archived, so a rule there would not be given. Name another skill.")
    # A body that cannot fit is refused before any parsing.
    _check_size(proposal.change.body, before, max_bytes)
    match change_of(proposal):
        case Create() | Append() as change:
            after = _grow(proposal.skill_name, before, change, max_bytes)
        case Forget(rule_id):
            after = editing.without_items(before or "", proposal.skill_name, [rule_id])
        case Replace(old_text, new_text):
            if before is None:
                raise WorkshopError(f"skill does not exist: {proposal.skill_name}. Suggest it with a body first.")
            place = Anchor(**anchor) if anchor else Anchor.find(before, old_text, new_text)
            after, anchor = place.replace(before, new_text), place.to_json()
            _check_structure(proposal.skill_name, before, after)
        case SupportFile(relative_path, body):
            after = body
            if anchor and anchor["digest"] != digest(before) and before != after:
                raise StaleError(f"{relative_path} has changed since")
            anchor = {"digest": digest(before)}
    _check_size(after, before, max_bytes)
    return edit_of(proposal, target, before, after), anchor


def target_of(proposal: Proposal) -> Target:
    return Target.locate(Path(proposal.workspace_dir), proposal.skills_dir, proposal.folder, proposal.relative_path)


def edit_of(proposal: Proposal, target: Target, before: str | None, after: str | None) -> Edit:
    is_personal = proposal.scope == "personal"
    path = target.path if is_personal else target.path.relative_to(proposal.workspace_dir)
    return Edit(target, path.as_posix(), before, after, is_personal)


def default_description(skill_name: str) -> str:
    return f"Use when a task involves {names.title(skill_name).lower()}."


def _grow(name: str, text: str | None, change: Create | Append, max_bytes: int) -> str:
    if text and len(text) > MAX_FILE_BYTES:  # Past any maxSkillBytes, and minutes of parsing to find that out.
        _check_size(text, None, max_bytes)
    section = change.section if isinstance(change, Append) else WORKFLOW
    if change.removes:
        text = editing.without_items(text or "", name, change.removes)
    if text is not None and text.strip("\ufeff \t\r\n"):
        if is_standing_heading(section):
            return editing.with_rules(text, name, change.body)
        # A create names no section, so its text is already in place wherever it stands.
        is_there = isinstance(change, Create) and document.holds(text, change.body)
        return text if is_there else document.append(text, section, change.body)

    description = (change.description or "").strip() or default_description(name)
    if len(description) > MAX_DESCRIPTION:
        raise WorkshopError(f"description is {len(description)} characters; shorten it to {MAX_DESCRIPTION} or fewer.")
    head = frontmatter.render(name, description)
    if isinstance(change, Create) and not document.repeated_headings("", change.body):
        return "\n".join([head, *document.tidy(change.body), ""])
    title = names.title(name)
    return document.append(head if title.lower() == section.lower() else f"{head}\n# {title}\n", section, change.body)


def _check_size(text: str, before: str | None, max_bytes: int) -> None:
    size = len(text.encode())
    if size > max_bytes and size > len((before or "").encode()):
        raise WorkshopError(
            f"The file would be too large: at least {size} bytes, and maxSkillBytes is {max_bytes}. "
            "Shorten the text, move detail to a support file, or raise the setting."
        )


def _check_structure(name: str, before: str, after: str) -> None:
    had = Frontmatter.parse(before).faults(name)
    if fault := next((fault for fault in Frontmatter.parse(after).faults(name) if fault not in had), None):
        raise WorkshopError(f"The replace would break the skill's frontmatter: {fault}. Change oldText or newText.")
    if repeated := document.repeated_headings(before, after):
        raise WorkshopError(f"The replace would repeat the heading {repeated[0]!r}. Append to that section instead.")
