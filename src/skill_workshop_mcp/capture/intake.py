"""Turns a correction into a proposal, unless the workspace knows it already."""

import textwrap
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from skill_workshop_mcp.capture.corrections.finder import Correction
from skill_workshop_mcp.capture.recall import catch_up
from skill_workshop_mcp.errors import StoreError, WorkshopError
from skill_workshop_mcp.proposals.workshop import Outcome, Workshop
from skill_workshop_mcp.rules.routing import covering_skill
from skill_workshop_mcp.rules.rulebook import RuleBook
from skill_workshop_mcp.safety.secrets import mask
from skill_workshop_mcp.skills.passages import passages
from skill_workshop_mcp.skills.search.query import Query
from skill_workshop_mcp.skills.topics import TOPICS, topic_of
from skill_workshop_mcp.store.changes import WORKFLOW, Append, Change
from skill_workshop_mcp.store.conversations import ConversationId
from skill_workshop_mcp.store.proposal import Draft, Proposal
from skill_workshop_mcp.text.display import one_line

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

    def statement_of(self, rule: str) -> Statement | None:
        """Return where a skill on disk already says this, in any words."""
        catalog = self._workshop.catalog
        if not self._skills:
            catch_up(self._workshop)
        ranked = [skill for skill, _ in self._workshop.index.rank(Query.parse(rule), _SKILLS_COMPARED)]
        collections = (catalog.skills.get(topic.skill_name) for topic in TOPICS)
        for skill in filter(None, (*ranked, *collections)):
            if (path := skill.path) not in self._skills:
                self._skills[path] = RuleBook()
                for passage in passages(catalog.text(skill)):
                    self._skills[path].add(passage.text, Statement(path, passage.text))
            if statement := self._skills[path].find(rule):
                return statement
        return None

    def earlier_proposal(self, rule: str) -> Proposal | None:
        """Return a proposal of this rule that is still open, or that a person rejected, undid or reworded."""
        return self._proposed.find(rule)

    def was_declined(self, change: Change) -> bool:
        """Whether a person has turned down this very change, or every rule in it."""
        earlier = [self.earlier_proposal(passage.text) for passage in passages(change.body)]
        is_all_declined = bool(earlier) and all(proposal and not proposal.is_open for proposal in earlier)
        return is_all_declined or any(proposal.change == change for proposal in self._declined)

    def propose(
        self, correction: Correction, conversation: ConversationId, reason: str, *, to_apply: bool = False
    ) -> Outcome:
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
            try:
                routed = replace(draft, skill_name=skill.path, change=Append(WORKFLOW, body))
                return self._workshop.propose(routed, to_apply=to_apply)
            except StoreError:
                raise
            except WorkshopError:
                pass  # That skill is full, or a link that leaves the workspace.
        return self._workshop.propose(draft, to_apply=to_apply)

    @cached_property
    def _declined(self) -> list[Proposal]:
        return [proposal for proposal in self._workshop.store.every("rejected") if proposal.was_declined]

    @cached_property
    def _proposed(self) -> RuleBook[Proposal]:
        rules: RuleBook[Proposal] = RuleBook()
        for proposal in (*self._workshop.store.open_proposals(), *self._declined):
            if not proposal.relative_path:
                for passage in passages(proposal.change.body):
                    rules.add(passage.text, proposal)
        return rules


def title_of(rule: str) -> str:
    return one_line(mask(rule).strip().removeprefix("- "), _MAX_TITLE)
