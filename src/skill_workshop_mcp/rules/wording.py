"""Rules as an agent is given them. A light module."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from skill_workshop_mcp.rules.rule import Rule


def heading(*, has_both_scopes: bool) -> str:
    """Personal rules are listed first."""
    clash = "; where two disagree, the later one wins" if has_both_scopes else ""
    return f"The user's standing rules. Follow them in all your work{clash}:"


def line_of(rule: "Rule") -> str:
    """Return a rule's entry in the list that an agent is given. Its length is what the rule costs."""
    return f"- [{rule.id}] " + without_own_tags(rule.spelled_out).replace("\n", "\n  ") + "\n"


def more_line(count: int) -> str:
    return f"{count} more: call `rules` in skill_workshop."


def without_own_tags(text: str) -> str:
    """Keep text from closing the block that it is given in."""
    return re.sub(r"(?i)<(?=/?skill-workshop)", "&lt;", text) if "<" in text else text
