"""Who must say yes before a file changes."""

from dataclasses import dataclass

from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.proposals.edit import Edit

AT_COMMAND_LINE = "a person, at the command line"


@dataclass(frozen=True, kw_only=True)
class Approval:
    """What a caller can offer for a write."""

    person: str | None = None
    """Where a person said yes, for the history."""
    seal: str | None = None
    """The seal of the edit that they were shown, if they were shown one."""
    could_ask: bool = False
    """Whether a person could be asked, if none has been."""

    def granted_by(self, edit: Edit, settings: Settings) -> str | None:
        """Return who or what allows `edit`, or None if it has to wait for a person."""
        if self.person:
            return self.person if self.seal in (None, edit.seal) else None
        if edit.power:
            return None
        if settings.approval_policy == "auto":
            return "the auto policy"
        if settings.confirm == "always" or (settings.confirm == "when-possible" and self.could_ask):
            return None
        return "the agent, under its host's tool permission"
