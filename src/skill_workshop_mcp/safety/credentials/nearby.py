"""Words that could only be a password or a key, in a sentence that speaks of one or alone on the line after it."""

import re
from collections.abc import Iterator

from skill_workshop_mcp.safety.credentials import looks
from skill_workshop_mcp.safety.credentials.values import Secret
from skill_workshop_mcp.text.patterns import one_of

_OF_A_SECRET = one_of(
    r"pass(?:w[a-z]{0,3}|phrase|code) pwd? secret token key cred(?:ential)? auth log(?:ged)?.?in salt jwt"
)
# What follows an account's name may be its password, but a random string there is more often its id.
_OF_AN_ACCOUNT = one_of("user(?:name)? admin root account connect(?:ion)?")
_OF_NOTHING_ELSE = one_of("passw passphrase secret token api.?key")
_SENTENCE = r"(?:[^\r\n.]|\.(?!\s))++"
_WORD = r"""(?<![^\s"'`])[^\s"'`]{8,256}+(?![^\s"'`])"""
_OF_A_DIGEST = r"(?<![a-z])(?:commit|sha|hash|checksum|digest|id)s?(?![a-z])"


def nearby_secrets(text: str, lowered: str) -> Iterator[Secret]:
    previous = ""
    for sentence in re.finditer(_SENTENCE, lowered):
        if re.search(r"\d", sentence[0]):
            is_alone = len(sentence[0].strip("-*> \t").split()) == 1
            yield from _secrets_of(text, sentence, f"{previous} {sentence[0]}" if is_alone else sentence[0])
        if re.search(r"\w", sentence[0]):
            previous = sentence[0]


def _secrets_of(text: str, sentence: re.Match[str], context: str) -> Iterator[Secret]:
    names_a_secret = re.search(rf"{_OF_A_SECRET}s?(?![a-z])", context)
    if not names_a_secret and not re.search(rf"{_OF_AN_ACCOUNT}(?![a-z])", context):
        return
    takes_keys = names_a_secret and not re.search(_OF_A_DIGEST, context)
    is_reported = bool(re.search(_OF_NOTHING_ELSE, context))
    for word in re.compile(_WORD).finditer(text, *sentence.span()):
        name = re.match(r"[A-Za-z_.-]+[=:](?=[^=])|\(", word[0])
        start = word.start() + (name.end() if name else 0)
        value = text[start : word.end()].rstrip(".,;:)")
        is_a_key = takes_keys and (looks.is_opaque(value) or looks.is_scrambled(value))
        if (is_a_key or looks.is_strong_password(value)) and not looks.is_placeholder(word[0]):
            yield Secret(start, start + len(value), "a value near its name", is_reported and _is_certain(value))


def _is_certain(value: str) -> bool:
    """An id is told from a key only by its form: it is short, in one case, or has a prefix."""
    is_a_key = value.isalnum() and looks.is_opaque(value) and not (value.islower() or value.isupper())
    return (is_a_key or looks.is_strong_password(value)) and looks.is_certain(value, "hint")
