"""Tells an edit of a skill's rules from an edit of its procedure."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.rules import form, globs
from skill_workshop_mcp.rules.action import FileChange
from skill_workshop_mcp.rules.book import MAX_FILE_BYTES
from skill_workshop_mcp.skills import names, tree
from skill_workshop_mcp.text.json_data import Json
from skill_workshop_mcp.text.lines import decode, with_line_feeds


def changes_rules(path: str, folder: str, changes: Sequence[FileChange], compiled: Json) -> bool:
    """Whether the changes to one path would add, reword or remove a rule or one of its lists."""
    real = os.path.realpath(os.path.join(folder, os.path.expanduser(path)))
    if os.path.isdir(real):
        return any(Path(file).is_relative_to(real) for file in compiled["ruleFiles"])
    skill = compiled["ruleFiles"].get(real) or _skill_at(path, folder, compiled["skillsFolders"])
    if not skill:
        return False
    before = _read(real)
    text = _read(os.path.join(folder, changes[0].source)) if changes[0].source else before
    for change in changes:
        edited = _edited(text, change)
        if edited is None and _quotes_a_rule(change.old or "", text, skill):
            return True
        text = text if edited is None else edited
    return _rules(before, skill) != _rules(text, skill)


def _skill_at(path: str, folder: str, skills_folders: list[str]) -> str:
    for root in skills_folders:
        for relative in globs.relative_paths(path, folder, [root]):
            skill, _, name = relative.rpartition("/")
            if skill and names.is_skill_file(name) and _is_live(root, skill):
                return skill
    return ""


def _is_live(root: str, skill: str) -> bool:
    """A `SKILL.md` that is put away, or is a template among another skill's files, holds no rules."""
    parts = skill.split("/")
    is_template = any(
        part in names.SUPPORT_FOLDERS and tree.skill_file_in(Path(root, *parts[:depth]))
        for depth, part in enumerate(parts)
        if depth
    )
    return all(map(tree.is_listed, parts)) and not names.is_archived(skill) and not is_template


def _read(path: str) -> str:
    try:
        return with_line_feeds(decode(tree.read_file(Path(path).parent, Path(path).name)))
    except WorkshopError:
        return ""


def _edited(text: str, change: FileChange) -> str | None:
    """Return None if what it takes out is not there. Hosts overlook a difference in indentation, and so does this."""
    new = with_line_feeds(change.new)
    if change.old is None:
        return new
    if not change.old:
        return text.removesuffix("\n") + "\n" + new
    old = with_line_feeds(change.old)
    start = max(text.find(change.after), 0)
    head, rest = text[:start], text[start:]
    if old in rest:
        return head + rest.replace(old, new, -1 if change.everywhere else 1)
    lines = [re.escape(line.strip()) for line in old.strip().split("\n")]
    found = re.search(r"(?m)^[ \t]*" + r"[ \t]*\n[ \t]*".join(lines) + r"[ \t]*$", rest)
    return head + rest[: found.start()] + new.strip("\n") + rest[found.end() :] if found else None


def _quotes_a_rule(old: str, text: str, skill: str) -> bool:
    """Some hosts have a model mend an edit that does not fit, so one that is aimed at a rule counts."""
    quoted = _letters(old)
    return any(_letters(item.rule.text) in quoted for item in form.rules_in(text, skill))


def _letters(text: str) -> str:
    return re.sub(r"\W+", "", text.casefold()) or text


def _rules(text: str, skill: str) -> set[str]:
    """No rule is read from a file that is too long or is not text. Order and line breaks do not matter."""
    if "\0" in text or len(text.encode(errors="replace")) > MAX_FILE_BYTES:
        return set()
    return {" ".join(item.rule.spelled_out.split()) for item in form.rules_in(text, skill)}
