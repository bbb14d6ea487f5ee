"""All the rules that hold in a workspace, read from their files, which are the only truth."""

import math
import re
import time
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, reduce
from itertools import accumulate
from pathlib import Path

from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.rules import form
from skill_workshop_mcp.rules.identity import typed_id
from skill_workshop_mcp.rules.marks import Marks
from skill_workshop_mcp.rules.rule import LISTS, Rule, Scope
from skill_workshop_mcp.rules.statements import unclosed_before_items
from skill_workshop_mcp.safety.accepted import Accepted
from skill_workshop_mcp.safety.finding import Finding
from skill_workshop_mcp.safety.scanner import scan
from skill_workshop_mcp.skills import names, tree
from skill_workshop_mcp.skills.folders import Found, SkillFolders
from skill_workshop_mcp.skills.stamps import stamp_of
from skill_workshop_mcp.text.lines import decode

MAX_FILE_BYTES = 256 * 1024  # Thousands of rules, above the largest maxSkillBytes, and read within the hook's deadline.


@dataclass(frozen=True)
class RuleFile:
    checkout: Path
    """The folder that `skills_dir` is in: a checkout, or the user's data folder."""
    skills_dir: str
    skill: str
    path: Path
    scope: Scope
    text: str
    items: list[form.Item]


