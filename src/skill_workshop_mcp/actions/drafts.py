"""Turns the arguments of `suggest`, `revise` and `write_support_file` into a draft."""

from dataclasses import replace

from skill_workshop_mcp.actions.arguments import Arguments, missing, required
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.proposals.decisions import standing_rules_of
from skill_workshop_mcp.proposals.rehearsal import default_description
from skill_workshop_mcp.proposals.rule_drafts import new_rule, title_of
from skill_workshop_mcp.rules import form
from skill_workshop_mcp.skills import names
from skill_workshop_mcp.skills.frontmatter import Frontmatter
from skill_workshop_mcp.skills.target import support_path
from skill_workshop_mcp.store.changes import Append, Change, Create, Forget, Replace, SupportFile
from skill_workshop_mcp.store.proposal import Draft, Proposal
from skill_workshop_mcp.text.json_data import Json, present

_MAX_SECTION = 200
_REVISABLE = {
    "skill_name",
    "body",
    "section",
    "old_text",
    "new_text",
    "description",
    "relative_path",
    "title",
    "reason",
}


def suggestion(arguments: Arguments, warnings: list[str]) -> Draft:
    name = required("skillName", arguments.skill_name)
    return _draft(name, _change(name, arguments, warnings), arguments)


def support_file(arguments: Arguments) -> Draft:
    name = required("skillName", arguments.skill_name)
    path = support_path(required("relativePath", arguments.relative_path))
    draft = _draft(name, SupportFile(path, required("body", arguments.body)), arguments)
    return replace(draft, title=draft.title or f"Support file: {path}")


def revision(old: Proposal, arguments: Arguments, warnings: list[str], *, by_person: bool) -> Draft:
    """Return `old` with the fields that were given in place of its own."""
    given = arguments.model_dump(by_alias=True, exclude_unset=True, include=_REVISABLE)
    if not given:
        raise WorkshopError("Nothing to revise. Give a new body, or another field to change.")
    if isinstance(old.change, Forget):
        raise WorkshopError("A proposal to forget a rule has no text to revise. Apply it, or reject it.")
    if "relativePath" in given and not old.relative_path:
        raise WorkshopError("This proposal is for a SKILL.md, so it has no relativePath. Use write_support_file.")
    if old.relative_path and (unused := given.keys() & {"section", "oldText", "newText", "description"}):
        raise WorkshopError(f"A support file has no {min(unused)}. Give its whole text as body.")
    if "body" in given and "section" not in given and (rules := standing_rules_of(old)):
        given["body"] = _as_rules(given["body"])
        if old.title == title_of(rules[0].text):
            given.setdefault("title", title_of(form.read_items(given["body"])[0].text))
    notes = {"title": old.title, "reason": old.reason, "sessionId": old.session_id, "agentId": old.agent_id}
    kept = {"skillName": old.folder, **present(notes), **old.change.to_json()}
    merged = Arguments.read({key: kept[key] for key in kept.keys() - _outdated(old, given)} | given)
    if old.source == "agent_end" and arguments.body and not arguments.title:
        merged = merged.model_copy(update={"title": title_of(arguments.body)})
    draft = support_file(merged) if old.relative_path else suggestion(merged, warnings)
    if old.change.removes and isinstance(draft.change, Append):
        if "skillName" in given:
            raise WorkshopError("This proposal takes a rule out of its skill, so it cannot move. Reject it first.")
        draft = replace(draft, change=replace(draft.change, replaces=" ".join(old.change.removes)))
    if (by_person and "section" not in given) or given.keys() <= {"skillName", "title", "reason"}:
        return replace(draft, source=old.source, evidence=old.evidence)
    # An agent's new text must not pass for what the user said.
    return draft if old.source == "tool" else replace(draft, reason=arguments.reason or "Revised through the tool.")


def _as_rules(body: str) -> str:
    """Only a list item is a rule, and whoever rewords one seldom types its bullet."""
    return body if form.read_items(body) else form.written(new_rule(required("body", body), {}))


def _outdated(old: Proposal, given: Json) -> set[str]:
    """Return the fields of `old` that no longer fit beside those that were given."""
    outdated = (
        {"body", "section", "description"}
        if "oldText" in given
        else {"oldText", "newText"}
        if "body" in given
        else set()
    )
    # Wording that was made for one skill does not move to another.
    if "skillName" in given:
        if old.source == "agent_end" or old.change.to_json().get("description") == default_description(old.skill_name):
            outdated.add("description")
        if old.has_stock_title:
            outdated.add("title")
    return outdated


def _draft(skill_name: str, change: Change, arguments: Arguments) -> Draft:
    return Draft(
        skill_name=skill_name,
        change=change,
        title=(arguments.title or "").strip(),
        reason=(arguments.reason or "").strip(),
        agent_id=arguments.agent_id,
        session_id=arguments.session_id,
    )


def _change(skill_name: str, arguments: Arguments, warnings: list[str]) -> Change:
    if arguments.old_text is not None:
        if arguments.new_text is None:
            raise missing("newText")
        if arguments.body not in (None, arguments.new_text) or arguments.description:
            raise WorkshopError(
                "oldText makes this a replace, which uses neither body nor description. Make two calls."
            )
        return Replace(arguments.old_text, arguments.new_text)

    if arguments.new_text not in (None, "", arguments.body):
        raise WorkshopError("newText needs oldText, the text that it replaces. To add text, give only body.")
    body, description = _without_frontmatter(required("body", arguments.body), warnings)
    description = (arguments.description or "").strip() or description
    if section := _section(arguments.section or ""):
        return Append(section, body, description or None)
    return Create(description or default_description(names.portable(skill_name.rpartition("/")[2])), body)


def _without_frontmatter(body: str, warnings: list[str]) -> tuple[str, str]:
    """Agents often send a whole `SKILL.md`. Return its body and its description."""
    frontmatter = Frontmatter.parse(body)
    if not frontmatter.fields.keys() & {"name", "description"}:
        return body, ""
    warnings.append("body began with frontmatter, which was left out except for its description.")
    return required("body", body[frontmatter.end :]), frontmatter.description


def _section(text: str) -> str:
    title = text.strip().lstrip("#").strip()
    if len(title) > _MAX_SECTION or len(title.splitlines()) > 1:
        raise WorkshopError(f"section must be one line of at most {_MAX_SECTION} characters, such as Workflow.")
    return title
