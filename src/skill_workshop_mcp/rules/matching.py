"""Finds the rules that bear on a prompt, a command or an edit, or on what is likely to follow. This is a light module.

A rule's score is the rough odds that the agent is about to need it. The numbers were tuned with
`qa.evaluations.delivery` and `qa.evaluations.search`.
"""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping

from skill_workshop_mcp.rules import command_line, cues, globs
from skill_workshop_mcp.rules.action import Action
from skill_workshop_mcp.text.json_data import Json

_MAX_TEXT = 8_000  # Characters of a command or an edit that are read.
_MAX_FILES = 20
_MAX_INFERRED = 2_500  # Characters of rules at one moment. More would be skimmed, and the rest can follow.
_MAX_DECLARED = 8_000  # Hosts cut a hook's context at 10,000.

_FOR_PROMPT = 0.5
_FOR_ACTION = 0.25
_LIKELY = 0.6
_ALLOWANCE = 0.5  # Once this share of a large book has been given, a rule must be likely to be added.

# What a word shared with a rule counts for, by where it is seen.
_SHARED_WORD = {cues.PROMPT: 0.75, cues.ARGUMENT: 0.3, cues.PATH: 0.5, cues.CODE: 0.15}
_LITERAL = 0.9
_SHORT_PROMPT = 8  # Terms. In a longer one, more words are shared by chance.
_OTHER_SUBJECT = 0.4
_OTHER_LANGUAGE = 0.15
_DECLARED = 2.0  # Above any odds.

Scores = dict[int, float]
"""By a rule's place in the compiled list."""


class Matcher:
    """Answers with ids, best first, from what `selection.compile_matcher` returned."""

    def __init__(self, compiled: Json) -> None:
        self._compiled = compiled

    def for_prompt(self, typed: str, given: Collection[str]) -> list[str]:
        # Here, because a tool call needs neither.
        from skill_workshop_mcp.rules import prompt_text
        from skill_workshop_mcp.text.words import phrases_in, terms

        text = " ".join(prompt_text.sentences(typed))
        found = terms(text)
        seen = {cues.PROMPT + phrase for phrase in phrases_in(found)}
        dilution = math.sqrt(max(len(found) / _SHORT_PROMPT, 1))
        return self._best(self._inferred(seen, text, dilution), _FOR_PROMPT, given)

    def for_action(self, action: Action, given: Collection[str]) -> list[str]:
        line = action.command[:_MAX_TEXT]
        commands = command_line.commands_in(line) if line else []
        changes = action.changes[:_MAX_FILES]
        roots = self._compiled["roots"]
        paths = [path for change in changes for path in globs.relative_paths(change.path, action.folder, roots)]
        code = "\n".join(change.new[:_MAX_TEXT] for change in changes)[:_MAX_TEXT]

        seen = {cue for words in commands for cue in cues.of_command(words)}
        seen.update(*map(cues.of_path, paths))
        if code:
            seen.update(cues.of_code(code))
        scores = self._inferred(seen, "\n".join([line, *paths, code]))
        for number in self._compiled["declared"]:
            scores.pop(number, None)
        scores |= dict.fromkeys(self._declared(commands, paths), _DECLARED)
        return self._best(scores, _FOR_ACTION, given)

    def _declared(self, commands: list[list[str]], paths: list[str]) -> Iterator[int]:
        for number, pattern in self._compiled["commands"] if commands else ():
            if any(words[0] in pattern and command_line.matches(pattern, words) for words in commands):
                yield number
        for number, compiled in self._compiled["globs"] if paths else ():
            if any(globs.matches(compiled, path) for path in paths):
                yield number

    def _inferred(self, seen: Collection[str], text: str, dilution: float = 1.0) -> Scores:
        occasions = self._occasions(seen)
        scores: Scores = {}
        for name, odds in occasions.items():
            for number, weight in self._rules("occasions", name):
                scores[number] = max(scores.get(number, 0.0), odds * weight)
        for number in scores:
            scores[number] *= self._fit(number, occasions)

        for cue in sorted(seen):
            if worth := _SHARED_WORD.get(cue[0]):
                _add(scores, self._rules("words", cue[1:]), worth / dilution)
        lowered = text.lower()
        for literal in self._compiled["literals"]:
            if literal in lowered:
                _add(scores, self._rules("literals", literal), _LITERAL)
        return scores

    def _occasions(self, seen: Iterable[str]) -> dict[str, float]:
        """Return the odds of each occasion that the cues show, and of those that follow them."""
        odds: dict[str, float] = {}
        for cue in sorted(seen):
            for name, strength in _row(self._compiled["signs"], cue):
                odds[name] = _either(odds.get(name, 0.0), strength)
        for _ in range(2):  # A Go file is code, and code has errors to handle.
            for earlier, strength in list(odds.items()):
                for name, chance in _row(self._compiled["leads"], earlier):
                    odds[name] = max(odds.get(name, 0.0), strength * chance)
        return odds

    def _fit(self, number: int, occasions: Mapping[str, float]) -> float:
        """Return less than 1 for a rule that is narrowed to subjects of which none is in sight."""
        limits = self._compiled["limits"].get(str(number))
        if not limits or any(name in occasions for name in limits):
            return 1.0
        return _OTHER_LANGUAGE if any(name in self._compiled["languages"] for name in limits) else _OTHER_SUBJECT

    def _rules(self, table: str, key: str) -> Iterator[tuple[int, float]]:
        return ((int(number), weight) for number, weight in _row(self._compiled[table], key))

    def _best(self, scores: Scores, needed: float, given: Collection[str]) -> list[str]:
        ids, costs = self._compiled["ids"], self._compiled["costs"]
        given = set(given)
        allowance = max(_ALLOWANCE * sum(costs), _MAX_DECLARED)
        allowance -= sum(cost for rule_id, cost in zip(ids, costs, strict=True) if rule_id in given)
        chosen: list[str] = []
        spent = 0
        for number in sorted(scores, key=lambda number: (-scores[number], -number)):
            score = scores[number]
            if score < (needed if spent < allowance else max(needed, _LIKELY)):
                break
            room = _MAX_DECLARED if score == _DECLARED or not chosen else _MAX_INFERRED
            if ids[number] not in given and spent + costs[number] <= room:
                chosen.append(ids[number])
                spent += costs[number]
        return chosen


def _row(table: Mapping[str, str], key: str) -> Iterator[tuple[str, float]]:
    for entry in table[key].split(",") if key in table else ():
        value, _, weight = entry.rpartition("=")
        yield value, float(weight)


def _add(scores: Scores, rules: Iterable[tuple[int, float]], worth: float) -> None:
    for number, weight in rules:
        scores[number] = _either(scores.get(number, 0.0), weight * worth)


def _either(first: float, second: float) -> float:
    """Return the odds of at least one of two independent things."""
    return first + second - first * second
