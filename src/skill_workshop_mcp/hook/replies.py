"""Recognises a prompt that is a person's answer to this program. A light module."""

import re
from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple

from skill_workshop_mcp.rules.guards.judge import WORKSHOP

_LONGEST = 80
_PROPOSAL_ID = r"[0-9a-f]{8}[0-9a-f-]*"
_SHORTEST_PREFIX = 5  # Of a rule's id. A shorter one could be a word.


class Reply(NamedTuple):
    verb: str
    """`approve`, `reject` or `allow`."""
    id: str


def read_reply(prompt: str, rule_ids: Collection[str]) -> Reply | None:
    """The prompt is taken as it came, so that nothing pasted or wrapped in a host's text can pass for a reply."""
    words = prompt.lower().split() if len(prompt) <= _LONGEST else []
    if len(words) != 2:
        return None
    verb, target = words
    # "approve 1234" and "allow cookies" are meant for the agent.
    if verb in ("approve", "reject") and re.fullmatch(_PROPOSAL_ID, target):
        return Reply(verb, target)
    return Reply(verb, target) if verb == "allow" and (target == WORKSHOP or target in rule_ids) else None


def near_reply(prompt: str, rule_ids: Collection[str]) -> Reply | None:
    """Return the reply that a short prompt has among other words or marks, or with a rule's id cut short."""
    words = re.findall(r"\w+", prompt.lower()) if len(prompt) <= _LONGEST else []
    for verb, target in pairwise(words):
        meant = (rule_id for rule_id in rule_ids if len(target) >= _SHORTEST_PREFIX and rule_id.startswith(target))
        if reply := read_reply(f"{verb} {next(meant, target) if verb == 'allow' else target}", rule_ids):
            return reply
    return None
