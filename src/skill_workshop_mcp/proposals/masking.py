"""Keeps secrets out of what is stored and shown, without touching text that only resembles one."""

from skill_workshop_mcp.safety.scanner import scan
from skill_workshop_mcp.safety.secrets import mask

EMBEDDED_SECRET = "embedded-secret"


def without_secrets(text: str) -> str:
    """Mask `text` if the scanner finds a credential in it. `mask` alone is more eager than the scanner."""
    masked = mask(text)
    return masked if masked != text and any(f.rule_id == EMBEDDED_SECRET for f in scan(text)) else text
