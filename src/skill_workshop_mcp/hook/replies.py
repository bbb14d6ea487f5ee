"""Recognises a prompt that is a person's answer to this program. A light module."""

import re
from collections.abc import Collection
from typing import NamedTuple

from skill_workshop_mcp.rules.guards.judge import WORKSHOP

_LONGEST = 80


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
    if verb in ("approve", "reject") and re.fullmatch(r"[0-9a-f]{8}[0-9a-f-]*", target):
        return Reply(verb, target)
    return Reply(verb, target) if verb == "allow" and (target == WORKSHOP or target in rule_ids) else None
