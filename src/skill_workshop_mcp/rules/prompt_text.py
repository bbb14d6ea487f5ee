"""Picks out of a prompt the words in which the person asks for something."""

import re

# People ask at the start or the end of a long prompt; the middle is pasted.
_END_CHARACTERS = 1500
_END_SENTENCES = 6
_SHORT_PROMPT = 400  # Characters. So few are typed, and are one request.
_PROSE_SHARE = 0.85  # Of a sentence's characters. Logs and code have more digits and symbols.

_FENCED = re.compile(r"```.*?(?:```|\Z)", re.DOTALL)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|[\n。！？]")
_DIGIT_OR_SYMBOL = re.compile(r"[\d#$%&()*+/:;<=>@\[\\\]^_{|}~]")


def sentences(prompt: str) -> list[str]:
    """Return the first and last few sentences, without code and logs."""
    text = _FENCED.sub("\n", prompt)
    if len(text) > 2 * _END_CHARACTERS:
        text = f"{text[:_END_CHARACTERS]}\n{text[-_END_CHARACTERS:]}"
    found = list(dict.fromkeys(filter(None, map(str.strip, _SENTENCE_END.split(text)))))
    if len(text) > _SHORT_PROMPT:
        found = list(filter(_is_prose, found))
    return found[:_END_SENTENCES] + found[_END_SENTENCES:][-_END_SENTENCES:]


def requests(found: list[str]) -> list[str]:
    """Join a prompt's sentences into one request; or, if they are long, into its opening and its close."""
    text = " ".join(found)
    half = _SHORT_PROMPT // 2
    return [text] if len(text) <= _SHORT_PROMPT else [text[:half], text[-half:]]


def _is_prose(sentence: str) -> bool:
    return len(_DIGIT_OR_SYMBOL.sub("", sentence)) >= _PROSE_SHARE * len(sentence)
