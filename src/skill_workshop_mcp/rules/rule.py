"""One standing instruction, which holds whether or not a prompt mentions it."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

Scope = Literal["project", "personal"]

GUARD_LISTS = ("forbid", "protect", "first")
LISTS = ("paths", "commands", *GUARD_LISTS)
GLOB_LISTS = ("paths", "protect")


class Rule(NamedTuple):
    id: str
    """The same wherever and however the same rule is written: see `identity`."""
    text: str
    """Its words, after any heading or lead-in that governs them."""
    paths: Sequence[str] = ()
    """Globs of the files that it bears on."""
    commands: Sequence[str] = ()
    """Patterns of the commands that it bears on."""
    forbid: Sequence[str] = ()
    """Patterns of the commands that it stops."""
    protect: Sequence[str] = ()
    """Globs of the files that no file tool may change."""
    first: Sequence[str] = ()
    """Patterns of the commands that must have run before one of `commands`."""
    skill: str = ""
    """The skill's path in its skills folder. Empty if the scanner finds that name unsafe."""
    file: str = ""
    """Its `SKILL.md` as an agent would name it: from the workspace if it is inside. Empty when `skill` is."""
    line: int = 0
    """Where it starts, counting from 1."""
    scope: Scope = "project"

    @property
    def lists(self) -> dict[str, Sequence[str]]:
        """Those that are not empty, by name."""
        return {name: values for name in LISTS if (values := getattr(self, name))}

    def with_lists(self, lists: Mapping[str, Sequence[str]]) -> "Rule":
        values: dict[str, Any] = {name: tuple(lists.get(name, ())) for name in LISTS}
        return self._replace(**values)

    @property
    def has_guard(self) -> bool:
        return bool(self.forbid or self.protect or self.first)

    @property
    def spelled_out(self) -> str:
        """Its text and its lists, as they are told to an agent or a person."""
        lists = "; ".join(f"{name}: {', '.join(values)}" for name, values in self.lists.items())
        return f"{self.text} ({lists})" if lists else self.text
