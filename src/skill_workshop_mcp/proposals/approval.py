"""Who must say yes before a file changes."""

from dataclasses import dataclass
from typing import Literal

from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.proposals.edit import Edit
from skill_workshop_mcp.store.glance import A_PERSON

AT_COMMAND_LINE = f"{A_PERSON}, at the command line"
IN_FORM = f"{A_PERSON}, in the host's form"
BY_REPLY = f"{A_PERSON}, by a reply"
BY_POLICY = "the auto policy"
UNCONFIRMED = "the agent; no person confirmed it"


@dataclass(frozen=True)
class Request:
    """Something that is about to be done, with all that decides who may allow it."""

    verb: Literal["apply", "undo", "reopen"]
    edit: Edit
    overrules_person: bool = False
    is_own_words: bool = False
    """Whether it brings in a correction just as a person worded it."""

    @property
    def power(self) -> str | None:
        """Why only a person may allow this, whatever the policy."""
        return "reverses a person's decision" if self.overrules_person else self.edit.power

    @property
    def stake(self) -> str | None:
        """Why the host's tool permission cannot stand in for a person."""
        rules = self.edit.rules
        is_harmless = rules.is_empty or (self.is_own_words and not rules.removed)
        return self.power or (None if is_harmless else "changes a rule")


@dataclass(frozen=True, kw_only=True)
class Approval:
    """What a caller can offer for a write."""

    person: str | None = None
    """Where a person said yes, for the history."""
    seal: str | None = None
    """The seal of the edit that they were shown, if they were shown one."""
    could_ask: bool = False
    """Whether the client has forms, if no person has been asked."""

    def granted_by(self, request: Request, settings: Settings) -> str | None:
        """Return who or what allows the request, or None if it has to wait for a person."""
        if self.person:
            return self.person if self.seal in (None, request.edit.seal) else None
        if request.power:
            return None
        if settings.approval_policy == "auto":
            return BY_POLICY
        if settings.confirm == "never":
            return UNCONFIRMED
        return None if settings.confirm == "always" or self.could_ask or request.stake else UNCONFIRMED
