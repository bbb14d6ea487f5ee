"""The actions that make proposals and decide on them."""

from skill_workshop_mcp.actions import approving, drafts
from skill_workshop_mcp.actions.arguments import required
from skill_workshop_mcp.actions.flow import Call, Flow
from skill_workshop_mcp.actions.submitting import note_overflow, result_of, submit
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.skills.outline import Outline
from skill_workshop_mcp.store.changes import Replace
from skill_workshop_mcp.text.json_data import Json, present
from skill_workshop_mcp.text.lines import with_line_feeds


def suggest(call: Call) -> Flow[Json]:
    draft = drafts.suggestion(call.arguments, call.warnings)
    if isinstance(draft.change, Replace) and call.arguments.section:
        _check_section(call, draft.skill_name, draft.change.old_text, call.arguments.section)
    return submit(call, draft, apply=call.arguments.apply)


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


def _check_section(call: Call, skill_name: str, old_text: str, section: str) -> None:
    """A replace takes the first match, whatever the section, so a later match there would be the wrong one."""
    catalog = call.workshop.catalog
    skill = catalog.skills.get(catalog.find(skill_name) or "")
    outline = Outline(with_line_feeds(catalog.text(skill)) if skill else "")
    if heading := outline.find(section.strip().lstrip("#")):
        lines, wanted = outline.section(heading), with_line_feeds(old_text)
        above, inside = outline.lines[outline.body_start : lines.start], outline.lines[lines.start : lines.stop]
        if wanted in "".join(above) and wanted in "".join(inside):
            raise WorkshopError(
                "A replace does not use section, and oldText also stands above that one. Give a longer oldText."
            )
