"""What an agent is told: the tool and the instructions. Users pay for these words in every conversation."""

from mcp import types

from skill_workshop_mcp.actions import ACTIONS
from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.store.proposal import STATUSES
from skill_workshop_mcp.text.json_data import Json

TOOL_NAME = "skill_workshop"

# Codex shows only this paragraph until the tool is looked up, so it stays within 250 characters.
_OPENING = (
    "skill_workshop is this project's procedural memory. Before a task, search it for skills and follow them. "
    "When the user corrects you, or a procedure proves itself, suggest it as a skill, so that nobody says it twice."
)
_GUIDANCE = (
    "Save procedures, not facts: user corrections, non-obvious successes, recurring pitfalls, and the result of a long "
    "tool loop. Never save secrets, transcripts or one-off instructions. Write short imperatives that say when they "
    "apply and how to check the result. Extend a skill before you create its twin. When a skill is stale, thin or "
    "wrong, repair it by append or replace, and give feedback. Change skills only through this tool."
)
_POLICIES = {
    "pending": "Suggestions are queued. Apply one only after the user's explicit approval.",
    "auto": "Safe suggestions are written at once. Apply what is clearly reusable; queue the rest with apply: false.",
}

_DESCRIPTION = """\
Find, save and repair this project's skills (reusable procedures in SKILL.md files). Every change is a scanned proposal.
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


def instructions(settings: Settings) -> str | None:
    return f"{_OPENING}\n\n{_GUIDANCE} {_POLICIES[settings.approval_policy]}" if settings.enabled else None


def tool() -> types.Tool:
    # The schema is flat and plain, because hosts drop or mangle anything more.
    message = {"type": "object", "properties": {"role": _text(), "content": _text()}, "required": ["role", "content"]}
    properties = {
        "action": {"type": "string", "enum": list(ACTIONS), "description": "Default: status."},
        "id": _text("A proposal's id, or a unique prefix."),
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
