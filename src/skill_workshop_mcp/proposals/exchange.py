"""Moves proposals in and out in the JSON form of OpenClaw's Skill Workshop store."""

import logging
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator
from pydantic.alias_generators import to_camel

from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.proposals.intake import with_notes_masked
from skill_workshop_mcp.proposals.places import Place, adds_rules
from skill_workshop_mcp.proposals.workshop import Workshop
from skill_workshop_mcp.safety.finding import Finding, Severity
from skill_workshop_mcp.safety.masking import without_secrets
from skill_workshop_mcp.safety.scanner import introduced
from skill_workshop_mcp.safety.secrets import mask
from skill_workshop_mcp.skills import names
from skill_workshop_mcp.skills.target import support_path
from skill_workshop_mcp.store.changes import Change, SupportFile, change_from_json
from skill_workshop_mcp.store.proposal import (
    IMPORTED,
    MODEL_REVIEW,
    OPEN,
    STATUSES,
    ClosedBecause,
    Proposal,
    Source,
    Status,
)
from skill_workshop_mcp.text.json_data import Json

logger = logging.getLogger(__name__)

MAX_FILE_BYTES = 256 * 1024 * 1024  # Thousands of proposals of the largest size.

_IMPORTED_BESIDE = "imported-beside"
_REVIEW_COUNTERS = "openclaw-review"
_Epoch = Annotated[int, Field(ge=0, lt=10**14)]


@dataclass(frozen=True)
class Imported:
    proposals: list[Proposal]
    already_present: int
    overflowed: list[Proposal]

    def to_json(self) -> Json:
        return {
            "imported": len(self.proposals),
            "alreadyPresent": self.already_present,
            "quarantined": sum(proposal.status == "quarantined" for proposal in self.proposals),
            "overflowed": [proposal.id for proposal in self.overflowed],
        }


def export(workshop: Workshop) -> Json:
    store = workshop.store
    proposals = sorted(chain.from_iterable(map(store.every, STATUSES)), key=lambda p: p.created_at, reverse=True)
    document: Json = {"version": 1, "proposals": [proposal.to_json() for proposal in proposals]}
    return document | ({"review": counters} if (counters := store.fact(_REVIEW_COUNTERS)) else {})


def import_file(workshop: Workshop, path: Path) -> Imported:
    """Take in all of a file's proposals that the store lacks, or none. No skill is written."""
    document = _read(path)
    try:
        proposals = [entry.bound_to(workshop) for entry in reversed(document.proposals)]
    except WorkshopError as exc:
        raise WorkshopError(f"Cannot import {path}: {exc} Nothing was imported.") from None
    admitted, overflowed = workshop.admit(proposals)
    if document.review:
        workshop.store.set_fact(_REVIEW_COUNTERS, document.review)
    return Imported(admitted, len(proposals) - len(admitted), overflowed)


def import_beside(workshop: Workshop) -> None:
    """Import OpenClaw's store for this workspace, if it lies beside ours and has not been imported before."""
    path = workshop.settings.checkout_file(".json")
    if path.is_file() and not workshop.store.fact(_IMPORTED_BESIDE):
        imported = import_file(workshop, path)
        workshop.store.set_fact(_IMPORTED_BESIDE, True)
        logger.info("imported %d proposals from %s", len(imported.proposals), path)


class _Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, strict=True)


class _Finding(_Model):
    severity: Severity | Literal["info"]
    rule_id: str
    message: str
    line: int = 1


class _Entry(_Model):
    id: str = Field(pattern=r"^[\w.:-]{1,128}$")
    created_at: _Epoch
    updated_at: _Epoch
    skill_name: str
    status: Status
    change: dict[str, str | None]
    title: str = ""
    reason: str = ""
    source: Source = "tool"
    scan_findings: list[_Finding] = []
    quarantine_reason: str | None = None
    folder: str | None = None
    scope: Literal["personal"] | None = None
    evidence: str | None = None
    agent_id: str | None = None
    session_id: str | None = None
    closed_because: ClosedBecause | None = None
    rejection_reason: str | None = None
    revises: str | None = None

    @field_validator("change")
    @classmethod
    def _is_a_change(cls, value: dict[str, str | None]) -> dict[str, str | None]:
        value = {key: text for key, text in value.items() if text is not None}
        try:
            change = change_from_json(value)
        except (KeyError, TypeError):
            raise ValueError("it is not a whole create, append, replace, support_file or forget") from None
        if "" in (value.get("oldText"), value.get("section")) or "\n" in getattr(change, "section", ""):
            raise ValueError("its oldText or section is empty, or its section is not one line")
        return value

    def bound_to(self, workshop: Workshop) -> Proposal:
        change = change_from_json(self.change)
        if isinstance(change, SupportFile):
            change = replace(change, relative_path=support_path(change.relative_path))
        place = self._place(workshop, change)
        carried = self.model_dump(exclude={"skill_name", "change", "scan_findings", "quarantine_reason", "folder"})
        proposal = Proposal(
            **carried,
            **place._asdict(),
            skill_name=place.folder.rpartition("/")[2],
            change=change.map_texts(without_secrets),
            findings=self._findings(change),
        )
        return with_notes_masked(proposal.opened() if self.status in OPEN else proposal)

    def _place(self, workshop: Workshop, change: Change) -> Place:
        """The paths in the file are another machine's, so only its names are used."""
        settings, catalog = workshop.settings, workshop.catalog
        if self.scope == "personal":
            return Place(str(settings.data_dir), "skills", names.normalize(self.skill_name))
        folder = names.match(self.folder or self.skill_name, catalog.skills) or names.normalize(self.skill_name)
        checkout = settings.main_checkout if change.removes or adds_rules(change, folder) else settings.workspace
        return Place(str(checkout), catalog.skills_dir_of(folder), folder)

    def _findings(self, change: Change) -> tuple[Finding, ...]:
        """Scan the text again. What was quarantined stays so, because only changed text leaves quarantine."""
        recorded = [
            Finding("critical" if f.severity == "critical" else "warn", f.rule_id, mask(f.message), f.line)
            for f in self.scan_findings
        ]
        if self.status == "applied":
            return tuple(recorded)
        texts = change.to_json()
        brought_in = "\n\n".join(texts[key] for key in ("body", "newText", "section", "description") if key in texts)
        findings = introduced(texts.get("oldText", ""), brought_in)
        verdict = next((finding for finding in recorded if finding.critical), None)
        if self.status == "quarantined":
            verdict = verdict or Finding("critical", IMPORTED, mask(self.quarantine_reason or "It was quarantined."), 1)
        if verdict and not any(finding.critical for finding in findings):
            findings.append(verdict if verdict.rule_id == MODEL_REVIEW else replace(verdict, rule_id=IMPORTED))
        return tuple(findings)


class _Document(_Model):
    version: Literal[1]
    proposals: list[_Entry]
    review: dict[str, Any] | None = None


def _read(path: Path) -> _Document:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise WorkshopError(f"Cannot import {path}: it is over 256 MiB, the limit for an import.")
        return _Document.model_validate_json(path.read_text(encoding="utf-8-sig"))
    except ValidationError as exc:
        error = exc.errors()[0]
        cause = f"{'.'.join(map(str, error['loc'])) or 'the file'}: {error['msg']}"
    except UnicodeDecodeError:
        cause = "it is not UTF-8 text"
    except OSError as exc:
        cause = exc.strerror or "it cannot be read"
    raise WorkshopError(f"Cannot import {path}: {cause}. It must be a version 1 store or export; nothing was imported.")
