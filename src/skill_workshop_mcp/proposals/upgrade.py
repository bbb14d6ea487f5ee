"""Before rules had a heading of their own, capture added them to a skill's steps, where they would now go silent."""

import logging
from collections.abc import Iterator
from itertools import filterfalse

from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.errors import StoreError, WorkshopError
from skill_workshop_mcp.proposals.decisions import rules_of
from skill_workshop_mcp.proposals.workshop import Workshop
from skill_workshop_mcp.rules import form
from skill_workshop_mcp.rules.book import MAX_FILE_BYTES
from skill_workshop_mcp.rules.rule import Rule
from skill_workshop_mcp.skills import names
from skill_workshop_mcp.skills.catalog import Skill
from skill_workshop_mcp.skills.topics import STOCK_DESCRIPTIONS
from skill_workshop_mcp.store.changes import Append
from skill_workshop_mcp.store.clearing import expire_idle_stores
from skill_workshop_mcp.store.glance import RULES_TO_MOVE
from skill_workshop_mcp.store.proposal import Draft, Proposal
from skill_workshop_mcp.text.display import counted

logger = logging.getLogger(__name__)

THE_UPGRADE = "the upgrade"

_REASON = "An earlier release captured these. Only what is under Standing rules is given to the agent as a rule."


def finish_upgrade(settings: Settings, patience: float) -> None:
    """Queue one proposal for each skill that has such rules. They push nothing out of the queue."""
    with Workshop(settings, actor=THE_UPGRADE, patience=patience) as workshop:
        applied = [proposal for proposal in workshop.store.every("applied") if not proposal.relative_path]
        for draft in _moves(workshop, applied):
            try:
                workshop.propose(draft, has_room=True)
            except StoreError:
                raise
            except WorkshopError as exc:
                logger.warning("the rules in %s cannot be moved under Standing rules: %s", draft.skill_name, exc)
        workshop.store.set_fact(RULES_TO_MOVE, False)
    expire_idle_stores(settings)


def _moves(workshop: Workshop, applied: list[Proposal]) -> Iterator[Draft]:
    catalog = workshop.catalog
    captured_in = {proposal.skill_name for proposal in applied if proposal.source == "agent_end"}
    wanted = {name.casefold() for name in (*captured_in, *STOCK_DESCRIPTIONS)}
    # A skill may have moved into a group since, and two groups may each have one of that name.
    paths = {found.path for found in catalog.folders.walk() if found.path.rpartition("/")[2].casefold() in wanted}
    for path in sorted(filterfalse(names.is_archived, paths)):
        skill = catalog.skills.get(path)
        own = [proposal for proposal in applied if skill and proposal.skill_name == skill.name]
        if skill and (rules := _stranded(skill, catalog.text(skill), own)):
            body, ids = "\n".join(map(form.written, rules)), " ".join(rule.id for rule in rules)
            yield Draft(
                skill_name=path,
                change=Append(form.STANDING_RULES, body, replaces=ids),
                title=f"Move {counted(len(rules), 'captured rule')} under Standing rules",
                reason=_REASON,
            )


def _stranded(skill: Skill, text: str, applied: list[Proposal]) -> list[Rule]:
    """The store says what was captured here. In a topic's skill, what a teammate captured is there too."""
    if form.is_collection(skill.path) or len(text) > MAX_FILE_BYTES:
        return []  # Every item of the one is a rule already, and no item of the other can be.
    captured = {rule.id for proposal in applied if proposal.source == "agent_end" for rule in rules_of(proposal)}
    suggested = {rule.id for proposal in applied if proposal.source != "agent_end" for rule in rules_of(proposal)}
    is_topic = STOCK_DESCRIPTIONS.get(skill.name) == skill.description
    steps = [item for item in form.items_in(text, skill.path) if not item.is_rule]
    found = (
        item.rule
        for item in steps
        if item.rule.id in captured or (is_topic and not item.lead_lines and item.rule.id not in suggested)
    )
    return list({rule.id: rule for rule in found}.values())
