"""Runs every check over the skills of a workspace."""

from typing import get_args

from skill_workshop_mcp.audit import contents
from skill_workshop_mcp.audit.duplicates import Profile, duplicates
from skill_workshop_mcp.audit.finding import AuditFinding, Kind
from skill_workshop_mcp.audit.references import Checkout, broken_references
from skill_workshop_mcp.audit.rules import rule_findings, unreadable, withheld
from skill_workshop_mcp.audit.use import findings_from_use
from skill_workshop_mcp.proposals.workshop import Workshop
from skill_workshop_mcp.rules.book import RuleBook
from skill_workshop_mcp.rules.form import Item
from skill_workshop_mcp.rules.statements import outline_of, statements
from skill_workshop_mcp.safety.accepted import Accepted
from skill_workshop_mcp.text.lines import split_lines


def audit(workshop: Workshop, book: RuleBook | None = None) -> list[AuditFinding]:
    """Return what is wrong with the skills and the rules, the most pressing first."""
    catalog, settings = workshop.catalog, workshop.settings
    book = book or RuleBook(settings)
    accepted, checkout = Accepted(settings), Checkout(settings.workspace)
    rules = {file.path: file.items for file in book.files}
    findings = [*rule_findings(book), *unreadable(book, catalog), *findings_from_use(workshop.store, catalog, book)]
    profiles = []
    for _, skill in sorted(catalog.skills.items()):
        text, folder = catalog.text(skill), catalog.folder_of(skill.path)
        items = rules.get(folder / skill.main, [])
        findings += contents.unsafe(catalog, skill, accepted)
        findings += contents.invalid(catalog, skill)
        # A pattern need not match any file, and rules that are only alike are not duplicates.
        patterns = {line for item in items for _, _, line in item.list_lines}
        findings += broken_references(checkout, folder, skill, _without_lines(text, patterns))
        if not (items and _holds_only_rules(text, items)):
            profiles.append(Profile.of(skill, text))
    findings += duplicates(profiles)
    findings += withheld(book, {path for finding in findings if finding.kind == "unsafe" for path in finding.skills})
    return sorted(findings, key=lambda finding: (get_args(Kind).index(finding.kind), finding.skills))


def _holds_only_rules(text: str, rules: list[Item]) -> bool:
    return sum(1 for _ in statements(outline_of(text))) == len(rules)


def _without_lines(text: str, numbers: set[int]) -> str:
    if not numbers:
        return text
    return "".join(" \n" if number in numbers else line for number, line in enumerate(split_lines(text)))
