"""Carries out a write once it is approved, asking a person if the settings call for one."""

from collections.abc import Callable

from skill_workshop_mcp.actions.flow import APPROVED, AskPerson, Call, Flow
from skill_workshop_mcp.proposals.approval import AT_COMMAND_LINE, Approval
from skill_workshop_mcp.proposals.edit import Edit
from skill_workshop_mcp.proposals.rehearsal import default_description
from skill_workshop_mcp.proposals.workshop import Outcome
from skill_workshop_mcp.review.answers import AnswerError
from skill_workshop_mcp.skills.topics import TOPICS
from skill_workshop_mcp.store.changes import WORKFLOW, Replace
from skill_workshop_mcp.store.proposal import Proposal
from skill_workshop_mcp.text.display import counted, inert, one_line

_MAX_LINE = 240
_SURELY_SEEN = 66  # What fits after the label in a terminal of 80 columns.


def apply(call: Call, proposal_id: str) -> Flow[tuple[Outcome, str | None]]:
    """Return the outcome and, if nothing was written for want of approval, a message that says how to give it."""
    return _with_approval(call, "apply", lambda approval: call.workshop.apply(proposal_id, approval))


def undo(call: Call, proposal_id: str) -> Flow[tuple[Outcome, str | None]]:
    return _with_approval(call, "undo", lambda approval: call.workshop.undo(proposal_id, approval))


def question(verb: str, proposal: Proposal, edit: Edit) -> str:
    """Return the form's message. Claude Code shows only the start of three lines, so what matters most comes first."""
    added, removed = (sum(len(getattr(run, side)) for run in edit.runs) for side in ("new", "old"))
    deed = "Undo a change to" if verb == "undo" else "Create" if edit.before is None else "Change"
    gist = _gist(proposal)
    is_whole = len(gist) <= _SURELY_SEEN
    cautions = [f"It {edit.power}."] if edit.power else []
    cautions += [f"Line {finding.line}: {finding.message}" for finding in edit.findings]
    verdict = f"{counted(len(cautions), 'warning')}." if cautions else "Scan clean."
    pointer = "" if is_whole else f"Read it all with `skill-workshop show {proposal.short_id}`."
    lines = (
        f"{deed} {edit.label}? (+{added} -{removed} lines)",
        f"Text: {gist}" if is_whole else f"Starts: {gist}",
        " ".join((verdict, pointer, *(cautions or [proposal.reason]))),
    )
    return "\n".join((*(one_line(line, _MAX_LINE) for line in lines), "", inert(edit.diff)))


def _with_approval(call: Call, verb: str, write: Callable[[Approval], Outcome]) -> Flow[tuple[Outcome, str | None]]:
    caller = call.caller
    person = AT_COMMAND_LINE if caller.is_person else None
    outcome = write(Approval(person=person, seal=caller.seal, could_ask=caller.can_ask_person))
    if (edit := outcome.needs_person) is None:
        return outcome, None

    cause = "the file has changed since the diff was shown"
    if caller.can_ask_person:
        try:
            reply = yield AskPerson(question(verb, outcome.proposal, edit))
        except AnswerError as exc:
            reply = str(exc)
        if reply != APPROVED:
            cause = reply
        elif (outcome := write(Approval(person="a person, in the host's form", seal=edit.seal))).needs_person is None:
            return outcome, None
    elif not caller.is_person:
        cause = f"{f'this {edit.power}, so ' if edit.power else ''}a person must approve, and this client cannot ask"
    command = f"skill-workshop {verb} {outcome.proposal.short_id}"
    return outcome, f"Nothing was written: {cause}. The user can approve it later by running `{command}`."


def _gist(proposal: Proposal) -> str:
    """Return all the words that the proposal's author chose, on one line."""
    change = proposal.change
    if isinstance(change, Replace):
        return one_line(f'"{change.old_text}" becomes "{change.new_text}"', _MAX_LINE)
    texts = change.to_json()
    stock = {WORKFLOW, default_description(proposal.skill_name), *(topic.description for topic in TOPICS)}
    chosen = [f"({key}: {texts[key]})" for key in ("section", "description") if texts.get(key, WORKFLOW) not in stock]
    return one_line(" ".join((change.body.removeprefix(f"## {WORKFLOW}"), *chosen)), _MAX_LINE)
