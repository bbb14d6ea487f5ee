"""Decides whether the agent may be pointed to a skill. Skills arrive by `git pull`, so all of their text is scanned."""

from pathlib import Path

from skill_workshop_mcp.rules import form
from skill_workshop_mcp.rules.book import is_safe_name
from skill_workshop_mcp.safety.accepted import Accepted
from skill_workshop_mcp.safety.scanner import scan
from skill_workshop_mcp.skills.catalog import Catalog, Skill
from skill_workshop_mcp.skills.frontmatter import body_offset
from skill_workshop_mcp.skills.invocation import is_automatic
from skill_workshop_mcp.skills.outline import Outline
from skill_workshop_mcp.text.lines import decode, with_line_feeds

_MAX_FILE_BYTES = 512 * 1024  # A larger text could not be scanned while the person waits, so it is not vouched for.


def passes(catalog: Catalog, accepted: Accepted, skill: Skill, file: str) -> bool:
    """Whether one of a skill's files allows a pointer. Its `SKILL.md` also answers for the skill as a whole."""
    path = catalog.folder_of(skill.path) / file
    text = _text_of(path)
    if text is None or any(finding.critical for finding in accepted.findings(path, text)):
        return False
    if file != skill.main:
        return True
    is_safe = is_safe_name(skill.path) and not _hides_a_finding(skill.description, text)
    return is_safe and is_automatic(catalog, skill) and not _holds_only_rules(skill, text)


def _text_of(path: Path) -> str | None:
    """Return nothing for a binary file, and None for a text that cannot be scanned."""
    try:
        with path.open("rb") as file:
            content = file.read(_MAX_FILE_BYTES + 1)
    except OSError:
        return None
    if b"\0" in content:
        return None if path.suffix.lower() == ".md" else ""
    return decode(content) if len(content) <= _MAX_FILE_BYTES else None


def _hides_a_finding(description: str, text: str) -> bool:
    """YAML's escapes can spell a description that a scan of the file does not see."""
    found = {finding.rule_id for finding in scan(description) if finding.critical}
    written = scan(text[: body_offset(text)]) if found else []
    return not found <= {finding.rule_id for finding in written if finding.critical}


def _holds_only_rules(skill: Skill, text: str) -> bool:
    """Such a skill has nothing to read: its rules are delivered one by one."""
    items = form.rules_in(text, skill.path)
    if not items:
        return False
    outline = Outline(with_line_feeds(text))
    taken = {line for item in items for line in (*item.lines, *item.lead_lines)}
    taken.update(*(heading.lines for heading in outline.headings))
    return all(
        line in taken or not outline.lines[line].strip() for line in range(outline.body_start, len(outline.lines))
    )