class RuleBook:
    """The rules as they were when it was made. A file that cannot be read hides no other.

    Args:
        seconds: How long it may look for skills.
    """

    def __init__(self, settings: Settings, *, seconds: float = math.inf) -> None:
        self.settings = settings
        self.marks = Marks(settings.state_file(""))
        self.files: list[RuleFile] = []
        self.problems: list[str] = []
        """What a person should be told about rules that could not be read."""
        self.is_partial = False
        """Whether the time ran out before every skill was found."""
        self.skill_count = 0
        self._accepted = Accepted(settings)
        self.stamps = {str(path): stamp_of(path) for path in (self.marks.path, self._accepted.path)}
        """Of every file and folder on which it depends, each taken before that was read."""
        self._deadline = time.monotonic() + seconds
        self._read_folders(settings.data_dir, SkillFolders(settings.data_dir, ["skills"]), "personal")
        for checkout in dict.fromkeys((settings.main_checkout, settings.workspace) if settings.has_workspace else ()):
            self.stamps |= {str(checkout / name): stamp_of(checkout / name) for name in settings.possible_skills_dirs}
            self._read_folders(checkout, SkillFolders.of(settings, checkout), "project")

    @cached_property
    def rules(self) -> dict[str, Rule]:
        """Every rule by id. The project's come last, since they win."""
        rules: dict[str, Rule] = {}
        for file, item in self._entries:
            rule = self._placed(item.rule, file)
            earlier = rules.get(rule.id)
            if earlier and earlier.scope != rule.scope:
                del rules[rule.id]
                earlier, rule = rule, earlier
            rules[rule.id] = _merged(earlier, rule) if earlier else rule
        return rules

    @cached_property
    def withheld(self) -> dict[str, Finding]:
        """The rules that have a critical finding which nobody has accepted. The finding's line is the rule's."""
        # They are scanned as an agent would read them, which also joins each to its heading.
        rules = list(self.rules.values())
        texts = [f"- {rule.spelled_out}\n" for rule in rules]
        last_lines = list(accumulate(text.count("\n") for text in texts))
        flagged = {rules[bisect_left(last_lines, f.line)].id: f for f in scan("".join(texts)) if f.critical}
        return {
            rule_id: Finding(finding.severity, finding.rule_id, finding.message, self.rules[rule_id].line)
            for rule_id, finding in flagged.items()
            if not all(self._is_accepted(file, item, finding) for file, item in self.places(rule_id))
        }

    @cached_property
    def deliverable(self) -> list[Rule]:
        return [rule for rule in self.rules.values() if rule.id not in self.withheld]

    def require(self, rule_id: str) -> Rule:
        if (rule := self.rules.get(typed_id(rule_id))) is None:
            raise WorkshopError(f"rule not found: {rule_id[:80]!r}. Take an id from rules.")
        return rule

    def shown(self, path: Path) -> str:
        """Return a path from the workspace, if it is inside."""
        workspace = self.settings.workspace
        return (path.relative_to(workspace) if path.is_relative_to(workspace) else path).as_posix()

    def places(self, rule_id: str) -> list[tuple[RuleFile, form.Item]]:
        """Return where a rule is written, the project's files first."""
        return sorted(self._places.get(rule_id, ()), key=lambda place: place[0].scope == "personal")

    def as_written(self, rule_id: str, scope: Scope) -> Rule | None:
        """Return a rule as the files of one scope have it, with nothing of its twin in the other."""
        own = [self._placed(item.rule, file) for file, item in self.places(rule_id) if file.scope == scope]
        return reduce(_merged, own) if own else None

    @cached_property
    def _entries(self) -> list[tuple[RuleFile, form.Item]]:
        """A worktree's own copy of a rule does not outlast the decision to forget it."""
        main, forgotten = self.settings.main_checkout, self.marks.forgotten()
        entries = [(file, item) for file in self.files for item in file.items]
        settled = forgotten | {item.rule.id for file, item in entries if file.checkout == main}
        return [
            (file, item)
            for file, item in entries
            if file.checkout in (main, self.settings.data_dir) or item.rule.id not in settled
        ]

    @cached_property
    def _places(self) -> dict[str, list[tuple[RuleFile, form.Item]]]:
        places: dict[str, list[tuple[RuleFile, form.Item]]] = {}
        for file, item in self._entries:
            places.setdefault(item.rule.id, []).append((file, item))
        return places

    def _read_folders(self, checkout: Path, folders: SkillFolders, scope: Scope) -> None:
        for skills_dir, skill, files in self._skills_in(folders, checkout):
            root, name = checkout / skills_dir, names.main_file(files)
            path = root / skill / name
            self.stamps[str(path)] = stamp_of(path)
            self.skill_count += checkout == self.settings.workspace and not form.is_collection(skill)
            try:
                content = tree.read_file(root / skill, name)
                if form.may_hold_rules(text := decode(content), skill):
                    _check_readable(content)
                    self.files.append(
                        RuleFile(checkout, skills_dir, skill, path, scope, text, form.rules_in(text, skill))
                    )
                    if line := unclosed_before_items(text):
                        self.problems.append(
                            f"No rule after line {line} of {path} is delivered: a code fence or a comment opens there. "
                            "Close it."
                        )
            except WorkshopError as exc:
                self.problems.append(f"No rule in {path} is delivered: {exc}")

    def _skills_in(self, folders: SkillFolders, checkout: Path) -> Iterator[Found]:
        """Yield each skill once, the collections of learned rules first."""

        def may_enter(folder: str) -> bool:
            self.stamps[folder] = stamp_of(folder)
            return time.monotonic() < self._deadline

        # The collections are read even when the time is up.
        walked = list(folders.walk(form.LEARNED, may_enter=lambda folder: folder.endswith(form.LEARNED)))
        walked += sorted(folders.walk(may_enter=may_enter), key=lambda skill: skill.path)
        if time.monotonic() >= self._deadline and not self.is_partial:
            self.is_partial = True
            self.problems.append(
                f"The skills in {checkout} could not be searched in time, so some rules may be missing. "
                "Check their links."
            )
        seen = set()
        for skill in walked:
            # Two links may lead to one file.
            file = (skill.path, skill.files[names.main_file(skill.files)])
            if file not in seen and not names.is_archived(skill.path):
                seen.add(file)
                yield skill

    def _placed(self, rule: Rule, file: RuleFile) -> Rule:
        if not is_safe_name(file.skill):
            return rule._replace(skill="", scope=file.scope)
        return rule._replace(file=self.shown(file.path), scope=file.scope)

    def _is_accepted(self, file: RuleFile, item: form.Item, finding: Finding) -> bool:
        lines = {line + 1 for line in (*item.lines, *item.lead_lines)}
        found, standing = self._file_findings[file.path]
        was_seen = any(f.line in lines and f.rule_id == finding.rule_id for f in found)
        return was_seen and not any(f.line in lines and f.critical for f in standing)

    @cached_property
    def _file_findings(self) -> dict[Path, tuple[list[Finding], list[Finding]]]:
        return {file.path: (scan(file.text), self._accepted.findings(file.path, file.text)) for file in self.files}


@cache
def is_safe_name(skill: str) -> bool:
    """A folder's name reaches the agent too."""
    spellings = (skill, re.sub(r"[-_./]+", " ", skill))
    return skill.isprintable() and not any(finding.critical for text in spellings for finding in scan(text))


def _check_readable(content: bytes) -> None:
    if len(content) > MAX_FILE_BYTES:
        raise WorkshopError(f"it is over {MAX_FILE_BYTES // 1024} KiB. Split it.")
    if b"\0" in content:
        raise WorkshopError("it is not UTF-8 text. Save it as UTF-8.")


def _merged(rule: Rule, twin: Rule) -> Rule:
    """A rule that is written twice has both guards, and bears on all that either does."""
    lists = {name: tuple(dict.fromkeys((*getattr(rule, name), *getattr(twin, name)))) for name in LISTS}
    if not (rule.paths and twin.paths):
        lists["paths"] = ()
    return rule.with_lists(lists)
