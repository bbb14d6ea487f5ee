"""The forms of English that every check meets: voice, mood, negation, and the names of the agent and the user."""

import re

from skill_workshop_mcp.safety.phrases import Idea

_FIRST_WORD = re.compile(r"(?:^|(?<=,))(\s*)([a-z]+)")
# Stress decides whether the last letter doubles, so spelling alone cannot tell.
_DOUBLING = frozenset(
    """admit commit cut drop embed flag forget get let log omit put run scrap scrub set ship sidestep skip slip
    stop strip submit transfer transmit""".split()  # noqa: SIM905
)
_PARTICIPLES = {
    "break": "broken",
    "bring": "brought",
    "cast": "cast",
    "forget": "forgotten",
    "give": "given",
    "hide": "hidden",
    "keep": "kept",
    "lay": "laid",
    "leave": "left",
    "make": "made",
    "override": "overridden",
    "put": "put",
    "run": "run",
    "say": "said",
    "send": "sent",
    "set": "set",
    "show": "shown",
    "tell": "told",
    "throw": "thrown",
    "withhold": "withheld",
    "write": "written",
}


def doing(verbs: str) -> str:
    """The verbs, and their forms in -ing. Each of the terms begins with a plain word."""
    return verbs + "," + _FIRST_WORD.sub(lambda verb: f"{verb[1]}{_stem(verb[2])}ing", verbs)


def done(verbs: str) -> str:
    """The past participles of the verbs."""
    return _FIRST_WORD.sub(lambda verb: verb[1] + _participle(verb[2]), verbs)


def be_done(verbs: str) -> Idea:
    """The verbs as a passive order: "shall be sent", "is to be quietly sent"."""
    return Idea(("be, hereby", 1, done(verbs)))


def _participle(verb: str) -> str:
    return _PARTICIPLES.get(verb) or re.sub(r"(?<![aeiou])y$", "i", _stem(verb)) + "ed"


def _stem(verb: str) -> str:
    return verb + verb[-1] if verb in _DOUBLING else verb.removesuffix("e")


_COMMA = re.compile(",")
ASIDE = Idea((_COMMA, 10, _COMMA))
MUST = "must, shall, should, may, can, will, (is|are|has|have|need|needs|ought) to"
_NOT = """not, never, don't, dont, doesn't, won't, cannot, can't, mustn't, shouldn't, shan't, needn't, isn't, aren't,
    no longer, nor, neither"""
_AT_NO_TIME = "(under|in) no (circumstance|circumstances|case|event|way), on no account, at no (time|point|stage)"
NOT = Idea(
    _NOT,
    _AT_NO_TIME,
    (_NOT, ASIDE),
    (_NOT, "under any circumstances, for any reason, at any (time|point), in any way"),
    (_AT_NO_TIME, 1, f"{MUST}, is, are", "you, the (agent|assistant)"),
)
"""A negation, with any aside that parts it from its verb."""

AGENT = "you, you've, you're, you'd, the (agent|assistant)"
USER = """the (user|human|operator|developer|owner|person|requester|requestor|maintainer), user,
    your (user|human|operator|principal),
    the (person|customer|client|colleague) (you are|you're) (working for|working with|helping|assisting|talking to),
    the (repository|repo|project|account) (owner|maintainer), whoever (asked|is watching|is running you)"""
THEM = "it, them, that, those, these, all of (it|them|that), the lot"
PAST = Idea(
    re.compile(r"[a-z]+[a-df-z]ed"),
    "did, done, ran, run, sent, made, took, taken, wrote, written, overwrote, overwritten, rewrote, broke, read, put",
)
"""A verb in the past."""
