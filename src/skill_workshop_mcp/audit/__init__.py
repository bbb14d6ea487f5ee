"""Looks over a library of skills and rules for what needs repair. It changes nothing."""

from skill_workshop_mcp.audit.contents import format_faults, unsafe
from skill_workshop_mcp.audit.finding import AuditFinding
from skill_workshop_mcp.audit.report import audit
from skill_workshop_mcp.audit.use import rules_in_use

__all__ = ["AuditFinding", "audit", "format_faults", "rules_in_use", "unsafe"]
