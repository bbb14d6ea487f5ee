"""Keeps secrets out of what is stored and shown, without touching text that only resembles one."""

from skill_workshop_mcp.safety.credentials.looks import is_word
from skill_workshop_mcp.safety.secrets import REDACTED, mask, secrets_in

_SHORTEST_PIECE = 8  # Of a secret that spans lines. A shorter one could be an ordinary word.


def without_secrets(text: str) -> str:
    """Mask `text` if the scanner would report a credential in it. `mask` alone is more eager than the scanner."""
    return mask(text) if any(secret.certain for secret in secrets_in(text)) else text


def without_secrets_of(source: str, text: str) -> str:
    """Mask in `text` the credentials of `source`, which an edit may have parted from the words that gave them away."""
    for start, end, _, certain in secrets_in(source):
        for piece in source[start:end].split() if certain else ():
            text = text.replace(piece, REDACTED) if len(piece) >= _SHORTEST_PIECE else text
    return text


def may_hold_secret(text: str) -> bool:
    """Whether a secret's place holds more than a plain word, although the scanner would let it pass."""
    secrets = secrets_in(text)
    is_reported = any(secret.certain for secret in secrets)
    return not is_reported and any(not is_word(word) for s in secrets for word in text[s.start : s.end].split())
