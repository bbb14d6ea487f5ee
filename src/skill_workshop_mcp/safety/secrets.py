"""Finding credentials, and masking them. A light module."""

import re

from skill_workshop_mcp.safety.credentials.names import named_secrets
from skill_workshop_mcp.safety.credentials.nearby import nearby_secrets
from skill_workshop_mcp.safety.credentials.places import placed_secrets
from skill_workshop_mcp.safety.credentials.tokens import shaped_secrets
from skill_workshop_mcp.safety.credentials.values import Secret
from skill_workshop_mcp.text.folding import fold, origins

REDACTED = "[REDACTED]"
MASK_MARGIN = 12_000
"""Characters past a cut that are masked too, then dropped: a private key that is cut in two would not be recognised."""

_REST_OF_LINE = r"\S[^\r\n\v\f\x85\u2028\u2029]*"


def mask(text: str) -> str:
    """Replace credentials, and what is likely to be one, with `[REDACTED]`. Lines and other text stay as they are."""
    pieces, done = [], 0
    for start, end in _merged(secrets_in(text)):
        pieces += [text[done:start], re.sub(_REST_OF_LINE, REDACTED, text[start:end])]
        done = end
    return "".join(pieces) + text[done:]


def secrets_in(text: str) -> list[Secret]:
    """The secrets in order, however their characters are disguised. Their spans may overlap."""
    folded = fold(text)
    lowered = folded.lower()
    finders = (shaped_secrets, placed_secrets, named_secrets)
    secrets = [secret for find in finders for secret in find(folded, lowered)]
    # Those finders know better which part of a word is its value.
    starts = {secret.start for secret in secrets}
    secrets += (near for near in nearby_secrets(folded, lowered) if starts.isdisjoint(range(near.start, near.end)))
    secrets.sort(key=lambda secret: secret.start)
    if not secrets or folded == text:
        return secrets
    origin = origins(text)
    return [secret._replace(start=origin[secret.start], end=origin[secret.end - 1] + 1) for secret in secrets]


def _merged(secrets: list[Secret]) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    for start, end, *_ in secrets:
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged
