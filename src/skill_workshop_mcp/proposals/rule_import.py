"""Queues the rules that people already have in their hosts' files, one proposal for each file. It writes no skill."""

import os
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from pathlib import Path
from typing import get_args

from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.proposals.intake import check_lists
from skill_workshop_mcp.proposals.rule_drafts import RuleDrafts
from skill_workshop_mcp.proposals.workshop import Workshop
from skill_workshop_mcp.rules import form, sources
from skill_workshop_mcp.rules.book import MAX_FILE_BYTES, is_safe_name
from skill_workshop_mcp.rules.conflicts import conflicting_pairs
from skill_workshop_mcp.rules.instruction_file import Entry, InstructionFile
from skill_workshop_mcp.rules.rule import Rule
from skill_workshop_mcp.rules.sorting import Other, sort_entries
from skill_workshop_mcp.safety.finding import Finding
from skill_workshop_mcp.safety.scanner import scan
from skill_workshop_mcp.skills import names
from skill_workshop_mcp.store.changes import Append
from skill_workshop_mcp.store.proposal import Draft, Proposal
from skill_workshop_mcp.text.display import counted
from skill_workshop_mcp.text.files import read_exactly
from skill_workshop_mcp.text.json_data import Json, present


@dataclass
class ImportedFile:
    name: str
    proposal: Proposal | None = None
    rules: int = 0
    """How many the proposal holds."""
    already_present: int = 0
    flagged: list[Finding] = field(default_factory=list)
    """One for each rule that was left out, since it would have spoilt the proposal. The line is the file's."""
    conflicts: list[Rule] = field(default_factory=list)
    """The rules of other skills that its rules contradict. One diff is of one file, so they stay."""
    left: Counter[Other] = field(default_factory=Counter)
    error: str | None = None
    """Why its rules were not queued."""

    def to_json(self) -> Json:
        return present(
            {
                "file": self.name,
                "id": self.proposal and self.proposal.id,
                "status": self.proposal and self.proposal.status,
                "rules": self.rules,
                "alreadyPresent": self.already_present,
                "flagged": [finding.to_json() for finding in self.flagged],
                "conflicts": [rule.id for rule in self.conflicts],
                "left": {kind: self.left[kind] for kind in get_args(Other)},
                "error": self.error,
            }
        )


class RuleImport:
    """A file that cannot be imported holds up no other."""

    def __init__(self, workshop: Workshop) -> None:
        self._workshop = workshop
        self._workspace = workshop.settings.workspace
        drafts = RuleDrafts(workshop)
        self._book = drafts.book
        self._known = _Known(self._book.rules.values())
        self._known.add(rule for rule, proposal in drafts.waiting if proposal.status == "pending")

    def take(self, path: Path) -> ImportedFile:
        path = Path(os.path.abspath(path))
        inside = path.relative_to(self._workspace) if path.is_relative_to(self._workspace) else None
        result = ImportedFile((inside or path).as_posix())
        try:
            text = read_exactly(path, MAX_FILE_BYTES)
            if text is None:
                raise WorkshopError("there is no such file. Check the path.")
            file = InstructionFile(text, path)
            check_lists(Rule("", "", paths=file.globs))
            entries, result.left = sort_entries(file)
            new = self._new(entries, file.globs or _folder_globs(inside))
            result.already_present = len(entries) - len(new)
            rules, result.flagged = _without_flagged(new)
            if rules:
                self._queue(rules, path, result)
        except WorkshopError as exc:
            result.error = str(exc)
        return result

    def _new(self, entries: Sequence[Entry], globs: Sequence[str]) -> list[Rule]:
        earlier, rules = _Known(()), []
        for entry in entries:
            rule = entry.rule._replace(paths=entry.bare.paths or globs)
            if not (self._known.covers(entry.ids, rule) or earlier.covers({rule.id}, rule)):
                earlier.add([rule])
                rules.append(rule)
        return rules

    def _queue(self, rules: list[Rule], source: Path, result: ImportedFile) -> None:
        limit = self._workshop.settings.max_pending
        counts = self._workshop.store.counts()
        if counts["pending"] + counts["quarantined"] >= limit:
            raise WorkshopError(
                f"the queue is full (maxPending is {limit}). Clear some in the inbox, and import again."
            )
        skill, label = _skill_for(source), source.name if is_safe_name(source.name) else "a rule file"
        pairs = conflicting_pairs([*self._book.deliverable, *rules])
        contradicted = {old.id: old for old, new in pairs if old.skill and not new.skill}
        replaced = " ".join(old.id for old in contradicted.values() if old.skill == skill)
        body = "\n".join(map(form.written, rules))
        draft = Draft(
            skill_name=skill,
            change=Append(form.STANDING_RULES, body, f"Standing rules that came from {label}.", replaced or None),
            title=f"Import {counted(len(rules), 'rule')} from {label}",
            reason="A person ran `skill-workshop import`.",
        )
        result.proposal, result.rules = self._workshop.propose(draft).proposal, len(rules)
        result.conflicts = [old for old in contradicted.values() if old.skill != skill]
        self._known.add(rules)


class _Known:
    """The rules that exist or are waiting. The same words for more files are news."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self._paths: defaultdict[str, list[Sequence[str]]] = defaultdict(list)
        self.add(rules)

    def add(self, rules: Iterable[Rule]) -> None:
        for rule in rules:
            self._paths[rule.id].append(rule.paths)

    def covers(self, ids: Iterable[str], rule: Rule) -> bool:
        twins = (paths for rule_id in ids for paths in self._paths.get(rule_id, ()))
        return any(not paths or (rule.paths and set(rule.paths) <= set(paths)) for paths in twins)


def _without_flagged(rules: list[Rule]) -> tuple[list[Rule], list[Finding]]:
    texts = [form.written(rule) + "\n" for rule in rules]
    last_lines = list(accumulate(text.count("\n") for text in texts))
    flagged = {bisect_left(last_lines, finding.line): finding for finding in scan("".join(texts)) if finding.critical}
    for place, rule in enumerate(rules):
        try:
            check_lists(rule)
        except WorkshopError as exc:
            flagged.setdefault(place, Finding("warn", "bad-pattern", str(exc), 0))
    findings = [replace(finding, line=rules[place].line) for place, finding in sorted(flagged.items())]
    return [rule for place, rule in enumerate(rules) if place not in flagged], findings


def _folder_globs(inside: Path | None) -> tuple[str, ...]:
    """A `CLAUDE.md` or the like in a folder of the project is for that folder."""
    if inside and sources.is_main_file(inside) and inside.parent.name not in ("", ".claude", ".github"):
        return (f"{inside.parent.as_posix()}/**",)
    return ()


def _skill_for(source: Path) -> str:
    """Each file has a skill of its own, so that a long one fills no other, and can be deleted whole."""
    name = names.portable(f"rules-from-{names.portable(source.name.lstrip('.').partition('.')[0]) or 'a-file'}")
    return name if is_safe_name(name) else "rules-from-a-file"
