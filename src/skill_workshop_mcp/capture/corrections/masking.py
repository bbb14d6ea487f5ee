"""Masks more eagerly than the scanner does: losing a rule costs little, and keeping a secret in one costs much."""

import re

from skill_workshop_mcp.safety.secrets import REDACTED, mask

# No word or name is this long and goes from digits to letters this often.
_OPAQUE_CHARS = 16
_OPAQUE_TURNS = 3

_PASSWORD = r"(?i)(?:pass(?:wor[dt]|phrase|code)|contrase[nñ]a)(?!s)|kennwort|kata sandi|密[码碼]|パスワード|รหัสผ่าน"
_SENTENCE = r"(?:[^\n。.]|\.(?!\s))+"


def mask_eagerly(text: str) -> str:
    """`text` with credentials masked, and with them random strings and whatever could be the password it speaks of."""
    text = re.sub(rf"[A-Za-z0-9]{{{_OPAQUE_CHARS},}}", _unless_opaque, mask(text))
    return re.sub(_SENTENCE, _without_password, text) if re.search(_PASSWORD, text) else text


def _unless_opaque(run: re.Match[str]) -> str:
    return REDACTED if len(re.findall(r"\d[A-Za-z]", run[0])) >= _OPAQUE_TURNS else run[0]


def _without_password(sentence: re.Match[str]) -> str:
    return re.sub(r"[!-~]{6,}", _unless_mixed, sentence[0]) if re.search(_PASSWORD, sentence[0]) else sentence[0]


def _unless_mixed(word: re.Match[str]) -> str:
    is_mixed = any(map(str.isdigit, word[0])) and any(map(str.isalpha, word[0]))
    return REDACTED if is_mixed else word[0]
