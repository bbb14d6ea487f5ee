"""Carries out a write once it is approved, asking a person if the settings call for one."""

from collections.abc import Callable

from skill_workshop_mcp.actions.flow import APPROVED, AskPerson, Call, Flow
from skill_workshop_mcp.proposals.approval import AT_COMMAND_LINE, IN_FORM, Approval, Request
from skill_workshop_mcp.proposals.workshop import Outcome
from skill_workshop_mcp.review.answers import AnswerError
from skill_workshop_mcp.store.proposal import Proposal
from skill_workshop_mcp.text.display import inert, one_line, rows

_MAX_LINE = 240
_COLUMNS = 74  # In a terminal of 80, Claude Code cuts a longer line, and Codex wraps one of 77.


def apply(call: Call, proposal_id: str) -> Flow[tuple[Outcome, str | None]]:
    """Return the outcome and, if nothing was written for want of approval, a message that says how to give it."""
    return _with_approval(call, lambda approval: call.workshop.apply(proposal_id, approval))


def undo(call: Call, proposal_id: str) -> Flow[tuple[Outcome, str | None]]:
    return _with_approval(call, lambda approval: call.workshop.undo(proposal_id, approval))


def question(request: Request, proposal: Proposal, room: int | None) -> str | None:
    """Return the form's message, or None if a host that shows only `room` lines would hide some of the change."""
    edit = request.edit
    deeds = {"undo": "Undo a change to", "reopen": "Reopen a change to", "apply": "Change"}
    heading = f"{'Create' if request.verb == 'apply' and edit.before is None else deeds[request.verb]} {edit.label}?"
    cautions = [f"It {request.power}."] if request.power else []
    cautions += [f"Line {finding.line}: {finding.message}" for finding in edit.findings]
    if room is None:
        notes = (heading, *(cautions or [f"Scan clean. {proposal.reason}"]))
        return "\n".join((*(one_line(note, _MAX_LINE) for note in notes), "", inert(edit.diff)))
    lines = [row for line in (heading, *edit.changed_lines, *cautions) for row in rows(inert(line), _COLUMNS)]
    return "\n".join(lines) if len(lines) <= room else None


def _with_approval(call: Call, write: Callable[[Approval], Outcome]) -> Flow[tuple[Outcome, str | None]]:
    caller = call.caller
    person = AT_COMMAND_LINE if caller.is_person else None
    outcome = write(Approval(person=person, seal=caller.seal, could_ask=caller.can_ask_person))
    if (request := outcome.needs_person) is None:
        return outcome, None

    cause = "the file has changed since the diff was shown"
    if message := caller.can_ask_person and question(request, outcome.proposal, caller.form_lines):
        try:
            reply = yield AskPerson(message)
        except AnswerError as exc:
            reply = str(exc)
        if reply != APPROVED:
            cause = reply
        elif (outcome := write(Approval(person=IN_FORM, seal=request.edit.seal))).needs_person is None:
            return outcome, None
    elif caller.can_ask_person:
        cause = "a person must approve, and this client's form cannot show the whole change"
    elif not caller.is_person:
        because = f"this {request.stake}, so " if request.stake else ""
        cause = f"{because}a person must approve, and this client cannot ask"
    short_id = outcome.proposal.short_id
    if request.verb == "apply":
        way = f"`skill-workshop inbox` or `skill-workshop apply {short_id}`"
    else:
        way = f"`skill-workshop undo {short_id}`"
    return outcome, f"Nothing was written: {cause}. The user can approve it later by running {way}."
