"""What an edit of a file does to the rules in it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

from skill_workshop_mcp.rules import form
from skill_workshop_mcp.rules.rule import Rule


class RuleDifference(NamedTuple):
    """A rule whose words or lists change is in both lists."""

    added: list[Rule]
    removed: list[Rule]

    @classmethod
    def between(cls, before: str, after: str, skill: str) -> Self:
        old, new = ({i.rule.spelled_out: i.rule for i in form.rules_in(text, skill)} for text in (before, after))
        return cls([new[key] for key in new if key not in old], [old[key] for key in old if key not in new])

    @property
    def is_empty(self) -> bool:
        return not (self.added or self.removed)

    @property
    def weakens_guard(self) -> bool:
        return not set(_protections(self.removed)) <= set(_protections(self.added))


def _protections(rules: Iterable[Rule]) -> Iterator[tuple[str, ...]]:
    """Yield each thing that a guard stops, with all that narrows it."""
    for rule in rules:
        exceptions = [glob for glob in rule.protect if glob.startswith("!")]
        order = rule.protect if exceptions else ()
        yield from (("forbid", pattern) for pattern in rule.forbid)
        yield from (("protect", glob, *order) for glob in rule.protect if glob not in exceptions)
        yield from (("first", needed, command) for needed in rule.first for command in rule.commands)
