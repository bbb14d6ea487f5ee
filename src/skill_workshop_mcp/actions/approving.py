"""Carries out a write once it is approved, asking a person if the settings call for one."""

from collections.abc import Callable

from skill_workshop_mcp.actions.flow import APPROVED, AskPerson, Call, Flow
from skill_workshop_mcp.display import counted, inert, one_line
from skill_workshop_mcp.learning.answers import AnswerError
from skill_workshop_mcp.proposals.approval import Approval
from skill_workshop_mcp.proposals.changes import Replace
from skill_workshop_mcp.proposals.edit import Edit
from skill_workshop_mcp.proposals.model import Proposal
from skill_workshop_mcp.proposals.workshop import Outcome

_LINE = 160  # Two rows of a terminal.


def apply(call: Call, proposal_id: str) -> Flow[tuple[Outcome, str | None]]:
    """Return the outcome and, if nothing was written for want of approval, a message that says how to give it."""
    return _with_approval(call, "apply", lambda approval: call.workshop.apply(proposal_id, approval))


def undo(call: Call, proposal_id: str) -> Flow[tuple[Outcome, str | None]]:
    return _with_approval(call, "undo", lambda approval: call.workshop.undo(proposal_id, approval))


def question(verb: str, proposal: Proposal, edit: Edit) -> str:
    """Return the form's message. Some hosts show three lines, so those say where, what, and what to beware of."""
    added, removed = (sum(len(getattr(run, side)) for run in edit.runs) for side in ("new", "old"))
    deed = "Undo a change to" if verb == "undo" else "Create" if edit.before is None else "Change"
    cautions = [f"This {edit.power}."] if edit.power else []
    cautions += [f"Warning, line {finding.line}: {finding.message}" for finding in edit.findings]
    lines = (
        f"{deed} {edit.label}? ({counted(added, 'line')} added, {removed} removed)",
        f"{'Takes back' if verb == 'undo' else 'Text'}: {_gist(proposal)}",
        " ".join(cautions) or f"The scan found nothing. Reason: {proposal.reason}",
    )
    return "\n".join((*(one_line(line, 2 * _LINE) for line in lines), "", inert(edit.diff)))


def _with_approval(call: Call, verb: str, write: Callable[[Approval], Outcome]) -> Flow[tuple[Outcome, str | None]]:
    caller = call.caller
    person = "a person, at the command line" if caller.is_person else None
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
    change = proposal.change
    if isinstance(change, Replace):
        return f'"{one_line(change.old_text, _LINE // 2)}" becomes "{one_line(change.new_text, _LINE)}"'
    text = " ".join(line for line in change.body.splitlines() if proposal.relative_path or not line.startswith("#"))
    gist = one_line(text or change.body, _LINE)
    return f"{gist} (more in the diff)" if gist.endswith("…") else gist
