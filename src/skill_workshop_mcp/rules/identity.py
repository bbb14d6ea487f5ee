"""Says when two texts are the same rule.

Taking two rules for one loses the second, so they may differ only in letter case, articles, cue words and final
punctuation, and only outside code. Ids are in people's replies and in the store, so this file must not change them.
"""

import base64
import hashlib
import re
import unicodedata

_ID_LENGTH = 7  # 35 bits. Every delivered rule carries its id, so each character is paid for many times.
_ARTICLES = frozenset(("a", "an", "the"))

_CODE = re.compile(r"(?<!`)(`++)(.+?)\1(?!`)", re.DOTALL)
_FUTURE = r"from now on|going forward|in (?:the )?future|next time|please"
_OPENING_CUES = re.compile(
    rf"(?:(?:{_FUTURE}|always|remember(?: to|(?=[,:]))|(?:make|be) sure to)[,:]? (?!(?:you|i|we|it|the) ))+",
    re.IGNORECASE,
)
_CLOSING_CUE = re.compile(rf",? (?:{_FUTURE})$", re.IGNORECASE)
# Not the dots of "git add ." or "go test ./...".
_FINAL_PUNCTUATION = re.compile(r"(?<![\s/.!?;])[.!?;。]+$")


def rule_id(text: str) -> str:
    return base64.b32encode(hashlib.sha256(rule_key(text).encode()).digest()).decode().lower()[:_ID_LENGTH]


def rule_key(text: str) -> str:
    """Return a text that is equal for two wordings of the same rule."""
    return " ".join(rule_words(text))


def rule_words(text: str) -> list[str]:
    """Return the words that make a rule what it is. A piece of code is one word, exactly as written."""
    words: list[str] = []
    position, text = 0, _without_cues(unicodedata.normalize("NFC", text.strip()))
    for code in _CODE.finditer(text):
        words += [*_prose_words(text[position : code.start()]), code[2].strip()]
        position = code.end()
    words += _prose_words(text[position:])
    # A last "a" is a name, as in "plan A".
    return [word for word in words[:-1] if word not in _ARTICLES] + words[-1:]


def _without_cues(text: str) -> str:
    text = _FINAL_PUNCTUATION.sub("", _CLOSING_CUE.sub("", _FINAL_PUNCTUATION.sub("", text)))
    opening = _OPENING_CUES.match(text)
    return text[opening.end() :] if opening else text


def _prose_words(text: str) -> list[str]:
    # An option is code even without backticks: -d is not -D.
    spaced = re.sub(r"([,;:])(?=\s)", r" \1", text.replace("’", "'"))
    return [word if word.startswith("-") else word.casefold() for word in spaced.split()]
