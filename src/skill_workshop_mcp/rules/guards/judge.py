"""Says which guards stop an action. The shell's grammar is loaded only for a command that may match."""

import re
from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple

from skill_workshop_mcp.rules import globs
from skill_workshop_mcp.rules.action import Action
from skill_workshop_mcp.rules.guards import workshop
from skill_workshop_mcp.text.json_data import Json

if TYPE_CHECKING:
    from skill_workshop_mcp.rules.guards.shell import Call

WORKSHOP = "workshop"

_BETWEEN_NAMES = str.maketrans(dict.fromkeys("/\\;&|()<>`=", " "))


class Stop(NamedTuple):
    rule_id: str
    kind: Literal["forbid", "protect", "first", "workshop"]
    cause: str
    """A short sentence for the agent."""


class Guards:
    """Takes what `compile_guards` returned."""

    def __init__(self, compiled: Json) -> None:
        self._compiled = compiled
        self._last: tuple[str, list[tuple[Call, list[Json]]]] = ("", [])

    def stops(self, action: Action, ran: Collection[str]) -> list[Stop]:
        """Return at most one stop for each rule.

        Args:
            ran: The `first` patterns that have run since the last edit.
        """
        found = [*self._command_stops(action.command, set(ran)), *self._change_stops(action)]
        stops: dict[str, Stop] = {}
        # A stop for `first` holds once a turn, so it must not stand in for one that holds every time.
        for stop in sorted(found, key=lambda stop: stop.kind == "first"):
            stops.setdefault(stop.rule_id, stop)
        return list(stops.values())

    def prerequisites_in(self, action: Action) -> set[str]:
        """Return the `first` patterns that an action runs."""
        return {text for _, entries in self._calls(action.command) for text in _prerequisites(entries)}

    def _command_stops(self, script: str, ran: set[str]) -> Iterator[Stop]:
        for call, entries in self._calls(script):
            if cause := workshop.command_cause(call.command.program, call.words[1:]):
                yield Stop(WORKSHOP, "workshop", cause)
            # "Use `uv run pytest`, never `pytest`" must not stop what it asks for.
            for entry in () if call.is_launched else entries:
                if entry["list"] == "forbid":
                    yield Stop(entry["rule"], "forbid", f"`{entry['text']}` is forbidden.")
                elif entry["list"] == "commands":
                    done = ran | _prerequisites(entries)
                    missing = [f"`{text}`" for text in self._compiled["first"][entry["rule"]] if text not in done]
                    if missing:
                        cause = f"Run {' and '.join(missing)} after the last edit and before `{entry['text']}`."
                        yield Stop(entry["rule"], "first", cause)
            ran |= _prerequisites(entries)

    def _change_stops(self, action: Action) -> Iterator[Stop]:
        if not action.changes:
            return
        roots = self._compiled["roots"]
        for written in dict.fromkeys(change.path for change in action.changes if self._compiled["protect"]):
            for path in globs.relative_paths(written, action.folder, roots):
                for rule_id, protected in self._compiled["protect"]:
                    if globs.matches(protected, path):
                        yield Stop(rule_id, "protect", f"`{path}` is protected.")
        if cause := workshop.change_cause(action, self._compiled):
            yield Stop(WORKSHOP, "workshop", cause)

    def _calls(self, script: str) -> list[tuple["Call", list[Json]]]:
        """Return the calls of a command line, each with the patterns that it matches. Both questions need them."""
        if script != self._last[0]:
            self._last = script, list(self._matched_calls(script))
        return self._last[1]

    def _matched_calls(self, script: str) -> Iterator[tuple["Call", list[Json]]]:
        text = script.replace("'", "").replace('"', "")
        text = text.replace("\\n", "\n") if "$'" in script else text
        names = {name.removesuffix(".exe") for name in text.translate(_BETWEEN_NAMES).split()}
        names |= {name.partition("@")[0] for name in names if "@" in name}  # As in `npx vitest@2`.
        patterns = self._compiled["patterns"]
        entries = [entry for name in patterns if name in names for entry in patterns[name]]
        entries = [entry for entry in entries if _may_match(entry, text)]
        cues = {_cue(entry) for entry in entries} | workshop.names_in(text)
        if not cues:
            return
        from skill_workshop_mcp.rules.guards.programs import Command
        from skill_workshop_mcp.rules.guards.shell import calls_in

        wanted = [(entry, Command(**entry["command"])) for entry in entries]
        for call in calls_in(script, cues):
            yield call, [entry for entry, pattern in wanted if call.command.matches(pattern)]


def _prerequisites(entries: list[Json]) -> set[str]:
    return {entry["text"] for entry in entries if entry["list"] == "first"}


def _may_match(entry: Json, text: str) -> bool:
    """Most calls of a guarded program, such as `git status`, need no parsing either."""
    pattern = entry["command"]
    words = [
        *pattern["operands"],
        *(option.partition("=")[0] for option in pattern["options"] if option.startswith("--")),
    ]
    return all(word in text for word in words if re.fullmatch(r"[\w-]+", word))


def _cue(entry: Json) -> str:
    pattern = entry["command"]
    return str(next(filter(str.isalpha, pattern["operands"]), pattern["program"]))
