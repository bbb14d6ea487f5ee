"""Chooses the rules and skills that clearly bear on a prompt."""

from dataclasses import dataclass

from skill_workshop_mcp.skills.catalog import Skill
from skill_workshop_mcp.skills.search import SearchIndex
from skill_workshop_mcp.skills.words import terms


@dataclass(frozen=True, slots=True)
class Reminder:
    skill: Skill
    rule: str | None


def reminders(index: SearchIndex, prompt: str) -> list[Reminder]:
    return [Reminder(hit.skill, hit.excerpt) for hit in index.rules(prompt) if hit.score >= 2]


def covering_skill(index: SearchIndex, rule: str) -> Skill | None:
    wanted = set(terms(rule))
    for hit in index.search(rule, 1):
        if wanted.issuperset(set(terms(hit.skill.name)) - {"workflow"}):
            return hit.skill
    return None
