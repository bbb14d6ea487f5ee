"""Picks out of a prompt the words in which the person asks for something."""

from skill_workshop_mcp.text.sentences import split_sentences

# People ask at the start or the end of a long prompt; the middle is pasted.
_END_CHARACTERS = 1500
_END_SENTENCES = 6
_SHORT_PROMPT = 400  # Characters. So few are typed, and are one request.
_PROSE_SHARE = 0.85  # Of a sentence's characters. Logs and code have more digits and symbols.

_WITHOUT_SYMBOLS = str.maketrans("", "", "0123456789#$%&()*+/:;<=>@[\\]^_{|}~")


def sentences(prompt: str) -> list[str]:
    """Return what a prompt says, without code and logs: all of a short one, or the first and last few sentences."""
    text = "\n".join(prompt.split("```")[::2])
    if len(text) > 2 * _END_CHARACTERS:
        text = f"{text[:_END_CHARACTERS]}\n{text[-_END_CHARACTERS:]}"
    if len(text) <= _SHORT_PROMPT:
        return text.splitlines()
    found = list(filter(_is_prose, dict.fromkeys(split_sentences(text))))
    return found[:_END_SENTENCES] + found[_END_SENTENCES:][-_END_SENTENCES:]


def requests(prompt: str) -> list[str]:
    """Return what a prompt asks as one text; or, if that is long, its opening and its close."""
    text = " ".join(sentences(prompt))
    half = _SHORT_PROMPT // 2
    return [text] if len(text) <= _SHORT_PROMPT else [text[:half], text[-half:]]


def _is_prose(sentence: str) -> bool:
    return len(sentence.translate(_WITHOUT_SYMBOLS)) >= _PROSE_SHARE * len(sentence)
