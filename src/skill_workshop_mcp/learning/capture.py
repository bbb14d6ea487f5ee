"""Turns a correction into a proposal, unless the workspace knows it already."""

import textwrap
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from skill_workshop_mcp.display import one_line
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.learning.conversations import ConversationId
from skill_workshop_mcp.learning.corrections.finder import Correction
from skill_workshop_mcp.learning.recall import catch_up
from skill_workshop_mcp.learning.relevance import covering_skill
from skill_workshop_mcp.learning.rulebook import RuleBook
from skill_workshop_mcp.learning.topics import GENERAL, TOPICS, topic_of
from skill_workshop_mcp.proposals.changes import WORKFLOW, Append
from skill_workshop_mcp.proposals.model import Draft, Proposal
from skill_workshop_mcp.proposals.workshop import Outcome, Workshop
from skill_workshop_mcp.safety.secrets import mask
from skill_workshop_mcp.skills.passages import passages
from skill_workshop_mcp.skills.search.query import Query

_MAX_TITLE = 72
_SKILLS_COMPARED = 5  # A skill that states a rule ranks high for the rule's own words.


class Statement(NamedTuple):
    """A passage of a skill that states a rule."""

    skill_path: str
    text: str


class Capture:
    """One round of capture. It reads the store and each skill once, so make a new one for each turn."""

    def __init__(self, workshop: Workshop) -> None:
        self._workshop = workshop
        self._skills: dict[str, RuleBook[Statement]] = {}
        catch_up(workshop)

    def statement_of(self, rule: str) -> Statement | None:
        """Return where a skill on disk already says this, in any words."""
        catalog = self._workshop.catalog
        ranked = [skill.path for skill, _ in self._workshop.index.rank(Query.parse(rule), _SKILLS_COMPARED)]
        collections = [topic.skill_name for topic in (*TOPICS, GENERAL) if topic.skill_name in catalog.skills]
        for path in (*ranked, *collections):
            if path not in self._skills:
                self._skills[path] = RuleBook()
                for passage in passages(catalog.text(catalog.skills[path])):
                    self._skills[path].add(passage.text, Statement(path, passage.text))
            if statement := self._skills[path].find(rule):
                return statement
        return None

    def earlier_proposal(self, rule: str) -> Proposal | None:
        """Return a proposal of this rule that is still open, or that a person rejected, undid or reworded."""
        return self._proposed.find(rule)

    def propose(self, correction: Correction, conversation: ConversationId, reason: str) -> Outcome:
        """Queue a rule for the skill that covers its subject, else for its topic's."""
        topic = topic_of(correction.rule)
        body = "- " + textwrap.indent(correction.rule, "  ").lstrip()
        draft = Draft(
            skill_name=topic.skill_name,
            change=Append(WORKFLOW, body, topic.description),
            title=title_of(correction.rule),
            reason=reason,
            source="agent_end",
            evidence=correction.evidence,
            agent_id=conversation.agent or None,
            session_id=conversation.session or None,
        )
        if skill := covering_skill(self._workshop.index, correction.rule):
            # That skill may be full, or a link that leaves the workspace.
            with suppress(WorkshopError):
                return self._workshop.propose(replace(draft, skill_name=skill.path, change=Append(WORKFLOW, body)))
        return self._workshop.propose(draft)

    @cached_property
    def _proposed(self) -> RuleBook[Proposal]:
        store = self._workshop.store
        declined = (proposal for proposal in store.every("rejected") if proposal.closed_because != "overflow")
        rules: RuleBook[Proposal] = RuleBook()
        for proposal in chain(store.open_proposals(), declined):
            if not proposal.relative_path:
                for passage in passages(proposal.change.body):
                    rules.add(passage.text, proposal)
        return rules


def title_of(rule: str) -> str:
    return one_line(mask(rule).strip().removeprefix("- "), _MAX_TITLE)
