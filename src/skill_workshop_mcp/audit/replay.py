"""Runs guards over past conversations, to show what they would have stopped."""

import logging
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.hosts.timeline import Step
from skill_workshop_mcp.hosts.transcripts import ReadingTally, latest_transcripts, read_steps, with_subagents
from skill_workshop_mcp.rules.action import Action
from skill_workshop_mcp.rules.guards.compiler import compile_guards
from skill_workshop_mcp.rules.guards.judge import WORKSHOP, Guards, Stop
from skill_workshop_mcp.rules.rule import Rule
from skill_workshop_mcp.safety.secrets import MASK_MARGIN, mask
from skill_workshop_mcp.text.display import counted, one_line
from skill_workshop_mcp.text.json_data import Json

logger = logging.getLogger(__name__)

_LINE_SECONDS = 1.0  # A person is waiting for a proposal to be shown.
_EXAMPLES = 3
_EXAMPLE_LENGTH = 300


class Replay:
    """What the guards of `rules` would have stopped in the transcripts that it has read."""

    def __init__(self, settings: Settings, rules: Iterable[Rule]) -> None:
        self.rules = list(rules)
        self.tally = ReadingTally()
        self.seen: Counter[str] = Counter()
        """By kind: `command` or `edit`."""
        self._stopped: Counter[str] = Counter()
        self._by_rule: Counter[str] = Counter()
        self._examples: dict[str, list[str]] = {rule.id: [] for rule in self.rules}
        self._folders = settings.past_folders
        self._compiled = compile_guards(self.rules, settings)
        self._compiled["roots"] += map(str, settings.former_homes)

    def read_history(self) -> None:
        """Read this project's conversations, the latest first."""
        self.read(with_subagents(latest_transcripts(self._folders, self.tally)))

    def read(self, transcripts: Iterable[Path]) -> None:
        for file in transcripts:
            try:
                self._read_conversation(read_steps(file, self.tally))
            except WorkshopError as exc:
                logger.warning("%s", exc)

    def line(self) -> str:
        if not self.seen:
            if self.tally.was_cut:
                return "the history could not be searched in time; `skill-workshop replay` reads all of it"
            return "there is no history to replay it on"
        kinds = ["command"] * any(rule.forbid or rule.first for rule in self.rules)
        kinds += ["edit"] * any(rule.protect for rule in self.rules)
        counts = " and ".join(f"{self._stopped[kind]:,} of {counted(self.seen[kind], kind)}" for kind in kinds)
        cut = " (a recent part of the history; `skill-workshop replay` reads all of it)" if self.tally.was_cut else ""
        return f"would have stopped {counts or 'nothing'}{cut}"

    def to_json(self) -> Json:
        rules = [{"id": key, "stopped": self._by_rule[key], "examples": found} for key, found in self._examples.items()]
        return {"commands": self.seen["command"], "edits": self.seen["edit"], "rules": rules}

    def _read_conversation(self, steps: Iterator[Step]) -> None:
        opening = next(steps, None)
        if opening is None:
            return
        guards = self._guards_in(opening.home)
        ran: set[str] = set()
        last_turn: dict[str, int] = {}  # Of each rule's stop for `first`, which holds once a turn.
        for action, failed, turn, _ in chain([opening], steps):
            stops = [stop for stop in guards.stops(action, ran) if stop.rule_id != WORKSHOP]
            stops = [stop for stop in stops if stop.kind != "first" or last_turn.get(stop.rule_id) != turn]
            last_turn |= {stop.rule_id: turn for stop in stops if stop.kind == "first"}
            self._count(action, stops)
            ran = set() if action.changes and not failed else ran | guards.prerequisites_in(action)

    def _guards_in(self, home: str) -> Guards:
        """A conversation from another clone, or a worktree that is gone, has its paths from where it began."""
        roots = self._compiled["roots"]
        is_elsewhere = bool(home) and not any(Path(home).is_relative_to(root) for root in roots)
        is_worktree = Path(home).parent.name in ("worktrees", ".worktrees")
        return Guards(self._compiled | {"roots": [home, *roots]} if is_elsewhere or is_worktree else self._compiled)

    def _count(self, action: Action, stops: Sequence[Stop]) -> None:
        kind = "command" if action.command else "edit"
        self.seen[kind] += 1
        self._stopped[kind] += bool(stops)
        for stop in stops:
            self._by_rule[stop.rule_id] += 1
            examples = self._examples[stop.rule_id]
            if len(examples) < _EXAMPLES and (example := _example(action)) not in examples:
                examples.append(example)


def replay_line(settings: Settings, rules: Iterable[Rule]) -> str:
    """Say what the guards of `rules` would have stopped, in about a second. Empty if they have none."""
    guarded = [rule for rule in rules if rule.has_guard]
    if not guarded:
        return ""
    replay = Replay(settings, guarded)
    replay.tally.deadline = time.monotonic() + _LINE_SECONDS
    replay.read_history()
    return replay.line()


def _example(action: Action) -> str:
    text = action.command or ", ".join(dict.fromkeys(change.path for change in action.changes))
    return one_line(mask(text[: _EXAMPLE_LENGTH + MASK_MARGIN]), _EXAMPLE_LENGTH)
