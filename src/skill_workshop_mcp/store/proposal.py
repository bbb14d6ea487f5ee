"""A proposal: one change to one skill, and what became of it."""

from dataclasses import dataclass, fields, replace
from typing import Any, Literal, Self, get_args

from skill_workshop_mcp.clock import now_ms
from skill_workshop_mcp.safety.finding import Finding
from skill_workshop_mcp.store.changes import Change, SupportFile, change_from_json
from skill_workshop_mcp.text.digests import digest
from skill_workshop_mcp.text.json_data import Json, camel_case, present

Status = Literal["pending", "quarantined", "applied", "rejected"]
Source = Literal["tool", "agent_end", "reviewer"]
ClosedBecause = Literal["rejected", "undone", "revised", "overflow"]

STATUSES: tuple[Status, ...] = get_args(Status)
OPEN: tuple[Status, ...] = ("pending", "quarantined")

SHORT_ID_LENGTH = 8

MODEL_REVIEW = "model-review"
IMPORTED = "imported"
"""The rules of the findings that the scanner cannot make again."""


@dataclass(frozen=True, kw_only=True)
class Notes:
    """What is said about a change. None of it is written to a skill."""

    title: str = ""
    reason: str = ""
    source: Source = "tool"
    evidence: str | None = None
    agent_id: str | None = None
    session_id: str | None = None


@dataclass(frozen=True, kw_only=True)
class Draft(Notes):
    """What a caller asks for."""

    skill_name: str
    change: Change
    scope: Literal["personal"] | None = None
    workspace_dir: str = ""
    """The checkout to change or, for a personal rule, the user's data folder."""
    skills_dir: str = ""
    """A draft that has both of these names its skill by its exact path. Otherwise the workshop finds the place."""


@dataclass(frozen=True, kw_only=True)
class Proposal(Draft):
    """A draft once it is stored. Its `change` never alters, so its id always means the text that was shown."""

    id: str
    created_at: int
    updated_at: int
    folder: str
    """The skill's path under `skills_dir`."""
    status: Status
    findings: tuple[Finding, ...] = ()
    closed_because: ClosedBecause | None = None
    rejection_reason: str | None = None
    revises: str | None = None

    # The rest is the store's own, and is left out of `to_json`.
    diff: str = ""
    anchor: Json | None = None
    """Where the change was rehearsed, if it overwrites something."""
    patch: Json | None = None
    """What was written, for undo."""

    @property
    def short_id(self) -> str:
        return self.id[:SHORT_ID_LENGTH]

    @property
    def is_open(self) -> bool:
        return self.status in OPEN

    @property
    def criticals(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.critical]

    @property
    def has_stock_title(self) -> bool:
        """Whether its title only names the skill, as the default one does."""
        return self.title.endswith(f": {self.skill_name}")

    @property
    def headline(self) -> str:
        """What an agent may be told of it. A quarantined proposal's title could be the unsafe text itself."""
        return f"(quarantined: {self.criticals[0].rule_id})" if self.criticals else self.title

    @property
    def relative_path(self) -> str | None:
        return self.change.relative_path if isinstance(self.change, SupportFile) else None

    @property
    def fingerprint(self) -> str:
        """Equal for two proposals that would do the same thing."""
        return digest(self.skills_dir, self.folder, self.change.to_json(), (self.anchor or {}).get("digest"))

    def updated(self, **changes: Any) -> Self:
        return replace(self, updated_at=now_ms(), **changes)

    def opened(self) -> Self:
        """Return it as pending, or as quarantined if a finding is critical."""
        status: Status = "quarantined" if self.criticals else "pending"
        return replace(self, status=status, closed_because=None, rejection_reason=None, patch=None)

    def closed(self, because: ClosedBecause, reason: str | None = None) -> Self:
        return self.updated(status="rejected", closed_because=because, rejection_reason=reason)

    def to_json(self) -> Json:
        plain = {camel_case(name): getattr(self, name) for name in _PLAIN_FIELDS}
        return present(
            {
                "id": self.id,
                **plain,
                "change": self.change.to_json(),
                "scanFindings": [finding.to_json() for finding in self.findings],
                "quarantineReason": self.criticals[0].message if self.criticals else None,
            }
        )

    def to_record(self) -> Json:
        """Return all of it, as the store keeps it."""
        return self.to_json() | {name: getattr(self, name) for name in _PRIVATE_FIELDS}

    @classmethod
    def from_record(cls, record: Json) -> Self:
        names = (*_PLAIN_FIELDS, *_PRIVATE_FIELDS)
        return cls(
            change=change_from_json(record["change"]),
            findings=tuple(
                Finding(f["severity"], f["ruleId"], f["message"], f["line"]) for f in record["scanFindings"]
            ),
            **{name: record[camel_case(name)] for name in names if camel_case(name) in record},
        )


_PRIVATE_FIELDS = ("diff", "anchor", "patch")
_PLAIN_FIELDS = tuple(f.name for f in fields(Proposal) if f.name not in ("change", "findings", *_PRIVATE_FIELDS))
