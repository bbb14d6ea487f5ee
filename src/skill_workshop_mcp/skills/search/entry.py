"""What the index keeps of one skill."""

import re
from dataclasses import dataclass
from typing import Self

from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.safety.masking import without_secrets
from skill_workshop_mcp.skills.catalog import Catalog, Skill
from skill_workshop_mcp.skills.frontmatter import body_offset
from skill_workshop_mcp.skills.passages import passages
from skill_workshop_mcp.skills.topics import TOPICS
from skill_workshop_mcp.skills.tree import digest_of
from skill_workshop_mcp.text.lines import decode
from skill_workshop_mcp.text.words import terms

CAPTURED_COLLECTIONS = frozenset(topic.skill_name for topic in TOPICS)
"""Where captured rules go. These are collections whatever their length and layout."""

MAX_RULES = 16_384  # More than the largest skill that the workshop writes can hold.
MAX_TEXT = 1_000_000  # Characters. Indexing more of one file would overrun the hook's deadline.

# A short skill is a collection if it is mostly bullets, and a longer one only if it is little else.
_SHORT_SKILL = 1500
_MOSTLY = 0.5
_NEARLY_ALL = 0.95
_LONGEST_RULE = 600  # A longer item is a procedure, to be read in its place.

_HEADING_OR_MARKER = re.compile(r"^(?:#+ .*|[-*+] |\d+\. )", re.MULTILINE)
# An item such as "unit tests" means nothing without the line above its list.
_FRAGMENT = re.compile(
    r"(?!(?i:always|avoid|never|no|prefer|run|use) )(?:[a-z][\w/-]*(?: [\w/+-]+){0,2}|[\w`/-]+(?: [\w`/-]+)?)", re.ASCII
)


@dataclass(frozen=True, slots=True)
class Entry:
    """A skill's fields as terms with spaces between them."""

    digest: str
    name: str
    description: str
    body: str
    rules: list[tuple[str, str]]
    """The terms and the text of each rule, if the skill is a collection of rules."""

    @classmethod
    def read(cls, catalog: Catalog, skill: Skill) -> Self:
        try:
            content = catalog.read(skill)
        except WorkshopError:
            content = b""
        text = without_secrets(decode(content)[:MAX_TEXT])
        body = text[body_offset(text) :]
        return cls(
            # The file may have changed since the catalog saw it, and other processes trust this digest.
            digest=digest_of(content) if content else skill.digest,
            name=_joined(skill.name),
            description=_joined(skill.description),
            body=_joined(body),
            rules=[(_joined(rule), rule) for rule in _rules(skill.name, body)[:MAX_RULES]],
        )


def _rules(name: str, body: str) -> list[str]:
    if name.lower() in CAPTURED_COLLECTIONS:
        return [passage.text for passage in passages(body)]
    items = (passage.text for passage in passages(body) if passage.is_rule)
    rules = [item for item in items if len(item) <= _LONGEST_RULE and not _FRAGMENT.fullmatch(item)]
    needed = _MOSTLY if len(body) <= _SHORT_SKILL else _NEARLY_ALL
    return rules if _ink("".join(rules)) >= needed * _ink(_HEADING_OR_MARKER.sub("", body)) else []


def _ink(text: str) -> int:
    return len(text) - sum(map(text.count, " \r\n"))


def _joined(text: str) -> str:
    return " ".join(terms(text))
