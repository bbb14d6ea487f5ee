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

_CODE = re.compile(r"(?<!`)(`++)(.+?)(?<!`)\1(?!`)", re.DOTALL)
_FUTURE = r"from\s+now\s+on|going\s+forward|in\s+(?:the\s+)?future|next\s+time|please"
_OPENING = rf"{_FUTURE}|always|remember(?:\s+to|(?=[,:]))|(?:make|be)\s+sure\s+to"
# In "next time you deploy" the cue is the rule's condition, and "not always" is not "not".
_CUES = re.compile(
    rf"{_CODE.pattern}"
    rf"|(?:^|(?<=[,:;.]\s))(?:(?:{_OPENING})(?:[,:]\s++|\s++(?!(?:you|i|we|it|the)\s)))+"
    r"|(?<=\s)(?<!not\s)(?<!n['’]t\s)(?<!most\s)always\s+",
    re.IGNORECASE | re.DOTALL,
)
_CLOSING_CUE = re.compile(rf",?\s(?:{_FUTURE})$", re.IGNORECASE)
# Not the dots of "git add ." or "go test ./...".
_FINAL_PUNCTUATION = re.compile(r"(?<![\s/.!?;。！？])[.!?;。！？]+$")


def rule_id(text: str) -> str:
    digest = hashlib.sha256(rule_key(text).encode(errors="surrogatepass")).digest()
    return base64.b32encode(digest).decode().lower()[:_ID_LENGTH]


def typed_id(text: str) -> str:
    """Return the id that someone means. It is delivered in brackets, and often copied with them."""
    return text.strip().strip("[] ").lower()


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
    # A last "a" is a name, as in "plan A".
    return words + _prose_words(text[position:], kept=1)


def _without_cues(text: str) -> str:
    text = _FINAL_PUNCTUATION.sub("", _CLOSING_CUE.sub("", _FINAL_PUNCTUATION.sub("", text)))
    return _CUES.sub(lambda found: found[0] if found[1] else "", text)


def _prose_words(text: str, kept: int = 0) -> list[str]:
    """Return the words less their articles, except among the last `kept`."""
    spaced = re.sub(r"([,;:])(?=\s)", r" \1", text.replace("’", "'"))
    # An option is code even without backticks: -d is not -D.
    words = [word if word.startswith("-") else word.casefold() for word in spaced.split()]
    return [word for place, word in enumerate(words) if word not in _ARTICLES or place >= len(words) - kept]
