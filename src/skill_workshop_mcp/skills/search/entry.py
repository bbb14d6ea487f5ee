"""What the index keeps of one skill."""

from dataclasses import dataclass
from typing import Self

from skill_workshop_mcp.skills.catalog import Skill
from skill_workshop_mcp.skills.passages import passages
from skill_workshop_mcp.skills.words import terms

MAX_RULES = 8192  # More than the largest skill that the workshop writes can hold.


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    description: str
    body: str
    rules: list[tuple[str, str]]

    @classmethod
    def of(cls, skill: Skill, text: str) -> Self:
        rules = []
        if len(text) < 2000 or skill.name == "learned-workflows":
            rules = [(_joined(p.text), p.text) for p in passages(text) if p.is_rule][:MAX_RULES]
        return cls(_joined(skill.path), _joined(skill.description), _joined(text), rules)


def _joined(text: str) -> str:
    return " ".join(terms(text))
