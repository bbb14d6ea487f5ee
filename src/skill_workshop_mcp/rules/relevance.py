"""Chooses the rules and skills that clearly bear on a prompt, and the skill that a new rule belongs in."""

from dataclasses import dataclass
from operator import itemgetter

from skill_workshop_mcp.rules import prompt_text
from skill_workshop_mcp.rules.routing import covering_skill as covering_skill
from skill_workshop_mcp.rules.rule_fit import Ask, rule_fit
from skill_workshop_mcp.skills.catalog import Skill
from skill_workshop_mcp.skills.search import SearchIndex, lexicon, subjects
from skill_workshop_mcp.skills.search.query import Query
from skill_workshop_mcp.skills.search.ranking import Ranked

_MAX_REMINDERS = 8
_MAX_SKILLS = 4
_RULE_CANDIDATES = 60
_SMALL_COLLECTION = 3  # Rules. So few are given whole when the prompt is on their skill's subject.

# The thresholds below were tuned with `qa.evaluations.search`. Weights are in telling words: see `lexicon.weight`.

_RULE_FIT = 0.27  # What a rule shares with a sentence must be a fair part of both.

# A skill needs a strong match with part of a prompt, or a modest one with all of it; or with half, if it is named.
_STRONG_SCORE = 3.0
_MODEST_SCORE = 1.8
_PARTIAL_FIT = 0.26
_HALF_FIT = 0.5
_FULL_FIT = 1.15
_RUNNER_UP = 0.6  # Of the best skill's score.

# A rule belongs in a skill that it names, or with whose brief description it shares most of its words.
_TWO_WORDS = 1.8
_MOST = 0.6
_BRIEF_DESCRIPTION = 14  # Terms. A longer one shares words with many rules by chance.
_RIVAL = 0.8  # A second skill with this share of the best claim puts the choice in doubt.


@dataclass(frozen=True, slots=True)
class Reminder:
    skill: Skill
    rule: str | None
    """The rule to quote, or None if the skill is to be read as a whole."""


def reminders(index: SearchIndex, prompt: str) -> list[Reminder]:
    """Return what the agent should be told for `prompt`, best first; usually nothing. The index is used as it is."""
    sentences = prompt_text.sentences(prompt)
    rules = _matching_rules(index, [Ask(sentence) for sentence in sentences])
    quoted = {reminder.skill.path for reminder in rules}
    skills = [
        reminder
        for skill, ranked in _matching_skills(index, [Query.parse(text) for text in prompt_text.requests(prompt)])
        if skill.path not in quoted
        for reminder in _whole_skill(index, skill, ranked)
    ]
    # The best skill keeps a place among the first three, however many rules match.
    return [*rules[:2], *skills[:1], *rules[2:], *skills[1:]][:_MAX_REMINDERS]


def _matching_rules(index: SearchIndex, sentences: list[Ask]) -> list[Reminder]:
    phrases = sorted({phrase for sentence in sentences for phrase in sentence.lookups()})
    # A rule that several skills state is given once.
    holders = {rule: skill for skill, rule in index.rules_with(phrases, _RULE_CANDIDATES)}
    fits = [(rule_fit(rule, sentences), Reminder(skill, rule)) for rule, skill in holders.items()]
    return [reminder for fit, reminder in sorted(fits, key=itemgetter(0), reverse=True) if fit >= _RULE_FIT]


def _matching_skills(index: SearchIndex, requests: list[Query]) -> list[tuple[Skill, Ranked]]:
    found = [
        (skill, ranked)
        for request in requests
        for skill, ranked in index.rank(request, _MAX_SKILLS)
        if _is_clear(ranked, is_named=_is_named(skill, request))
    ]
    found.sort(key=lambda pair: pair[1].score, reverse=True)
    close = {skill.path: (skill, ranked) for skill, ranked in found if ranked.score >= _RUNNER_UP * found[0][1].score}
    return list(close.values())


def _is_clear(ranked: Ranked, *, is_named: bool) -> bool:
    if ranked.score >= _STRONG_SCORE:
        return ranked.fit >= _PARTIAL_FIT
    is_modest = ranked.score >= _MODEST_SCORE and ranked.stated >= lexicon.ONE_WORD
    return is_modest and ranked.fit >= (_HALF_FIT if is_named else _FULL_FIT)


def _is_named(skill: Skill, text: Query) -> bool:
    name = subjects.subject_of(skill).name
    return lexicon.total_weight(name) >= lexicon.ONE_WORD and text.said.issuperset(name)


def _whole_skill(index: SearchIndex, skill: Skill, ranked: Ranked) -> list[Reminder]:
    """Return the reminders of a skill that matches, though none of its rules does."""
    rules = index.rules_of(skill, _SMALL_COLLECTION + 1)
    # Words scattered over a collection's rules do not add up to a subject.
    if rules and not (ranked.stated >= lexicon.ONE_WORD and subjects.subject_of(skill).name):
        return []
    return [Reminder(skill, rule) for rule in rules] if 0 < len(rules) <= _SMALL_COLLECTION else [Reminder(skill, None)]
