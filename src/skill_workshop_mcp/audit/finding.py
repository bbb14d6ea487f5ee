"""What the audit reports."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from skill_workshop_mcp.rules.rule import Rule
from skill_workshop_mcp.text.display import one_line

Kind = Literal[
    "unsafe",
    "unreadable",
    "invalid",
    "conflict",
    "bad-pattern",
    "outdated-block",
    "broken-reference",
    "negative-feedback",
    "repeated-correction",
    "broad-guard",
    "duplicate",
    "unused",
]
"""The most pressing first."""

_MAX_QUOTE = 120  # Characters.
_MAX_LISTED = 10  # Enough to start on, and it keeps a message readable.


@dataclass(frozen=True)
class AuditFinding:
    kind: Kind
    skills: tuple[str, ...]
    """Their paths under the skills folder."""
    message: str
    """What is wrong, then the next step."""

    def to_json(self) -> dict[str, str | list[str]]:
        return {"kind": self.kind, "skills": list(self.skills), "message": self.message}


def listed(items: Sequence[str]) -> str:
    rest = len(items) - _MAX_LISTED
    return ", ".join(items[:_MAX_LISTED]) + (f" and {rest} more" if rest > 0 else "")


def quoted(text: str) -> str:
    return f'"{one_line(text, _MAX_QUOTE)}"'


def named(rule: Rule) -> str:
    return f"[{rule.id}] {quoted(rule.text)}"


def skills_of(*rules: Rule) -> tuple[str, ...]:
    return tuple(sorted({rule.skill for rule in rules if rule.skill}))
