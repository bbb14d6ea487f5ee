"""Finds lasting instructions in a user's message, with no model."""

from importlib import import_module
from typing import TYPE_CHECKING

from skill_workshop_mcp.learning.corrections.host_text import typed_text

if TYPE_CHECKING:
    from skill_workshop_mcp.learning.corrections.finder import Correction, find_corrections, find_instructions, has_cue

__all__ = ["Correction", "find_corrections", "find_instructions", "has_cue", "typed_text"]

if not TYPE_CHECKING:
    # The hook needs only `typed_text` while the person waits, so the finder and its languages load on first use.
    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.finder"), name)
