"""The form of a check on commands."""

from typing import NamedTuple

from skill_workshop_mcp.safety.checks import Check
from skill_workshop_mcp.text.patterns import Pattern


class Command(NamedTuple):
    """Patterns that match in order, on one line or with up to `extra_lines` line breaks from first to last."""

    check: Check
    name: str
    example: str
    steps: tuple[Pattern, ...]
    extra_lines: int = 0
