"""Finds the skill that a new rule belongs in."""

from skill_workshop_mcp.skills.catalog import Skill
from skill_workshop_mcp.skills.invocation import is_automatic
from skill_workshop_mcp.skills.search import lexicon, subjects
from skill_workshop_mcp.skills.search.index import SearchIndex
from skill_workshop_mcp.skills.search.query import Query
from skill_workshop_mcp.text.words import phrases_in, terms

# A rule belongs in a skill that it names, or with whose brief description it shares most of its words.
# Weights are in telling words: see `lexicon.weight`.
_TWO_WORDS = 1.8
_MOST = 0.6
_BRIEF_DESCRIPTION = 14  # Terms. A longer one shares words with many rules by chance.
_RIVAL = 0.8  # A second skill with this share of the best claim puts the choice in doubt.


def covering_skill(index: SearchIndex, rule: str) -> Skill | None:
    """Return the one skill whose subject a rule is clearly on. In doubt, None."""
    found = subjects.subject_terms(rule)
    query = Query.of(found)
    claims = [(claim, skill) for skill in index.nearby(found) if (claim := _claim(skill, query))]
    claims = [(claim, skill) for claim, skill in claims if is_automatic(index.catalog, skill)]
    best = max((claim for claim, _ in claims), default=0.0)
    leaders = [skill for claim, skill in claims if claim > _RIVAL * best]
    return leaders[0] if len(leaders) == 1 else None


def _claim(skill: Skill, rule: Query) -> float:
    """Return how strongly a rule belongs in a skill; 0 unless it clearly does."""
    subject = subjects.subject_of(skill)
    name = lexicon.total_weight(subject.name)
    phrases = phrases_in(subject.name + subject.description)
    shared = sum(word.weight for word in rule.words if word.strength(phrases) >= lexicon.ALIAS)
    is_brief = len(terms(skill.description)) <= _BRIEF_DESCRIPTION
    # One bare word, such as "access", may have another sense in the rule; "release-workflow" announces its subject.
    is_unambiguous = is_brief or shared >= _TWO_WORDS or len(terms(skill.name)) > 1
    if is_unambiguous and rule.names(subject.name):
        return name + shared
    return shared if name and is_brief and shared >= max(_TWO_WORDS, _MOST * rule.weight) else 0.0
