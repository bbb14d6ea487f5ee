"""Decides which rules a conversation starts with, and prepares the others to be matched later."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from skill_workshop_mcp.rules import cues
from skill_workshop_mcp.rules.bearing import Bearing, phrase_of
from skill_workshop_mcp.rules.globs import compile_globs
from skill_workshop_mcp.rules.guards.patterns import read_pattern, usable_values
from skill_workshop_mcp.rules.occasions import LANGUAGES, OCCASIONS, STEPS, SUBJECTS, Occasion, entries
from skill_workshop_mcp.rules.rule import Rule
from skill_workshop_mcp.rules.wording import line_of
from skill_workshop_mcp.skills.search import lexicon
from skill_workshop_mcp.text.json_data import Json

# The odds that a conversation needs a rule and would get it too late, where its occasions do not say.
_WITH_NO_OCCASION = 0.1  # Nothing would call it up later.
_WITH_COMMANDS = 0.3  # It is matched at its command alone, and is then read after that ran.
_WITH_PATHS = 0.001
_NARROWED = 0.3
_GUARDED = 0.3  # Its guard tells the agent in time.

# How surely each kind of sign shows its occasion.
_STEP_IN_PROMPT = 0.9
_SUBJECT_IN_PROMPT = 0.7  # If it does come up, its rules are still in time with the edit.
_IN_COMMAND = 1.0
_IN_FILE = 1.0
_IN_CODE = 0.8
_WORD_IN_PATH = 0.6
_WORD_IN_CODE = 0.4


def standing_set(rules: Sequence[Rule], budget: int, repeated: Collection[str]) -> list[Rule]:
    """Return, in their order, the rules to give at the start: all, if their lines fit in `budget` characters.

    Otherwise those in `repeated` come first, then those that are needed most and could least be delivered later.
    """
    costs = {rule.id: len(line_of(rule)) for rule in rules}
    if sum(costs.values()) <= budget:
        return list(rules)

    def priority(rule: Rule) -> tuple[bool, float]:
        return rule.id in repeated, _risk(rule) / math.sqrt(costs[rule.id])

    chosen = set()
    # Of two equals the later is taken: it is the newer, or the project's.
    for rule in sorted(rules, key=priority)[::-1]:
        if costs[rule.id] <= budget:
            chosen.add(rule.id)
            budget -= costs[rule.id]
    return [rule for rule in rules if rule.id in chosen]


def compile_matcher(rules: Sequence[Rule], roots: Sequence[str]) -> Json:
    """Return what `matching.Matcher` needs. A rule is known by its place in `rules`.

    Args:
        roots: The folders of the checkouts, from which the rules' globs start.
    """
    bearings = [_bearing(rule) for rule in rules]
    return {
        "roots": list(roots),
        "ids": [rule.id for rule in rules],
        "costs": [len(line_of(rule)) for rule in rules],
        "declared": [
            number
            for number, rule in enumerate(rules)
            if usable_values(rule, "paths") or usable_values(rule, "commands")
        ],
        "commands": _by_program(rules),
        "globs": [
            [number, compile_globs(globs)]
            for number, rule in enumerate(rules)
            for name in ("paths", "protect")
            if (globs := usable_values(rule, name))
        ],
        "signs": _table(_signs()),
        "implies": _table(_leads(SUBJECTS)),
        "precedes": _table(_leads(STEPS)),
        "limits": {str(n): [b.languages, b.subjects] for n, b in enumerate(bearings) if b.languages or b.subjects},
        "occasions": _index([bearing.occasions_or_code for bearing in bearings]),
        "words": _index(_by_rarity([_with_aliases(bearing.words) for bearing in bearings])),
        "clues": _index([bearing.clues for bearing in bearings]),
        "literals": _index([dict.fromkeys(bearing.literals, 1.0) for bearing in bearings]),
    }


def _bearing(rule: Rule) -> Bearing:
    return Bearing.of(", ".join([*rule.commands, *rule.forbid, rule.text]))


def _by_program(rules: Sequence[Rule]) -> Json:
    patterns = defaultdict(list)
    for number, rule in enumerate(rules):
        for pattern in map(read_pattern, usable_values(rule, "commands") + usable_values(rule, "forbid")):
            patterns[pattern.program].append([number, list(pattern)])
    return dict(patterns)


def _risk(rule: Rule) -> float:
    """Return the odds that a conversation needs the rule and, without the standing set, would get it too late."""
    bearing = _bearing(rule)
    odds = [weight * OCCASIONS[name].share * OCCASIONS[name].sudden for name, weight in bearing.occasions.items()]
    risk = max(odds, default=_WITH_NO_OCCASION) * (_NARROWED if bearing.subjects else 1)
    if rule.commands:
        risk = max(risk, _WITH_COMMANDS)
    elif rule.paths:
        risk = _WITH_PATHS
    return risk * (_GUARDED if rule.has_guard else 1)


def _signs() -> Iterator[tuple[str, str, float]]:
    """Yield each cue with an occasion that it shows, and how surely."""
    for name, occasion in OCCASIONS.items():
        phrases = [phrase_of(entry) for entry in entries(occasion.words)]
        asked = _STEP_IN_PROMPT if name in STEPS else _SUBJECT_IN_PROMPT
        yield from ((cues.PROMPT + phrase, name, asked) for phrase in phrases)
        yield from ((cues.COMMAND + command, name, _IN_COMMAND) for command in entries(occasion.commands))
        yield from ((cues.FILE + file, name, _IN_FILE) for file in entries(occasion.files))
        yield from ((cues.CODE + phrase_of(word), name, _IN_CODE) for word in entries(occasion.code))
        # Code that speaks of commits makes none.
        if name not in STEPS and name not in LANGUAGES:
            words = [phrase for phrase in phrases if " " not in phrase]
            yield from ((cues.PATH + word, name, _WORD_IN_PATH) for word in words)
            yield from ((cues.CODE + word, name, _WORD_IN_CODE) for word in words)


def _leads(occasions: Mapping[str, Occasion]) -> Iterator[tuple[str, str, float]]:
    for name, occasion in occasions.items():
        yield from ((earlier, name, odds) for earlier, odds in occasion.after.items())


def _with_aliases(words: Mapping[str, float]) -> dict[str, float]:
    aliases = {
        alias: weight * lexicon.ALIAS * lexicon.weight(alias)
        for word, weight in words.items()
        for alias in lexicon.aliases(word)
    }
    return aliases | dict(words)


def _by_rarity(rules: Sequence[Mapping[str, float]]) -> list[dict[str, float]]:
    """A word that many rules have says little about which of them is meant."""
    holders = Counter(word for words in rules for word in words)
    return [{word: weight / holders[word] ** 0.2 for word, weight in words.items()} for words in rules]


def _index(rules: Sequence[Mapping[str, float]]) -> dict[str, str]:
    return _table((key, str(number), weight) for number, keys in enumerate(rules) for key, weight in keys.items())


def _table(rows: Iterator[tuple[str, str, float]]) -> dict[str, str]:
    """Group weighted values by key. Each group is one string, which loads several times quicker than lists do."""
    groups: dict[str, dict[str, float]] = defaultdict(dict)
    for key, value, weight in rows:
        groups[key][value] = max(weight, groups[key].get(value, 0))
    return {key: ",".join(f"{value}={weight:.2g}" for value, weight in group.items()) for key, group in groups.items()}
