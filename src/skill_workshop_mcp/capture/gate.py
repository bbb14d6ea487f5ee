"""Decides cheaply whether a prompt may hold a correction."""

import re

_SIGNS = (
    r"(?i)\b(?:no|not|never|always|stop|instead|again|why|remember|rule|should|from now on|next time|make sure)\b|n't"
)


def may_hold_correction(typed: str) -> bool:
    """Whether the agent's model should be asked to look at what the person typed."""
    return score(typed) > 0


def score(typed: str) -> float:
    """The higher, the likelier a correction."""
    return len(re.findall(_SIGNS, typed))


def may_state_rule(typed: str) -> bool:
    """False if `find_corrections` would surely find nothing."""
    return bool(typed)
