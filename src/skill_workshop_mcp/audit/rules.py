"""Checks the rules on disk: against each other, their patterns, and their copies in marked blocks."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from skill_workshop_mcp.audit.finding import AuditFinding, listed, named, skills_of
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.rules import block
from skill_workshop_mcp.rules.book import RuleBook
from skill_workshop_mcp.rules.conflicts import conflicting_pairs
from skill_workshop_mcp.rules.faults import faults_in
from skill_workshop_mcp.rules.statements import is_mid_merge
from skill_workshop_mcp.skills.catalog import Catalog


def rule_findings(book: RuleBook) -> Iterator[AuditFinding]:
    yield from _conflicts(book)
    yield from _written_twice(book)
    yield from _outdated_blocks(book)
    yield from (AuditFinding("bad-pattern", (skill,), message) for skill, message in faults_in(book))


def unreadable(book: RuleBook, catalog: Catalog) -> Iterator[AuditFinding]:
    """Yield the files whose rules are lost. One that cannot even be opened is reported as an invalid skill."""
    closed = [str(catalog.folder_of(path) / skill.main) for path, skill in catalog.skills.items() if not skill.digest]
    for problem in book.problems:
        if not any(path in problem for path in closed):
            yield AuditFinding("unreadable", (), problem)


def withheld(book: RuleBook, reported: Collection[str]) -> Iterator[AuditFinding]:
    """Yield the rules that are not delivered, unless their skill has been `reported` as unsafe already."""
    for rule_id, finding in book.withheld.items():
        file, item = book.places(rule_id)[0]
        if file.scope == "personal" or file.skill not in reported:
            place = f"{book.shown(file.path)}, line {item.rule.line} ({finding.rule_id})"
            yield AuditFinding("unsafe", (file.skill,), f"Rule {rule_id} is withheld: {place}. {finding.message}")


def _conflicts(book: RuleBook) -> Iterator[AuditFinding]:
    for pair in conflicting_pairs(book.deliverable):
        one, other = (f"{named(rule)} ({rule.file}, line {rule.line})" for rule in pair)
        message = f"{one} and {other} cannot both be followed. Take one out with `skill-workshop forget ID`."
        yield AuditFinding("conflict", skills_of(*pair), message)
    for file in book.files:
        if is_mid_merge(file.text):
            message = f"{book.shown(file.path)} has merge conflict markers, and both sides are given. Finish the merge."
            yield AuditFinding("conflict", (file.skill,), message)


def _written_twice(book: RuleBook) -> Iterator[AuditFinding]:
    """The same words for other files are no repeat, nor is a personal rule or a worktree's copy."""
    groups = defaultdict(list)
    for rule in book.deliverable:
        places = [(file, item) for file, item in book.places(rule.id) if file.checkout == book.settings.workspace]
        if len({frozenset(item.rule.paths) for _, item in places}) < len(places):
            lines = listed([f"{file.skill} line {item.rule.line}" for file, item in places])
            groups[tuple(sorted({file.skill for file, _ in places}))].append(f"{named(rule)} ({lines})")
    for skills, rules in groups.items():
        yield AuditFinding("duplicate", skills, f"Written more than once: {listed(rules)}. Keep one of each.")


def _outdated_blocks(book: RuleBook) -> Iterator[AuditFinding]:
    for path, text in block.marked_files(book.settings).items():
        name = book.shown(path)
        try:
            found = block.split(text).block
        except WorkshopError as exc:
            yield AuditFinding("outdated-block", (), f"The rules in {name} cannot be kept up to date: {exc}")
            continue
        if found and not block.is_current(found, block.shared_rules(book)):
            message = f"The rules in {name} are out of date. Run `skill-workshop rules --write {name}`."
            yield AuditFinding("outdated-block", (), message)
