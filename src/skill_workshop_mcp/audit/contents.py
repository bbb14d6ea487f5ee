"""Checks one skill's files against the format and the scanner."""

import codecs
from collections.abc import Iterator

from skill_workshop_mcp.audit.finding import AuditFinding, listed
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.safety.accepted import Accepted
from skill_workshop_mcp.skills.catalog import Catalog, Skill
from skill_workshop_mcp.skills.frontmatter import Frontmatter
from skill_workshop_mcp.skills.names import SKILL_FILE
from skill_workshop_mcp.text.lines import decode

_SNIFFED_BYTES = 8000  # As in git, a file with a zero byte this early is binary.


def format_faults(catalog: Catalog, skill: Skill) -> list[str]:
    """Return what keeps a skill from following the Agent Skills format, as clauses that start with "it" or "its"."""
    try:
        text = catalog.read(skill).decode()
    except WorkshopError as exc:
        return [f"it cannot be read ({str(exc).rstrip('.')})"]
    except UnicodeDecodeError:
        return ["it is not saved as UTF-8"]
    frontmatter = Frontmatter.parse(text)
    faults = frontmatter.faults(skill.name)
    if not frontmatter.fields:
        del faults[1:]  # The rest only follow from the first.
    return faults if skill.main == SKILL_FILE else [*faults, f"its file is named {skill.main}, not {SKILL_FILE}"]


def invalid(catalog: Catalog, skill: Skill) -> Iterator[AuditFinding]:
    if faults := format_faults(catalog, skill):
        yield AuditFinding(
            "invalid",
            (skill.path,),
            f"Hosts may refuse {skill.path}: {'; '.join(faults)}. Correct {skill.path}/{skill.main}.",
        )


def unsafe(catalog: Catalog, skill: Skill, accepted: Accepted) -> Iterator[AuditFinding]:
    """Yield a finding for each file that the scanner would have quarantined, less what a person has accepted."""
    folder = catalog.folder_of(skill.path)
    for file in sorted(skill.files):
        if _is_in_nested_skill(catalog, skill, file):
            continue
        findings = accepted.findings(folder / file, _text(catalog, skill, file))
        if criticals := [finding for finding in findings if finding.critical]:
            places = listed([f"line {finding.line} ({finding.rule_id})" for finding in criticals])
            yield AuditFinding("unsafe", (skill.path,), f"{skill.path}/{file}, {places}. {criticals[0].message}")


def _is_in_nested_skill(catalog: Catalog, skill: Skill, file: str) -> bool:
    return any(f"{skill.path}/{file[:end]}" in catalog.skills for end, mark in enumerate(file) if mark == "/")


def _text(catalog: Catalog, skill: Skill, file: str) -> str:
    """Return a file's text; empty if it cannot be read or is a binary support file."""
    try:
        content = catalog.read(skill, file)
    except WorkshopError:
        return ""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", errors="replace")
    is_binary = file != skill.main and b"\0" in content[:_SNIFFED_BYTES]
    return "" if is_binary else decode(content)
