"""Finds the rules that bear on a prompt, a command or an edit, or on what is likely to follow. This is a light module.

A rule's score is the rough odds that the agent is about to need it. The numbers were tuned with
`qa.evaluations.delivery` and `qa.evaluations.search`.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping

from skill_workshop_mcp.rules import cues, globs
from skill_workshop_mcp.rules.action import Action
from skill_workshop_mcp.rules.command_line import commands_in
from skill_workshop_mcp.rules.guards.programs import Command
from skill_workshop_mcp.text.json_data import Json

_MAX_TEXT = 8_000  # Characters of a command or an edit in which words are sought.
_MAX_FILES = 50
_MAX_PATH = 1_000
_MAX_INFERRED = 2_500  # Characters of rules at one moment. More would be skimmed, and the rest can follow.
_MAX_DECLARED = 8_000  # Hosts cut a hook's context at 10,000.

# The least score that is worth giving.
_FOR_PROMPT = 0.5
_FOR_ACTION = 0.33
_LIKELY = 0.85  # Enough, however much has been given.
_THRIFT = 3.0  # The odds that a rule needs, for each share of the book that has been given.
_SMALL_REST = 4_000  # Characters. So few are not worth saving.

# What a word shared with a rule counts for, by where it is seen.
_SHARED_WORD = {cues.PROMPT: 0.75, cues.COMMAND: 0.7, cues.ARGUMENT: 0.3, cues.PATH: 0.5, cues.CODE: 0.15}
_CLUE = 0.8  # A telling word of a rule that names no known occasion.
_LITERAL = 0.9
_SHORT_PROMPT = 8  # Terms. In a longer one, more words are shared by chance.

# What is left of a score when the rule is narrowed to something else.
_OTHER_SUBJECT = 0.3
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
        dilution = max(len(found) / _SHORT_PROMPT, 1) ** 0.5
        return self._best(self._inferred(seen, text, dilution), _FOR_PROMPT, given)

    def for_action(self, action: Action, given: Collection[str], *, looks_ahead: bool = True) -> list[str]:
        """Unless it `looks_ahead`, leave out the rules that bear only on commands that are likely to follow."""
        commands = commands_in(action.command) if action.command else []
        changes = action.changes[:_MAX_FILES]
        roots = self._compiled["roots"]
        paths = [
            path for change in changes for path in globs.relative_paths(change.path[:_MAX_PATH], action.folder, roots)
        ]
        # A file outside the project, such as the agent's own notes, is not what its rules are about.
        code = "\n".join(change.new[:_MAX_TEXT] for change in changes)[:_MAX_TEXT] if paths else ""

        seen = {*cues.of_commands(commands), *cues.of_code(code)}
        seen.update(*map(cues.of_path, paths))
        scores = self._inferred(seen, "\n".join([action.command[:_MAX_TEXT], *paths, code]), looks_ahead=looks_ahead)
        for number in self._compiled["declared"]:
            scores.pop(number, None)
        scores |= dict.fromkeys(self._declared(commands, paths), _DECLARED)
        return self._best(scores, _FOR_ACTION, given)

    def _declared(self, commands: list[Command], paths: list[str]) -> Iterator[int]:
        for command in commands:
            for number, pattern in self._compiled["commands"].get(command.program, ()):
                if command.matches(Command(*pattern)):
                    yield number
        for number, compiled in self._compiled["globs"] if paths else ():
            if any(globs.matches(compiled, path) for path in paths):
                yield number

    def _inferred(self, seen: Collection[str], text: str, dilution: float = 1.0, *, looks_ahead: bool = True) -> Scores:
        occasions = self._occasions(seen, ("implies", "precedes") if looks_ahead else ("implies",))
        scores: Scores = {}
        for name, odds in occasions.items():
            for number, weight in self._rules("occasions", name):
                scores[number] = max(scores.get(number, 0.0), odds * weight)
        for number in scores:
            scores[number] *= self._fit(number, occasions)

        for cue in sorted(seen):
            if worth := _SHARED_WORD.get(cue[0]):
                _add(scores, self._rules("words", cue[1:]), worth / dilution)
            if worth and cue[0] != cues.PROMPT:
                _add(scores, self._rules("clues", cue[1:]), _CLUE)
        lowered = text.lower()
        for literal in self._compiled["literals"]:
            if literal in lowered:
                _add(scores, self._rules("literals", literal), _LITERAL)
        return scores

    def _occasions(self, seen: Iterable[str], leads: Iterable[str]) -> dict[str, float]:
        """Return the odds of each occasion that the cues show, and of those that follow them."""
        odds: dict[str, float] = {}
        for cue in sorted(seen):
            for name, strength in _row(self._compiled["signs"], cue):
                odds[name] = _either(odds.get(name, 0.0), strength)
        for table in 2 * tuple(leads):  # A Go file is code, and code has errors to handle.
            for earlier, strength in list(odds.items()):
                for name, chance in _row(self._compiled[table], earlier):
                    odds[name] = max(odds.get(name, 0.0), strength * chance)
        return odds

    def _fit(self, number: int, occasions: Mapping[str, float]) -> float:
        """Return less than 1 for a rule about another language, or about a narrow subject that is not in sight."""
        limits = self._compiled["limits"].get(str(number))
        if not limits:
            return 1.0
        languages, subjects = limits
        if languages and occasions.keys().isdisjoint(languages) and "code" in occasions:
            return _OTHER_LANGUAGE
        return _OTHER_SUBJECT if subjects and occasions.keys().isdisjoint(subjects) else 1.0

    def _rules(self, table: str, key: str) -> Iterator[tuple[int, float]]:
        return ((int(number), weight) for number, weight in _row(self._compiled[table], key))

    def _best(self, scores: Scores, needed: float, given: Collection[str]) -> list[str]:
        ids, costs = self._compiled["ids"], self._compiled["costs"]
        given = set(given)
        whole = sum(costs)
        left = sum(cost for rule_id, cost in zip(ids, costs, strict=True) if rule_id not in given)
        chosen: list[str] = []
        spent = 0
        for number in sorted(scores, key=lambda number: (-scores[number], -number)):
            if scores[number] < max(needed, _bar(left - spent, whole)):
                break
            room = _MAX_DECLARED if scores[number] == _DECLARED or not chosen else _MAX_INFERRED
            if ids[number] not in given and spent + costs[number] <= room:
                chosen.append(ids[number])
                spent += costs[number]
        return chosen


def _bar(left: int, whole: int) -> float:
    """The more of a large book has been given, the likelier a rule must be. Otherwise all of it would be, in time."""
    return min(_THRIFT * (1 - left / whole), _LIKELY) if left > _SMALL_REST else 0.0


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
