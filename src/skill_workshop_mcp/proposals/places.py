"""Says which file a proposal is for. A repository has several checkouts and skills folders, and may have moved."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.rules import form
from skill_workshop_mcp.rules.book import RuleBook
from skill_workshop_mcp.rules.rule import Rule
from skill_workshop_mcp.skills import names, tree
from skill_workshop_mcp.skills.catalog import Catalog
from skill_workshop_mcp.skills.folders import SkillFolders
from skill_workshop_mcp.store.changes import WORKFLOW, Append, Change, Create
from skill_workshop_mcp.store.proposal import Draft, Proposal


class Place(NamedTuple):
    workspace_dir: str
    skills_dir: str
    folder: str

    @classmethod
    def of(cls, proposal: Proposal) -> "Place":
        return cls(proposal.workspace_dir, proposal.skills_dir, proposal.folder)

    @property
    def path(self) -> Path:
        return Path(*self)


def place_for(draft: Draft, settings: Settings, catalog: Catalog) -> Place:
    """Rules go to the main checkout, which outlasts a worktree. Other changes stay where they were proposed."""
    if draft.workspace_dir and draft.skills_dir:
        return Place(draft.workspace_dir, draft.skills_dir, draft.skill_name)
    folder = _find(draft.skill_name, draft.change, catalog) or names.normalize(draft.skill_name)
    if settings.main_checkout == settings.workspace or not adds_rules(draft.change, folder):
        return Place(str(settings.workspace), catalog.skills_dir_of(folder), folder)
    there = (skill for skill in SkillFolders.of(settings, settings.main_checkout).walk(folder) if skill.path == folder)
    return Place(str(settings.main_checkout), next((skill.skills_dir for skill in there), settings.skills_dir), folder)


def relocated(proposal: Proposal, settings: Settings, catalog: Catalog) -> Proposal:
    """Follow what has moved while a proposal waited: its checkout, or its skill into a group."""
    if proposal.scope == "personal":
        return replace(proposal, workspace_dir=str(settings.data_dir))
    if Path(proposal.workspace_dir) != settings.workspace and Path(proposal.workspace_dir) not in settings.checkouts:
        proposal = replace(proposal, workspace_dir=str(settings.main_checkout))
    is_here = Path(proposal.workspace_dir) == settings.workspace and proposal.skills_dir in settings.skills_dirs
    if is_here and not tree.skill_file_in(Place.of(proposal).path):
        # An undo takes its lines out wherever they are now.
        is_written = proposal.status == "applied"
        folder = catalog.find(proposal.folder) if is_written else _find(proposal.folder, change_of(proposal), catalog)
        if folder:
            return replace(proposal, folder=folder, skills_dir=catalog.skills_dir_of(folder))
    return proposal


def check_checkout(proposal: Proposal, removed: Sequence[Rule], settings: Settings) -> None:
    """Refuse to change a worktree's copy of a rule, since it is the main checkout's that is given."""
    if not removed or proposal.scope == "personal" or Path(proposal.workspace_dir) == settings.main_checkout:
        return
    book = RuleBook(settings)
    for rule in removed:
        if any(file.checkout == settings.main_checkout for file, _ in book.places(rule.id)):
            raise WorkshopError(
                f"That changes only this worktree's copy of the rule {rule.id}, which would stay in force. "
                "Use remember with replaces, or forget."
            )


def adds_rules(change: Change, folder: str) -> bool:
    """Whether a change's list items become rules."""
    is_standing = isinstance(change, Append) and form.is_standing_heading(change.section)
    return is_standing or (isinstance(change, Append | Create) and form.is_collection(folder))


def change_of(proposal: Proposal) -> Change:
    """A correction that version 1 queued names a skill's steps, where it would never be given as a rule."""
    change = proposal.change
    is_captured = proposal.source == "agent_end" and not form.is_collection(proposal.folder)
    if is_captured and isinstance(change, Append) and change.section == WORKFLOW:
        return replace(change, section=form.STANDING_RULES)
    return change


def _find(name: str, change: Change, catalog: Catalog) -> str | None:
    """A rule does not follow a skill's name into the archive, from which none is given."""
    folder = catalog.find(name)
    if folder and names.is_archived(folder) and not names.is_archived(name) and adds_rules(change, folder):
        return None
    return folder
