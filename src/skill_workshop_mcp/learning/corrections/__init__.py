"""Finds lasting instructions in a user's message, with no model."""

from skill_workshop_mcp.learning.corrections.finder import Correction, find_corrections, find_instructions, has_cue
from skill_workshop_mcp.learning.corrections.host_text import typed_text

__all__ = ["Correction", "find_corrections", "find_instructions", "has_cue", "typed_text"]
