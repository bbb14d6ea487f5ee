"""Finds what a person has said no to. What an agent rejected, or the queue pushed out, binds nobody."""

import re
from itertools import chain

from skill_workshop_mcp.proposals.edit import Edit
from skill_workshop_mcp.proposals.places import adds_rules, change_of
from skill_workshop_mcp.rules import form
from skill_workshop_mcp.rules.form import STANDING_RULES
from skill_workshop_mcp.rules.identity import rule_key
from skill_workshop_mcp.rules.rule import Rule
from skill_workshop_mcp.store.changes import Append, Change
from skill_workshop_mcp.store.proposal import Proposal
from skill_workshop_mcp.store.store import Store

_TELLING_WORDS = 8  # Enough to leave few proposals to parse.
_LOOK_ALIKES = 300  # Behind so many later decisions with the same words in them, only an exact twin is found.


def refusal_of(rule: Rule, store: Store) -> Proposal | None:
    """Return the proposal by which a person rejected, undid or forgot a rule, if that was their last word on it."""
    words = sorted(set(re.findall("[a-z0-9]+", rule_key(rule.text))), key=len)[-_TELLING_WORDS:]
    verbatim = store.with_same_words(Append(STANDING_RULES, form.written(rule)))
    for proposal in chain(store.decided_by_person(words, _LOOK_ALIKES), filter(store.was_decided_by_person, verbatim)):
        is_applied = proposal.status == "applied"
        if not (is_applied or is_turned_down(proposal)):
            continue
        if rule.id in (brought.id for brought in rules_of(proposal)):
            return None if is_applied else proposal
        if rule.id in proposal.change.removes:
            return proposal if is_applied else None
    return None


def overrules_person(proposal: Proposal, edit: Edit, store: Store) -> bool:
    """Whether applying a proposal would bring back what a person turned down, under whatever id."""
    return _has_refused_twin(proposal.change, store) or any(refusal_of(rule, store) for rule in edit.rules.added)


def was_turned_down(change: Change, store: Store) -> bool:
    """Whether a person has said no to this very change, or to every list item in it."""
    items = form.read_items(change.body)
    return _has_refused_twin(change, store) or (bool(items) and all(refusal_of(item, store) for item in items))


def is_turned_down(proposal: Proposal) -> bool:
    return proposal.status == "rejected" and proposal.closed_because not in ("revised", "overflow")


def rules_of(proposal: Proposal) -> list[Rule]:
    """Return a proposal's list items, as the rules that they would be under `Standing rules`."""
    return [] if proposal.relative_path else form.read_items(proposal.change.body)


def standing_rules_of(proposal: Proposal) -> list[Rule]:
    """Return its list items if they become rules where it puts them, each with its scope."""
    rules = rules_of(proposal) if adds_rules(change_of(proposal), proposal.folder) else []
    return [rule._replace(scope=proposal.scope or "project") for rule in rules]


def _has_refused_twin(change: Change, store: Store) -> bool:
    return any(is_turned_down(twin) and store.was_decided_by_person(twin) for twin in store.with_same_words(change))
