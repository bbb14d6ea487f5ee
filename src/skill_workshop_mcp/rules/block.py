"""Keeps a copy of the project's rules in a marked block of a file, for agents that run without this product."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.rules import form
from skill_workshop_mcp.rules.book import RuleBook
from skill_workshop_mcp.rules.rule import Rule
from skill_workshop_mcp.rules.sources import files_of_project
from skill_workshop_mcp.skills.names import is_skill_file
from skill_workshop_mcp.skills.outline import Outline
from skill_workshop_mcp.text.files import read_exactly, replace_file
from skill_workshop_mcp.text.json_data import Json
from skill_workshop_mcp.text.lines import BOM, newline_of, split_bom

BEGIN = "<!-- skill-workshop:begin (written by `skill-workshop rules --write`, which overwrites any edit) -->"
END = "<!-- skill-workshop:end -->"
_MAX_FILE_BYTES = 1024 * 1024  # Far more than any host puts in front of its agent.

_MARKER = re.compile(r"\ufeff? {0,3}<!-- *skill-workshop:(begin|end)\b.*-->\s*", re.IGNORECASE)


class Parts(NamedTuple):
    """A file's text, cut around its block. The block has its markers, and is empty if there is none."""

    before: str
    block: str
    after: str


def write_block(settings: Settings, file: Path) -> Json:
    """Bring a file's block up to date, or add one at its end. Every other byte stays as it is."""
    settings.require_workspace()
    book = RuleBook(settings)
    if book.problems:
        raise WorkshopError(f"{file} was left as it is, since it would lack rules. {book.problems[0]}")
    rules = shared_rules(book)
    try:
        _check_place(settings.workspace, file)
        text = read_exactly(file, _MAX_FILE_BYTES) or ""
        updated = _with_block(text, rules)
        if updated != text:
            replace_file(file, updated)
    except WorkshopError as exc:
        raise WorkshopError(f"Cannot write the rules to {file}: {exc}") from None
    except OSError as exc:
        raise WorkshopError(f"Cannot write the rules to {file}: {exc.strerror}. Check it and its folder.") from None
    _list_as_written(settings, file)
    withheld = [rule_id for rule_id in book.withheld if book.rules[rule_id].scope == "project"]
    return {"file": str(file), "rules": len(rules), "changed": updated != text, "withheld": withheld}


def shared_rules(book: RuleBook) -> list[Rule]:
    """Return the project's deliverable rules as its own files have them, with nothing of a personal twin."""
    return [own for rule in book.deliverable if (own := book.as_written(rule.id, "project"))]


def split(text: str) -> Parts:
    """Cut a file around its block. A marker that is only shown, in a code fence, is no marker."""
    if not _may_have_marker(text):
        return Parts(text, "", "")
    outline = Outline(text)
    lines = outline.lines
    markers = {
        number: marker[1].lower()
        for number, line in enumerate(lines)
        if (marker := _MARKER.fullmatch(line)) and not outline.is_inside_verbatim(number)
    }
    if not markers:
        return Parts(text, "", "")
    if list(markers.values()) != ["begin", "end"]:
        found = ", ".join(f"{kind} on line {number + 1}" for number, kind in list(markers.items())[:6])
        raise WorkshopError(f"its skill-workshop markers are broken ({found}). Leave one begin and one end after it.")
    first, last = markers
    bom, block = split_bom("".join(lines[first : last + 1]))
    return Parts("".join(lines[:first]) + bom, block, "".join(lines[last + 1 :]))


def is_current(block: str, rules: list[Rule]) -> bool:
    """Whether a block has just these rules. A formatter may have wrapped its lines or changed its bullets."""
    found, wanted = ({rule.id: rule.lists for rule in form.read_items(text)} for text in (block, _block(rules)))
    return found == wanted


def marked_files(settings: Settings) -> dict[Path, str]:
    """Return the text of the project's files that have a marker: those that hosts read, and those written here."""
    workspace, texts = settings.workspace, {}
    paths = (*files_of_project(workspace), *sorted(workspace.glob("*.md")), *_written_files(settings))
    for path in dict.fromkeys(Path(os.path.realpath(path)) for path in paths):
        with suppress(WorkshopError):
            texts[path] = read_exactly(path, _MAX_FILE_BYTES) or ""
    return {path: text for path, text in texts.items() if _may_have_marker(text)}


def _may_have_marker(text: str) -> bool:
    return "skill-workshop:" in text.lower()


def _written_files(settings: Settings) -> list[Path]:
    with suppress(OSError):
        names = settings.state_file(".blocks").read_text(encoding="utf-8", errors="surrogateescape").splitlines()
        return [settings.workspace / name for name in names]
    return []


def _with_block(text: str, rules: list[Rule]) -> str:
    before, old, after = split(text)
    newline = newline_of(text)
    block = _block(rules).replace("\n", newline)
    if old:
        return before + block + old[len(old.rstrip("\r\n")) :] + after
    if Outline(text).closer:
        raise WorkshopError("it ends inside a code fence or a comment, which would swallow the block. Close that.")
    missing_breaks = 2 - text[len(text.rstrip("\r\n")) :].count(newline[-1]) if text.removeprefix(BOM) else 0
    return text + newline * missing_breaks + block + newline


def _block(rules: list[Rule]) -> str:
    items = "\n".join(map(form.written, rules))
    harmless = re.sub(r"<!--(?= *skill-workshop:)", r"<\\!--", items, flags=re.IGNORECASE)
    return "\n\n".join([BEGIN, f"## {form.STANDING_RULES}", harmless, END] if rules else [BEGIN, END])


def _check_place(workspace: Path, file: Path) -> None:
    real = Path(os.path.realpath(file))
    if is_skill_file(real.name):
        raise WorkshopError("it is a skill, so its rules would stand twice. Name AGENTS.md or the like.")
    # A link can come with a clone, and so can the rules that would be written through it.
    if Path(os.path.abspath(file)).is_relative_to(workspace) and not real.is_relative_to(workspace):
        raise WorkshopError(f"it leads out of the project, to {real}. If you mean that file, name it.")


def _list_as_written(settings: Settings, file: Path) -> None:
    """Let `audit` find a block in a file that no host is known to read."""
    real = Path(os.path.realpath(file))
    if real.is_relative_to(settings.workspace) and real not in _written_files(settings):
        notes = settings.state_file(".blocks")
        with suppress(OSError):
            notes.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with notes.open("a", encoding="utf-8", errors="surrogateescape") as names:
                names.write(real.relative_to(settings.workspace).as_posix() + "\n")
