"""Runs every check over the skills of a workspace."""

from typing import get_args

from skill_workshop_mcp.audit import contents
from skill_workshop_mcp.audit.duplicates import Profile, duplicates
from skill_workshop_mcp.audit.finding import AuditFinding, Kind
from skill_workshop_mcp.audit.references import Repository, broken_references
from skill_workshop_mcp.audit.use import findings_from_use
from skill_workshop_mcp.proposals.workshop import Workshop


def audit(workshop: Workshop) -> list[AuditFinding]:
    """Return what is wrong with the skills, the most pressing first."""
    catalog = workshop.catalog
    skills = catalog.skills
    repository = Repository(workshop.settings.workspace)
    findings = list(findings_from_use(workshop.store, catalog))
    profiles = []
    for _, skill in sorted(skills.items()):
        text = catalog.text(skill)
        findings += contents.unsafe(catalog, skill)
        findings += contents.invalid(catalog, skill)
        findings += broken_references(repository, workshop.settings.workspace / skill.skills_dir, skill, text)
        profiles.append(Profile.of(skill, text))
    findings += duplicates(profiles)
    return sorted(findings, key=lambda finding: (get_args(Kind).index(finding.kind), finding.skills))
