"""One file going from one text to another: what that brings in, and how it is shown."""

import difflib
from dataclasses import dataclass, replace
from functools import cached_property

from skill_workshop_mcp.proposals.lines import Run, bare, differences
from skill_workshop_mcp.rules.difference import RuleDifference
from skill_workshop_mcp.rules.form import is_collection
from skill_workshop_mcp.safety.finding import Finding
from skill_workshop_mcp.safety.masking import without_secrets, without_secrets_of
from skill_workshop_mcp.safety.scanner import introduced
from skill_workshop_mcp.skills.frontmatter import Frontmatter
from skill_workshop_mcp.skills.names import is_skill_file
from skill_workshop_mcp.skills.target import Target
from skill_workshop_mcp.text.digests import digest
from skill_workshop_mcp.text.lines import split_lines


@dataclass(frozen=True)
class Edit:
    """None for `before` or `after` means that there is no file."""

    target: Target
    label: str
    """The file's path in the workspace."""
    before: str | None
    after: str | None
    is_personal: bool = False

    @property
    def changes_nothing(self) -> bool:
        return self.before == self.after

    @cached_property
    def old_lines(self) -> list[str]:
        return split_lines(self.before or "")

    @cached_property
    def new_lines(self) -> list[str]:
        return split_lines(self.after or "")

    @cached_property
    def masked_old_lines(self) -> list[str]:
        return split_lines(without_secrets(self.before or ""))

    @cached_property
    def runs(self) -> list[Run]:
        return list(differences(self.old_lines, self.new_lines))

    @cached_property
    def findings(self) -> list[Finding]:
        """What the scanner finds in the new text and not in the old."""
        findings = introduced(self.before or "", self.after or "")
        old, new = (frontmatter.description for frontmatter in self._frontmatters)
        if new != old:
            # YAML escapes can spell in the description what the file's text does not show.
            line = next((n for n, text in enumerate(self.new_lines, 1) if text.startswith("description")), 1)
            seen = {(finding.rule_id, finding.severity) for finding in findings}
            findings += [replace(f, line=line) for f in introduced(old, new) if (f.rule_id, f.severity) not in seen]
        return findings

    @cached_property
    def rules(self) -> RuleDifference:
        if not is_skill_file(self.target.path.name):
            return RuleDifference([], [])
        # A link may give a collection of rules a second name.
        skills = [path.parent.name for path in (self.target.path, self.target.real)]
        return RuleDifference.between(self.before or "", self.after or "", max(skills, key=is_collection))

    @property
    def power(self) -> str | None:
        """Why only a person may approve this, whatever the policy."""
        if self.target.is_executable:
            return "changes an executable file"
        # Only an undo gets this far with such a finding.
        if any(finding.critical for finding in self.findings):
            return "brings back text that the scanner finds unsafe"
        old, new = self._frontmatters
        if self.before is not None and self.after is not None and old.powers != new.powers:
            return "changes frontmatter other than the description"
        if self.rules.weakens_guard:
            return "weakens or removes a guard"
        return "changes the rules for every project" if self.is_personal else None

    @property
    def seal(self) -> str:
        """Equal for two edits that take out and put in the same lines, wherever later edits have moved them."""
        rules = [[rule.spelled_out for rule in side] for side in self.rules]
        return digest(self.label, self.power, self._changed(self.old_lines, self.new_lines), rules)

    @property
    def changed_lines(self) -> list[str]:
        """Each line that goes or comes, after its sign. Secrets are masked, and blank lines are left out."""
        return self._changed(self.masked_old_lines, self.masked_new_lines)

    @cached_property
    def diff(self) -> str:
        """A unified diff with secrets masked."""
        old, new = self.masked_old_lines, self.masked_new_lines
        lines = difflib.unified_diff(
            [bare(line) for line in old],
            [bare(line) for line in new],
            "/dev/null" if self.before is None else f"a/{self.label}",
            "/dev/null" if self.after is None else f"b/{self.label}",
            lineterm="",
        )
        return "".join(line + "\n" for line in lines)

    @cached_property
    def masked_new_lines(self) -> list[str]:
        """Mask each new run on its own, so that an old secret elsewhere cannot cause new text to be hidden."""
        if any(finding.critical for finding in self.findings):
            return split_lines(self._masked(self.after or ""))
        lines = self.masked_old_lines.copy()
        for run in reversed(self.runs):
            added = "".join(self.new_lines[run.new.start : run.new.stop])
            lines[run.old.start : run.old.stop] = split_lines(self._masked(added))
        return lines

    def _changed(self, old: list[str], new: list[str]) -> list[str]:
        removed = [f"-{bare(line)}" for run in self.runs for line in old[run.old.start : run.old.stop]]
        added = [f"+{bare(line)}" for run in self.runs for line in new[run.new.start : run.new.stop]]
        return [line for line in (*removed, *added) if line[1:].strip()]

    def _masked(self, new_text: str) -> str:
        has_old_secret = self.old_lines != self.masked_old_lines
        masked = without_secrets(new_text)
        return without_secrets_of(self.before or "", masked) if has_old_secret else masked

    @cached_property
    def _frontmatters(self) -> tuple[Frontmatter, Frontmatter]:
        if not is_skill_file(self.target.path.name):
            return Frontmatter(), Frontmatter()
        return Frontmatter.parse(self.before or ""), Frontmatter.parse(self.after or "")
