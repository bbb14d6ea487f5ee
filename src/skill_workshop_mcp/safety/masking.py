"""Keeps secrets out of what is stored and shown, without touching text that only resembles one."""

from skill_workshop_mcp.safety.secrets import REDACTED, find_secrets, mask

_SHORTEST_PIECE = 8  # Of a secret that spans lines. A shorter one could be an ordinary word.


def without_secrets(text: str) -> str:
    """Mask `text` if the scanner would report a credential in it. `mask` alone is more eager than the scanner."""
    masked = mask(text)
    return masked if masked != text and any(find_secrets(text)) else text


def without_secrets_of(source: str, text: str) -> str:
    """Mask in `text` the credentials of `source`, which an edit may have parted from the words that gave them away."""
    for hit in find_secrets(source):
        for piece in hit.evidence.split():
            text = text.replace(piece, REDACTED) if len(piece) >= _SHORTEST_PIECE else text
    return text
