"""Rules as an agent is given them."""

from skill_workshop_mcp.rules.rule import Rule


def line_of(rule: Rule) -> str:
    """Return a rule's entry in the list that an agent is given. Its length is what the rule costs."""
    return f"- [{rule.id}] " + rule.spelled_out.replace("\n", "\n  ") + "\n"
