"""Chooses the rules and skills that clearly bear on a prompt, and the skill that a new rule belongs in."""

import math
import re
from dataclasses import dataclass

from skill_workshop_mcp.skills.catalog import Skill
from skill_workshop_mcp.skills.search import SearchIndex, lexicon, subjects
from skill_workshop_mcp.skills.search.query import Query
from skill_workshop_mcp.skills.words import terms

_MAX_REMINDERS = 8
_MAX_SKILLS = 4
_RULE_CANDIDATES = 100
_SMALL_COLLECTION = 3  # Rules. So few are given whole when the prompt is on their skill's subject.

# A rule must share about one telling word with a sentence, and that must be a fair part of both.
_RULE_OVERLAP = 0.75
_RULE_FIT = 0.27

# A skill must match more of a prompt, the less it matches in all; and some of that in its name or description.
_SKILL_STATED = 0.75
_SKILL_SCORE = 12.0
_SKILL_FIT = 0.3
_RUNNER_UP = 0.65  # Of the best skill's score.

_ROUTE_BY_DESCRIPTION = 2.0
_BRIEF_DESCRIPTION = 12

# People ask at the start or the end of a long prompt; the middle is pasted.
_END_CHARACTERS = 1500
_END_SENTENCES = 6
_ONE_REQUEST = 400
_PROSE_SHARE = 0.85
_FENCED = re.compile(r"```.*?(?:```|\Z)", re.DOTALL)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|[\n。！？]")
_NOT_PROSE = re.compile(r"[\d!-&(-+/:-@\[-_{-~]")


@dataclass(frozen=True, slots=True)
class Reminder:
    skill: Skill
    rule: str | None
    """The rule to quote, or None if the skill is to be read as a whole."""


def reminders(index: SearchIndex, prompt: str) -> list[Reminder]:
    """Return what the agent should be told for `prompt`, best first; usually nothing. The index is used as it is."""
    sentences = _sentences(prompt)
    rules = _matching_rules(index, [Query.parse(sentence) for sentence in sentences])
    quoted = {reminder.skill.path for reminder in rules}
    skills = [
        reminder
        for skill in _matching_skills(index, sentences)
        if skill.path not in quoted
        for reminder in _whole(index, skill)
    ]
    # The best skill keeps a place among the first three, however many rules match.
    return [*rules[:2], *skills[:1], *rules[2:], *skills[1:]][:_MAX_REMINDERS]


def covering_skill(index: SearchIndex, rule: str) -> Skill | None:
    """Return the one skill whose subject a rule is clearly on. In doubt, None."""
    found = subjects.subject_terms(rule)
    claims = [(claim, skill) for skill in index.nearby(found) if (claim := _claim(subjects.subject_of(skill), found))]
    claims.sort(key=lambda pair: pair[0], reverse=True)
    if not claims or (len(claims) > 1 and claims[1][0] > 0.8 * claims[0][0]):
        return None
    return claims[0][1]


def _claim(subject: subjects.Subject, found: list[str]) -> float:
    query = Query.of(found)
    shared = query.overlap(subject.name + subject.description)
    name = lexicon.total_weight(subject.name)
    named = subjects.named_share(subject, found)
    if named == 1 and name > lexicon.COMMON and (shared >= 1.8 or len(subject.description) <= _BRIEF_DESCRIPTION):
        return name + shared
    return shared if shared >= max(_ROUTE_BY_DESCRIPTION, 0.7 * query.weight) else 0.0


def _sentences(prompt: str) -> list[str]:
    """Return the sentences in which the person may be asking for something."""
    text = _FENCED.sub("\n", prompt)
    if len(text) > 2 * _END_CHARACTERS:
        text = f"{text[:_END_CHARACTERS]}\n{text[-_END_CHARACTERS:]}"
    sentences = [sentence for sentence in _SENTENCE_END.split(text) if sentence.strip()]
    if len(text) > _ONE_REQUEST:
        sentences = [s for s in sentences if len(_NOT_PROSE.sub("", s)) >= _PROSE_SHARE * len(s)]
    sentences = list(dict.fromkeys(sentences))
    return sentences[:_END_SENTENCES] + sentences[_END_SENTENCES:][-_END_SENTENCES:]


def _matching_rules(index: SearchIndex, queries: list[Query]) -> list[Reminder]:
    phrases = {phrase for query in queries for phrase in query.spellings() if lexicon.weight(phrase) > lexicon.FILLER}
    fits = [
        (max(_rule_fit(query, rule.terms.split()) for query in queries), Reminder(skill, rule.text))
        for skill, rule in index.rules_with(sorted(phrases), _RULE_CANDIDATES)
    ]
    fits.sort(key=lambda pair: pair[0], reverse=True)
    return [reminder for fit, reminder in fits if fit >= _RULE_FIT]


def _rule_fit(sentence: Query, rule: list[str]) -> float:
    shared = sentence.overlap(rule)
    return shared / math.sqrt(sentence.weight * lexicon.total_weight(rule)) if shared >= _RULE_OVERLAP else 0.0


def _matching_skills(index: SearchIndex, sentences: list[str]) -> list[Skill]:
    whole = " ".join(sentences)
    requests = [whole] if len(whole) <= _ONE_REQUEST else [whole[: _ONE_REQUEST // 2], whole[-_ONE_REQUEST // 2 :]]
    found = [
        (skill, ranked)
        for request in requests
        for skill, ranked in index.rank(Query.parse(request), _MAX_SKILLS)
        if ranked.score >= _SKILL_SCORE and ranked.fit >= _SKILL_FIT and ranked.stated >= _SKILL_STATED
    ]
    found.sort(key=lambda pair: pair[1].score, reverse=True)
    return list(
        {skill.path: skill for skill, ranked in found if ranked.score >= _RUNNER_UP * found[0][1].score}.values()
    )


def _whole(index: SearchIndex, skill: Skill) -> list[Reminder]:
    rules = index.rules_of(skill, _SMALL_COLLECTION + 1)
    return [Reminder(skill, rule) for rule in rules] if 0 < len(rules) <= _SMALL_COLLECTION else [Reminder(skill, None)]
