"""The form of a rule about commands."""

from typing import NamedTuple

from skill_workshop_mcp.safety.patterns import Pattern
from skill_workshop_mcp.safety.rules import Rule


class Command(NamedTuple):
    """Patterns that match in order, on one line or with up to `extra_lines` line breaks from first to last."""

    rule: Rule
    name: str
    example: str
    steps: tuple[Pattern, ...]
    extra_lines: int = 0
