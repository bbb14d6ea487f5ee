"""Finds skills and rules by what they say."""

from skill_workshop_mcp.skills.search.index import Hit, SearchIndex

__all__ = ["Hit", "SearchIndex"]
