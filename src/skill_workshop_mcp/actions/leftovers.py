"""Refuses a call with an argument that its action would ignore, where that changes what is written."""

import re
from collections.abc import Collection

from skill_workshop_mcp.actions.arguments import Arguments
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.rules.rule import LISTS
from skill_workshop_mcp.skills.names import is_skill_file

_SKILL_TEXT = ("body", "section", "oldText", "newText", "description")
_RULE = ("rule", *LISTS, "replaces", "scope")
_CONTENT = ("skillName", "relativePath", *_SKILL_TEXT, *_RULE)

_USED = {
    "suggest": ("skillName", *_SKILL_TEXT),
    "write_support_file": ("skillName", "relativePath", "body"),
    "revise": ("skillName", "relativePath", *_SKILL_TEXT),
    "remember": ("skillName", *_RULE),
    "forget": (),
    # Beside a proposal's id, its skill's name says nothing new.
    "apply": ("skillName",),
    "undo": ("skillName",),
}
_WAYS = {
    "relativePath": "To change a support file, call write_support_file with its whole text.",
    **dict.fromkeys(_RULE, "It belongs to remember."),
}


def refuse_leftovers(arguments: Arguments, unknown: Collection[str]) -> None:
    action = arguments.action.strip()
    if action not in _USED:
        return
    given = arguments.model_dump(by_alias=True, exclude_defaults=True)
    if is_skill_file(given.get("relativePath", "")) and action == "suggest":
        del given["relativePath"]
    if given.get("scope") == "project" and action != "forget":
        del given["scope"]
    for name in _CONTENT:
        if name in given and name not in _USED[action] and given[name] not in ([], ""):
            way = _WAYS.get(name, "Use revise to change a proposal, or suggest to change a skill.")
            raise WorkshopError(f"{action} does not use {name}, so nothing was written. {way}")
    if arguments.apply is False and action in ("apply", "undo"):
        raise WorkshopError(f"{action} always writes, so apply cannot be false. Use inspect to look first.")
    spellings = {_spelling(name): name for name in (*_CONTENT, "apply")}
    for name in unknown:
        if meant := spellings.get(_spelling(name)):
            raise WorkshopError(f"unknown argument {name[:80]}, so nothing was written. Did you mean {meant}?")


def _spelling(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower().removesuffix("s")
