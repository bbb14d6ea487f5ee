"""The way of every draft that is not a captured correction: queue it, get a second opinion, perhaps apply it."""

import logging
from collections.abc import Sequence
from pathlib import Path

from skill_workshop_mcp.actions import approving
from skill_workshop_mcp.actions.flow import AskModel, Call, Flow
from skill_workshop_mcp.actions.reading import summary
from skill_workshop_mcp.proposals.decisions import rules_of
from skill_workshop_mcp.proposals.rehearsal import default_description, target_of
from skill_workshop_mcp.proposals.workshop import Outcome, Workshop
from skill_workshop_mcp.review.answers import AnswerError, read_opinion
from skill_workshop_mcp.review.brief import second_opinion_brief
from skill_workshop_mcp.rules import form
from skill_workshop_mcp.safety.finding import Finding
from skill_workshop_mcp.safety.secrets import mask
from skill_workshop_mcp.skills import names, tree
from skill_workshop_mcp.store.changes import Append, Create
from skill_workshop_mcp.store.proposal import MODEL_REVIEW, Draft, Proposal
from skill_workshop_mcp.text.display import counted, one_line
from skill_workshop_mcp.text.json_data import Json, present

logger = logging.getLogger(__name__)

_OPINION_TOKENS = 1000
_MAX_REASON = 300


def submit(call: Call, draft: Draft, *, apply: bool | None, revises: str | None = None) -> Flow[Json]:
    """Return the result of `suggest`. With `apply` None, the policy decides."""
    to_apply = wants_to_apply(call, apply)
    return (
        yield from carry_on(call, call.workshop.propose(draft, revises=revises, to_apply=to_apply), to_apply=to_apply)
    )


def wants_to_apply(call: Call, apply: bool | None) -> bool:
    return call.workshop.settings.approval_policy == "auto" if apply is None else apply


def carry_on(call: Call, outcome: Outcome, *, to_apply: bool) -> Flow[Json]:
    """Take a proposal that has just been queued the rest of the way."""
    workshop, proposal = call.workshop, outcome.proposal
    if outcome.changes_nothing:
        return {"status": "unchanged", "message": f"{proposal.skill_name} already reads that way. Nothing was stored."}

    similar, closed = _advise(call, proposal), outcome.overflowed
    if proposal.status == "pending" and call.caller.can_ask_model and workshop.settings.uses_model:
        outcome = Outcome((yield from _second_opinion(workshop, proposal, similar)))

    message = None
    if outcome.status == "applied" and outcome.proposal.criticals:
        message = "A model judged this unsafe, but it had been applied in the meantime. Use undo to take it out."
    if outcome.status == "pending" and to_apply:
        outcome, message = yield from approving.apply(call, proposal.id)
    overflowed = note_overflow(call, [*closed, *(workshop.make_room(outcome.proposal) if to_apply else ())])
    return result_of(outcome.proposal, message) | present({"similar": similar or None, "overflowed": overflowed})


def result_of(proposal: Proposal, message: str | None) -> Json:
    result: Json = {"status": proposal.status, "proposal": proposal.to_json()}
    if proposal.status == "applied":
        folder = Path(proposal.workspace_dir, proposal.skills_dir, proposal.folder)
        result["skillPath"] = str(folder / (tree.skill_file_in(folder) or names.SKILL_FILE))
        if proposal.relative_path:
            result["filePath"] = str(folder / proposal.relative_path)
    elif proposal.status == "quarantined":
        message = "Nothing was written. Revise the text as the findings say, or reject the proposal."
    return result | present({"message": message})


def note_overflow(call: Call, closed: Sequence[Proposal]) -> list[str] | None:
    """Warn of the proposals that made room, and return their ids."""
    if not closed:
        return None
    call.warnings.append(
        f"maxPending is {call.workshop.settings.max_pending}, so {counted(len(closed), 'older proposal')} closed "
        f"as overflow: {', '.join(p.short_id for p in closed)}. Nothing was deleted; undo reopens one."
    )
    return [proposal.id for proposal in closed]


def _advise(call: Call, proposal: Proposal) -> list[Json]:
    """Warn of what the caller may not expect, and return the skills that a new one would resemble."""
    change, name = proposal.change, proposal.skill_name
    if not isinstance(change, Create | Append) or call.arguments.rule:
        return []
    if isinstance(change, Append) and form.is_standing_heading(change.section) and not rules_of(proposal):
        call.warnings.append("Only a list item is a rule, so this text will not be given as one. Use remember.")
    has_description = change.description not in (None, default_description(name))
    if target_of(proposal).path.exists():
        if has_description and call.arguments.description:
            call.warnings.append(f"{name} exists and keeps its description. Change that with oldText and newText.")
        return []
    if (portable := names.portable(name)) != name:
        call.warnings.append(
            f"The name {name} is outside the Agent Skills format. Its portable spelling is {portable}."
        )
    text = f"{name}\n{change.description if has_description else ''}\n{change.body}"
    return [summary(hit.skill) for hit in call.workshop.index.similar(text)]


def _second_opinion(workshop: Workshop, proposal: Proposal, similar: list[Json]) -> Flow[Proposal]:
    """A model can add a finding, and never clears one. If it fails, the rules' verdict stands."""
    others = [
        other for other in workshop.store.open_proposals() if other.status == "pending" and other.id != proposal.id
    ]
    try:
        answer = yield AskModel("second opinion", second_opinion_brief(proposal, others), _OPINION_TOKENS)
        opinion = read_opinion(answer)
    except AnswerError as exc:
        logger.warning("second opinion skipped: %s", exc)
        return workshop.store.get(proposal.id)
    similar += [{"id": p.id, "name": p.skill_name, "title": p.title} for p in others if p.id == opinion.duplicate_of]
    if not opinion.is_unsafe:
        return workshop.store.get(proposal.id)
    reason = one_line(mask(opinion.reason), _MAX_REASON) or "it gave no reason."
    return workshop.condemn(proposal.id, Finding("critical", MODEL_REVIEW, f"A model judged this unsafe: {reason}", 1))
