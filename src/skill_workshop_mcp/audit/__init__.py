"""Looks over a library of skills for what needs repair. It changes nothing."""

from skill_workshop_mcp.audit.contents import format_faults
from skill_workshop_mcp.audit.finding import AuditFinding
from skill_workshop_mcp.audit.report import audit

__all__ = ["AuditFinding", "audit", "format_faults"]
