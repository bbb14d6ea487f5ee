"""Settings: what they are, and where they come from."""

from skill_workshop_mcp.config.loading import load_settings
from skill_workshop_mcp.config.settings import Settings

__all__ = ["Settings", "load_settings"]
