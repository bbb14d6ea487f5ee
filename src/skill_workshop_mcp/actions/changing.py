"""The actions that make proposals and decide on them."""

from skill_workshop_mcp.actions import approving, drafts
from skill_workshop_mcp.actions.arguments import required
from skill_workshop_mcp.actions.flow import Call, Flow
from skill_workshop_mcp.actions.submitting import note_overflow, result_of, submit
from skill_workshop_mcp.text.json_data import Json, present


def suggest(call: Call) -> Flow[Json]:
    return submit(call, drafts.suggestion(call.arguments, call.warnings), apply=call.arguments.apply)


def revise(call: Call) -> Flow[Json]:
    old = call.workshop.store.get(required("id", call.arguments.id))
    draft = drafts.revision(old, call.arguments, call.warnings, by_person=call.caller.is_person)
    return submit(call, draft, apply=call.arguments.apply, revises=old.id)


def write_support_file(call: Call) -> Flow[Json]:
    result = yield from submit(call, drafts.support_file(call.arguments), apply=call.arguments.apply is not False)
    return result | {"status": "written"} if result["status"] == "applied" else result


def apply(call: Call) -> Flow[Json]:
    outcome, message = yield from approving.apply(call, required("id", call.arguments.id))
    return result_of(outcome.proposal, message)


def reject(call: Call) -> Json:
    return call.workshop.reject(required("id", call.arguments.id), call.arguments.reason).to_json()


def undo(call: Call) -> Flow[Json]:
    outcome, message = yield from approving.undo(call, required("id", call.arguments.id))
    notes = {"message": message, "overflowed": note_overflow(call, outcome.overflowed)}
    return {"status": outcome.status, "proposal": outcome.proposal.to_json(), **present(notes)}
