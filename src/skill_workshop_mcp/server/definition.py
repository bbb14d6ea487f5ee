"""What an agent is told: the tool. Users pay for these words in every conversation."""

from mcp import types

from skill_workshop_mcp.actions import ACTIONS
from skill_workshop_mcp.store.proposal import STATUSES
from skill_workshop_mcp.text.json_data import Json

TOOL_NAME = "skill_workshop"

_DESCRIPTION = """\
This project's rules (standing instructions) and skills (procedures). Every change is a scanned proposal.
- remember(rule, evidence?, replaces?, scope?, paths?, commands?, forbid?, protect?, first?, skillName?, apply?): save \
one rule that the user gave or implied, also when they ask to add it to CLAUDE.md or the like. Most rules need only \
rule and evidence. Add a guard (forbid, protect, first) only if the user's words name the command or path and allow no \
exception.
- rules(query?, cursor?), forget(id, apply?): list and remove rules.
- search(query, limit?), read(skillName, relativePath?): find and load skills.
- suggest(skillName, body, section?, description?, title?, reason?, apply?): create a skill, or with section append \
to one. With oldText and newText in place of body, replace the first exact match.
- write_support_file(skillName, relativePath, body)
- status, list_pending(status?, cursor?), list_quarantine(cursor?), inspect(id): see proposals.
- apply(id), reject(id, reason?), revise(id, any of suggest's fields), undo(id): decide on them. Quarantined text \
cannot be applied; revise it.
- feedback(skillName, outcome, reason?): say how a skill fared.
- record_turn(messages, toolCalls?, success?, sessionId?, agentId?): report a finished turn, if no hook does.
- review(messages?, verdict?, sessionId?, agentId?): look for a procedure to save. If the result has a brief, answer \
it by calling review with verdict."""


def tool() -> types.Tool:
    # The schema is flat and plain, because hosts drop or mangle anything more.
    message = {"type": "object", "properties": {"role": _text(), "content": _text()}, "required": ["role", "content"]}
    properties = {
        "action": {"type": "string", "enum": list(ACTIONS), "description": "Default: status."},
        "id": _text("A proposal's id, or a unique prefix; for forget, a rule's."),
        "rule": _text("One imperative that makes sense alone, with every condition and exception that was given."),
        "evidence": _text("The user's own words."),
        "replaces": _text("The id of a rule, or of a queued one, that this changes or improves."),
        "scope": {
            "type": "string",
            "enum": ["project", "personal"],
            "description": "personal: only if said of all projects.",
        },
        "paths": _texts("Gitignore globs of the files that it bears on."),
        "commands": _texts("The commands that it bears on, such as git commit."),
        "forbid": _texts("Commands to stop, as plain words: git push --force."),
        "protect": _texts("Globs that no file tool may change."),
        "first": _texts("Commands that must run after the last edit and before any of commands."),
        "skillName": _text("An existing skill, or a new name such as release-workflow."),
        "body": _text("Markdown without frontmatter: short imperative bullets."),
        "section": _text("The heading to append under, such as Workflow."),
        "oldText": _text(),
        "newText": _text("Empty deletes oldText."),
        "description": _text("When to use a new skill."),
        "title": _text(),
        "reason": _text(),
        "apply": {"type": "boolean", "description": "true: go on to apply. false: only queue."},
        "relativePath": _text("Under references/, templates/, scripts/ or assets/."),
        "query": _text("The task, in plain words."),
        "limit": {"type": "integer"},
        "status": {"type": "string", "enum": list(STATUSES)},
        "cursor": _text(),
        "outcome": {"type": "string", "enum": ["helped", "wrong", "outdated"]},
        "messages": {"type": "array", "items": message},
        "toolCalls": {"type": "integer"},
        "success": {"type": "boolean"},
        "sessionId": _text(),
        "agentId": _text(),
        "verdict": _text("The JSON text that answers a brief."),
    }
    return types.Tool(
        name=TOOL_NAME,
        title="Skill Workshop",
        description=_DESCRIPTION,
        input_schema={"type": "object", "properties": properties},
        annotations=types.ToolAnnotations(read_only_hint=False, open_world_hint=False),
        _meta={"anthropic/alwaysLoad": True},
    )


def _text(description: str = "") -> Json:
    return {"type": "string", "description": description} if description else {"type": "string"}


def _texts(description: str) -> Json:
    return {"type": "array", "items": _text(), "description": description}
