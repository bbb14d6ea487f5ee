"""Reduces text to the terms that carry its subject, so that different forms of a word meet."""

import re
from functools import lru_cache
from itertools import chain, pairwise

from skill_workshop_mcp.text.stems import stem

_ENGLISH = """
    a about above after again all almost along already also although always am among an and another any anybody anyone
    anything anyway are aren around as at be because been before being below between both but by can cannot could
    couldn d did didn do does doesn doing don done during each either else etc even ever every everyone everything few
    for from further get gets getting got had hadn has hasn have haven having he her here hers him his how however i if
    in instead into is isn it its itself just let lets ll m many may maybe me might mine more most much must my myself
    neither never no nobody nor not nothing now of off often on once only onto or other others our ours ourselves out
    over own per please pls quite rather re really s same shall she should shouldn since so some somebody someone
    something still such t than that the their theirs them themselves then there these they this those though through
    to too under unless until up upon us use used uses using ve very via was wasn we were weren what whatever when
    whenever where whether which while who whom whose why will with within without won would wouldn yet you your yours
    yourself
"""
_INDONESIAN = """
    adalah agar akan aku anda apa atau bagaimana bisa dalam dan dari dengan di harus ini itu jangan jika juga kalau
    kami kamu ke kita pada saat saja saya sebelum selalu setelah sudah tidak tolong untuk yang
"""
_SPANISH = """
    al antes como con cuando de del despues el en esta este esto favor la las lo los mi nunca para pero por que se si
    siempre su sus tu un una unas unos y
"""
_GERMAN = """
    aber als auch auf aus bei bevor bitte das dass dem den der des die du ein eine einem einen einer fur ich im immer
    ist kann mir mit nach nicht nie noch oder sich sie sind und uns vom von vor wenn wie wir wird zu zum zur
"""
_STOP_WORDS = frozenset(f"{_ENGLISH} {_INDONESIAN} {_SPANISH} {_GERMAN}".split())

_ACCENTS = "\u0300-\u036f"
_INDIC = "\u0900-\u0963\u0966-\u0dff"  # Their vowel signs are not letters to `\w`.
_THAI_AND_LAO = "\u0e01-\u0eff"
_KANA = "\u3041-\u30ff"
_HAN = "\u3400-\u9fff"
_HANGUL = "\uac00-\ud7a3"  # Korean has spaces, but its particles join the word before them.
_WORD = re.compile(rf"\b[cCfF](?:\+\+|#)|[\w{_ACCENTS}{_INDIC}{_THAI_AND_LAO}\u3099\u309a]+")
# Left uncompiled: ranges this wide take milliseconds to compile, and most text never needs them.
_RUN = f"([{_THAI_AND_LAO}]+)|([{_KANA}{_HAN}{_HANGUL}]+)|([^{_THAI_AND_LAO}{_KANA}{_HAN}{_HANGUL}]+)"
_ONLY_HIRAGANA = "[\u3041-\u309f]+"

# Verbs that are also written as one word. "Log in" is left out, because a log is so often in something.
_PHRASAL = re.compile(
    r"\b(?:(back|clean|set|sign)(?:s|ed|ing|ting)?[ -](up)|(log|roll|sign)(?:s|g?ed|g?ing)?[ -](out)"
    r"|(sign)(?:s|ed|ing)?[ -](in))\b",
    re.IGNORECASE,
)

_MAX_WORD = 40  # Anything longer is a hash or encoded data, and its start identifies it.


def terms(text: str) -> list[str]:
    """Return the folded, stemmed content words of `text`, in order. Scripts without spaces give n-grams.

    Negations and words of order, such as "never" and "before", are stop words.
    """
    joined = _PHRASAL.sub(lambda verb: "".join(verb.groups("")), text.replace("_", " "))
    return list(chain.from_iterable(map(_word_terms, _WORD.findall(joined))))


def phrases_in(found: list[str]) -> set[str]:
    """Return the terms, and each two that stand together."""
    return {*found, *map(" ".join, pairwise(found))}


@lru_cache(maxsize=16_384)
def _word_terms(word: str) -> tuple[str, ...]:
    if word.isascii():
        return _spaced_terms(word.lower())
    found: list[str] = []
    for thai, ideographs, spaced in re.findall(_RUN, _fold(word)):
        found += _grams(thai, 3)
        # Hiragana alone is nearly always grammar.
        found += [gram for gram in _grams(ideographs, 2) if not re.fullmatch(_ONLY_HIRAGANA, gram)]
        found += chain.from_iterable(map(_spaced_terms, _WORD.findall(spaced)))
    return tuple(found)


def _fold(word: str) -> str:
    import unicodedata  # Here, because most prompts are ASCII.

    bare = re.sub(f"[{_ACCENTS}]", "", unicodedata.normalize("NFKD", word).casefold())
    return unicodedata.normalize("NFC", bare)


def _grams(run: str, size: int) -> list[str]:
    return [run[start : start + size] for start in range(max(len(run) - size, 0) + 1)] if run else []


def _spaced_terms(word: str) -> tuple[str, ...]:
    return () if word in _STOP_WORDS else (stem(word[:_MAX_WORD]),)
