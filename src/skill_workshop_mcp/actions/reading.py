"""The actions that look at proposals and skills, and `feedback`."""

from contextlib import suppress

from skill_workshop_mcp.actions.arguments import missing, required
from skill_workshop_mcp.actions.flow import Call
from skill_workshop_mcp.errors import StoreError, WorkshopError
from skill_workshop_mcp.proposals.decisions import rules_of
from skill_workshop_mcp.proposals.workshop import Workshop
from skill_workshop_mcp.skills import names
from skill_workshop_mcp.skills.catalog import Catalog, Skill
from skill_workshop_mcp.store.proposal import Proposal, Status
from skill_workshop_mcp.store.usage import UsageLog
from skill_workshop_mcp.text.json_data import Json, present

_FILES_NAMED = 20


def status(call: Call) -> Json:
    counts = call.workshop.store.counts()
    return {"workspaceDir": str(call.workshop.settings.workspace), **{str(key): n for key, n in counts.items()}}


def list_pending(call: Call) -> Json:
    return _page(call, call.arguments.status)


def list_quarantine(call: Call) -> Json:
    return _page(call, "quarantined")


def inspect(call: Call) -> Json:
    return inspected(call.workshop, call.workshop.store.get(required("id", call.arguments.id)))


def search(call: Call) -> Json:
    workshop = call.workshop
    hits = workshop.index.search(required("query", call.arguments.query), call.arguments.limit)
    with suppress(StoreError):
        UsageLog(workshop.store).observe(workshop.catalog.skills)
    return {"skills": [{**summary(hit.skill), "excerpt": hit.excerpt} for hit in hits]}


def read(call: Call) -> Json:
    catalog = call.workshop.catalog
    skill = find_skill(catalog, required("skillName", call.arguments.skill_name))
    file = _file_of(skill, call.arguments.relative_path or skill.main)
    content, uri = catalog.read(skill, file), names.to_uri(f"{skill.path}/{file}")
    if b"\0" in content:
        raise WorkshopError(f"{file} is not text. Read it as the resource {uri}.")
    if (text := content.decode(errors="replace")).encode() != content:
        call.warnings.append(f"{file} is not UTF-8, so some characters are lost here. The resource has its bytes.")
    count_read(call.workshop, skill)
    return {"name": skill.name, "uri": uri, "content": text, "files": sorted(skill.files)}


def feedback(call: Call) -> Json:
    skill = find_skill(call.workshop.catalog, required("skillName", call.arguments.skill_name))
    if call.arguments.outcome is None:
        raise missing("outcome")
    usage = UsageLog(call.workshop.store)
    usage.add(call.arguments.outcome, skill.path, call.arguments.reason or "")
    return {"name": skill.name, **usage.usage_of(skill.path).to_json()}


def with_diff(workshop: Workshop, proposal: Proposal) -> Json:
    proposal = workshop.as_of_now(proposal)
    return proposal.to_json() | {"diff": proposal.diff}


def replay_of(workshop: Workshop, proposal: Proposal) -> str:
    """Say what an open proposal's guards would have stopped in past conversations. Empty if it has none."""
    from skill_workshop_mcp.audit.replay import replay_line  # Here, so that the server starts without it.

    return replay_line(workshop.settings, rules_of(proposal)) if proposal.status == "pending" else ""


def inspected(workshop: Workshop, proposal: Proposal) -> Json:
    return with_diff(workshop, proposal) | present({"replay": replay_of(workshop, proposal) or None})


def summary(skill: Skill) -> Json:
    return {"name": skill.name, "description": skill.description, "uri": skill.uri}


def find_skill(catalog: Catalog, name: str) -> Skill:
    """Return a skill as it is on disk now, which may be a moment ahead of the watcher."""
    catalog.refresh([names.match(name, catalog.skills) or ""])
    return catalog.require(name)


def count_read(workshop: Workshop, skill: Skill) -> None:
    """Skills stay readable when the store does not work."""
    with suppress(StoreError):
        usage = UsageLog(workshop.store)
        usage.observe(workshop.catalog.skills)
        usage.add("read", skill.path)


def _page(call: Call, status: Status) -> Json:
    proposals, cursor = call.workshop.store.page(status, call.arguments.cursor)
    return present({"proposals": [proposal.to_json() for proposal in proposals], "nextCursor": cursor})


def _file_of(skill: Skill, relative_path: str) -> str:
    file = relative_path.replace("\\", "/").removeprefix("./")
    if names.is_skill_file(file):
        return skill.main
    if file not in skill.files:
        files = ", ".join(sorted(skill.files)[:_FILES_NAMED])
        raise WorkshopError(f"relativePath {relative_path[:200]!r} is not a file inside {skill.name}. It has: {files}.")
    return file
