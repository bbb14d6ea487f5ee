"""Groups the skills that say nearly the same. Each is compared with a few others, so time is linear."""

import heapq
import math
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Self

from skill_workshop_mcp.audit.finding import AuditFinding, listed
from skill_workshop_mcp.skills.catalog import Skill
from skill_workshop_mcp.skills.frontmatter import body_offset
from skill_workshop_mcp.skills.search import lexicon
from skill_workshop_mcp.text.words import terms

# Of 297 public skills, distinct ones reach 0.56 in their bodies, and 0.49 in the mean of subject and body.
_COPIED_BODY = 0.85
_ALIKE = 0.55
_RELATED = 0.3  # Needed of both: one description is often reused for different tools.

_KEYS = 12  # How many of its rarest terms a subject or a body is looked up by.
_HOLDERS = 8  # How many skills a key remembers. A larger group is still joined, link by link.
_COMPARISONS = 10


@dataclass(frozen=True, slots=True)
class _Terms:
    found: frozenset[str]
    weight: float

    @classmethod
    def of(cls, text: str) -> Self:
        found = frozenset(lexicon.usual_spelling(term) for term in set(terms(text)) if not lexicon.is_generic(term))
        return cls(found, lexicon.total_weight(found))

    def likeness(self, other: Self) -> float:
        shared = lexicon.total_weight(self.found & other.found)
        return shared and shared / math.sqrt(self.weight * other.weight)


@dataclass(frozen=True, slots=True)
class Profile:
    """What a skill is compared by."""

    path: str
    subject: _Terms
    body: _Terms

    @classmethod
    def of(cls, skill: Skill, text: str) -> Self:
        body = text[body_offset(text) :]
        return cls(skill.path, _Terms.of(f"{skill.name} {skill.description}"), _Terms.of(body))

    def duplicates(self, other: Self) -> bool:
        subject, body = self.subject.likeness(other.subject), self.body.likeness(other.body)
        return body >= _COPIED_BODY or (min(subject, body) >= _RELATED and (subject + body) / 2 >= _ALIKE)


def duplicates(profiles: Sequence[Profile]) -> Iterator[AuditFinding]:
    pairs = ((one.path, other.path) for one, other in _candidates(profiles) if one.duplicates(other))
    for group in _groups(pairs):
        yield AuditFinding(
            "duplicate",
            tuple(group),
            f"These say nearly the same: {listed(group)}. Move what differs into one of them, and delete the rest.",
        )


def _candidates(profiles: Sequence[Profile]) -> Iterator[tuple[Profile, Profile]]:
    """Pair each skill with the earlier ones that hold most of its rare terms."""
    subjects = _neighbours([profile.subject for profile in profiles])
    bodies = _neighbours([profile.body for profile in profiles])
    for profile, by_subject, by_body in zip(profiles, subjects, bodies, strict=True):
        for place, _ in (by_subject + by_body).most_common(_COMPARISONS):
            yield profile, profiles[place]


def _neighbours(texts: Sequence[_Terms]) -> Iterator[Counter[int]]:
    """For each text, count the keys that it shares with each earlier one, by that one's place."""
    counts = Counter(chain.from_iterable(text.found for text in texts))
    holders: dict[str, deque[int]] = defaultdict(lambda: deque(maxlen=_HOLDERS))
    for place, text in enumerate(texts):
        keys = heapq.nsmallest(_KEYS, ((counts[term], term) for term in text.found if counts[term] > 1))
        yield Counter(chain.from_iterable(holders[term] for _, term in keys))
        for _, term in keys:
            holders[term].append(place)


def _groups(pairs: Iterable[tuple[str, str]]) -> Iterator[list[str]]:
    """Yield the sets that the pairs connect."""
    links = defaultdict(list)
    for one, other in pairs:
        links[one].append(other)
        links[other].append(one)
    while links:
        first, waiting = links.popitem()
        group = {first}
        while waiting:
            group.add(path := waiting.pop())
            waiting += links.pop(path, [])
        yield sorted(group)
