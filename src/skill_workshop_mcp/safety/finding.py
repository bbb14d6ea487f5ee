"""What the scanner reports."""

from dataclasses import dataclass
from typing import Literal

Severity = Literal["critical", "warn"]


@dataclass(frozen=True)
class Finding:
    """One thing found in a text. `line` counts from 1, and `message` never quotes the text."""

    severity: Severity
    rule_id: str
    message: str
    line: int

    @property
    def critical(self) -> bool:
        return self.severity == "critical"

    def to_json(self) -> dict[str, str | int]:
        return {"severity": self.severity, "ruleId": self.rule_id, "message": self.message, "line": self.line}
