"""Tells whether two rules are the same rule in other words."""

import re

_FILLER = frozenset({"a", "always", "an", "please", "the"})


def same_rule(a: str, b: str) -> bool:
    """Whether both say the same thing."""
    return _words(a) == _words(b)


def rule_terms(text: str) -> frozenset[str]:
    """The content terms that `same_rule` compares."""
    return frozenset(_words(text))


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"\w+", text.casefold()) if word not in _FILLER]
