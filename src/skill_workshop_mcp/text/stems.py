"""Cuts the endings off a word. It knows English, and the commonest endings of a few other languages."""

import re

_MIN_STEM = 3
_SYLLABLE = re.compile("[aeiou][^aeiou]|(?<![aeiou])y[^aeiou]")
_ONE_SHORT_SYLLABLE = re.compile("[^aeiou]*[aeiouy][^aeiouwxy]")
_DOUBLED = re.compile(r"(?<=..)([bdgmnprt])\1$")

_IRREGULAR = {
    "broke": "break", "broken": "break", "built": "build", "chose": "choose", "chosen": "choose", "found": "find",
    "gave": "give", "given": "give", "hidden": "hide", "indices": "index", "kept": "keep", "made": "make",
    "ran": "run", "rewritten": "rewrite", "sent": "send", "shown": "show", "taken": "take", "told": "tell",
    "took": "take", "went": "go", "written": "write", "wrote": "write", "goes": "go", "going": "go",
    "dbs": "db", "ids": "id", "ips": "ip", "mrs": "mr", "prs": "pr", "uis": "ui", "vms": "vm",
}  # fmt: skip
# Cut any further, these would meet an unrelated word: "container" and "contain", "important" and "import".
_DISTINCT = (
    "accessib", "authoriz", "container", "customer", "general", "importan", "localiz", "presentat", "production",
)  # fmt: skip


class _Endings:
    """Each ending with what replaces it and how many syllables must stand before it. The first that fits is used."""

    def __init__(self, *rules: tuple[str, str, int]) -> None:
        self._rules = rules
        self._endings = tuple(ending for ending, _, _ in rules)

    def cut(self, word: str) -> str:
        if word.endswith(self._endings):
            for ending, replacement, syllables in self._rules:
                if word.endswith(ending):
                    rest = word[: -len(ending)]
                    if len(rest + replacement) >= _MIN_STEM and len(_SYLLABLE.findall(rest)) >= syllables:
                        return rest + replacement
        return word


_PLURALS = _Endings(
    ("ies", "y", 0), ("ss", "ss", 0), ("us", "us", 1), ("sis", "s", 1), ("s", "", 0),
    ("ionen", "ion", 1), ("ungen", "ung", 1), ("nya", "", 1), ("kan", "", 2),
)  # fmt: skip
_TENSES = _Endings(("eed", "eed", 0), ("ied", "y", 0), ("ed", "", 1), ("ing", "", 1))
_DERIVATIONS = (
    _Endings(
        ("ification", "ify", 1), ("ation", "at", 1), ("ator", "at", 1), ("tion", "t", 1), ("ssion", "ss", 2),
        ("ply", "ply", 0), ("ly", "", 1),
    ),
    _Endings(("izat", "", 2), ("isat", "", 2), ("at", "", 2), ("iz", "", 2), ("is", "", 2), ("lyz", "lys", 1)),
    _Endings(
        ("ibility", "", 2), ("ability", "", 2), ("ibl", "", 2), ("abl", "", 2), ("ity", "", 2), ("ness", "", 2),
        ("ment", "", 2), ("ency", "", 2), ("enc", "", 2), ("ent", "", 2), ("anc", "", 2), ("ant", "", 2),
        ("er", "", 2), ("ical", "ic", 1), ("al", "", 2), ("ll", "l", 2), ("ell", "el", 1), ("oll", "ol", 1),
    ),
)  # fmt: skip


def stem(word: str) -> str:
    """Return what the forms of a lower-case word have in common. That need not be a word itself."""
    word = _IRREGULAR.get(word, word)
    if len(word) <= _MIN_STEM or not word.isalpha():
        return word
    if word.startswith(_DISTINCT):
        return next(filter(word.startswith, _DISTINCT))
    word = _without_tense(_PLURALS.cut(word))
    # A short word keeps its "e", which is all that tells "stripe" from "strip".
    if word.endswith("e") and not _ONE_SHORT_SYLLABLE.fullmatch(word[:-1]):
        word = word[:-1]
    for endings in _DERIVATIONS:
        word = endings.cut(word)
    return word


def _without_tense(word: str) -> str:
    bare = _TENSES.cut(word)
    if bare == word:
        return word
    return f"{bare}e" if _ONE_SHORT_SYLLABLE.fullmatch(bare) else _DOUBLED.sub(r"\1", bare)
