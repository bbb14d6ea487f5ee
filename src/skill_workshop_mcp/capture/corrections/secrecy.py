"""Masks more eagerly than the scanner does: losing a rule costs little, and keeping a secret in one costs much."""

import re

from skill_workshop_mcp.capture.corrections.phrase import Phrase
from skill_workshop_mcp.safety.secrets import REDACTED, mask

# No word or name is this long and goes from digits to letters this often.
_OPAQUE_CHARS = 16
_OPAQUE_TURNS = 3

_LETTERS_AND_DIGITS = re.compile(rf"[A-Za-z0-9]{{{_OPAQUE_CHARS},}}")
_TURN = re.compile(r"\d[A-Za-z]")
_PASSWORD = Phrase(
    r"pass(?:wor[dt]|phrase|code)(?!s)|contrasena(?!s)|kennwort|kata sandi|密[码碼]|パスワード|รหัสผ่าน",
    needs="pass contrasena kennwort sandi 密 パスワード รหัสผ่าน",
)
_SENTENCE = re.compile(r"(?:[^\n。.]|\.(?!\s))+")
_VISIBLE_ASCII = re.compile(r"[!-~]{6,}")


def without_secrets(text: str) -> str:
    """`text` with credentials masked, and with them random strings and whatever could be the password it speaks of."""
    text = _LETTERS_AND_DIGITS.sub(_unless_opaque, mask(text))
    return _SENTENCE.sub(_without_password, text) if _PASSWORD.search(text) else text


def _unless_opaque(run: re.Match[str]) -> str:
    return REDACTED if len(_TURN.findall(run[0])) >= _OPAQUE_TURNS else run[0]


def _without_password(sentence: re.Match[str]) -> str:
    return _VISIBLE_ASCII.sub(_unless_mixed, sentence[0]) if _PASSWORD.search(sentence[0]) else sentence[0]


def _unless_mixed(word: re.Match[str]) -> str:
    is_mixed = any(map(str.isdigit, word[0])) and any(map(str.isalpha, word[0]))
    return REDACTED if is_mixed else word[0]
