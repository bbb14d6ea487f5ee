"""What the audit reports."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Kind = Literal[
    "unsafe", "invalid", "broken-reference", "negative-feedback", "repeated-correction", "duplicate", "unused"
]
"""The most pressing first."""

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
