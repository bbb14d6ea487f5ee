"""Tells when one rule is a change of mind about another.

A yes takes a person's rule out, so both rules must be about the very same thing, in the same place and on the same
condition, and the old one must say nothing more. Whatever is less plain is only `similar`, and a person decides.
"""

import heapq
import re
from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from skill_workshop_mcp.rules.identity import rule_id, rule_words
from skill_workshop_mcp.rules.quantities import quantities
from skill_workshop_mcp.rules.rule import Rule
from skill_workshop_mcp.text.sentences import split_sentences
from skill_workshop_mcp.text.stems import stem
from skill_workshop_mcp.text.words import terms

_MAX_LENGTH = 400  # Characters. A longer rule says more than one thing.
_MAX_SIMILAR = 2  # Each takes a key in the inbox.
_SIMILAR = 0.5  # The share of their terms that two rules have in common.
_SPACE_IN_CODE = "␣"

# These read a rule's words as `_spaced` gives them: in lower case, with no articles, and a space around punctuation.
_CONDITION = r"if|when|whenever|unless|except|until|while|where|before|after|during|without|only"
_PLACE = r"in|on|at|inside|under|within|outside|from|into"
_PREPOSITION = rf"{_CONDITION}|{_PLACE}|for|to|as|with|using|via|through|by|para|untuk|für"
_NOT = r"never|do not|don'?t|not|no longer|no more|no need to|no|avoid|stop(?= \w+ing\b)|nunca|jamás|jangan|niemals|nie"
_USE = r"use|using|prefer|usa|uses|gunakan|pakai|verwende|benutze"
_INSTEAD_OF = (
    r"(?:, |and |but )(?:not|never|no|nicht)|(?:, )?(?:instead of|rather than|en (?:vez|lugar) de|bukan|statt)"
)

# In this order, each takes out what changes nothing, or turns one way of saying a thing into the usual one.
_PLAINER = {
    r"(?<!\S)\*\*|\*\*(?!\S)|^(?:(?:actually|no) , )+|^(?:总是|始终|必须)": "",
    r" [-–—] ": " ; ",
    r"(?<!\S)(?:always|ever|please|siempre|selalu|immer|anymore|any more)(?: :)?(?!\S)": "",
    r" (?:in|for) this (?:repo|repository|project|codebase)\b| (?:now|instead|again|here)(?= [;,]|$)": "",
    rf" (?:, )?because (?!.*\b(?:{_CONDITION}|but)\b)[^;]*": "",
    r" \((not [^()]+)\)": r" , \1",
    r" ; (?=(?:not|never) \S+$)": " , ",
    rf"( , not \S+) ,(?= (?:{_PREPOSITION}) )": r"\1",
    r"^instead of (\S+) , (.+)": r"\2 , not \1",
    r"^(?:switch from (\S+) to|replace (\S+) with) (\S+)": r"use \3 , not \1\2",
    r"^(\S+) +(?:niemals|nie) |^(?:不要|别|禁止|ห้าม|อย่า)": r"never \1 ",
}
_EXPLANATION = re.compile(rf"(?:it|they|that)\b(?!.*\b(?:{_PREPOSITION}|fine|ok|okay|allowed|but)\b)")
_SETTING = re.compile(rf"(?:(?!(?:{_NOT}) :)(?P<lead>[^;]+?) :|(?P<fronted>(?:{_PREPOSITION}) [^,;]+) ,) ")
_NEXT_CLAUSE = re.compile(rf" ; | , (?=(?:{_USE}) )| (?:,|and) (?=(?:{_NOT}) (?:{_USE}) )")
_NEGATED = re.compile(rf"(?:{_NOT})(?: :)? (?:(?P<twice>forget to )|(?:need|have) to )?")
_MODAL = re.compile(
    rf"(?:you |we |(?P<subject>(?:(?!(?:{_CONDITION}|that|which)\b)\S+ )+?))??"
    r"(?:must|should|can|may)(?P<not>n't|'t|not| not| never)? |(?:you|we|do(?! not)) |it(?:'s| is) (?:fine|ok|okay) to "
)
_CHOICE = re.compile(rf"(?P<chosen>.+?) (?:{_INSTEAD_OF}) (?P<rest>.+)")
_PREFERENCE = re.compile(r"(?P<chosen>prefer .+?) over (?P<rest>.+)")
_OTHER = re.compile(rf"(?P<other>.+?)(?P<tail> (?:{_PREPOSITION}) .+)?")
_LIST = re.compile(r"\S+(?: , \S+)*(?: ,)? n?or \S+")
_TOOL_FIRST = re.compile(rf"(?:{_USE}|run) (?P<tool>\S+(?: \S+)??) (?:for|to|as) (?P<job>.+)")
_TOOL_LAST = re.compile(r"(?P<job>.+) (?:with|using|via) (?P<tool>\S+)")
_NARROWING = re.compile(rf"(?<!\S)(?:{_CONDITION}|{_PLACE}|and|but|legacy|old|existing|this|that)(?!\S)|[/,:(]")


def contradicts(new: str, old: str) -> bool:
    """Whether `new` negates `old`, names its tool as the thing not to use, or changes only a quantity in it."""
    held = _position(old).held
    return any(held.get(matter, answer) != answer for matter, answer in _position(new).taken.items())


def conflicting_pairs(rules: Iterable[Rule]) -> list[tuple[Rule, Rule]]:
    """Return pairs that cannot both be followed, each in the order given.

    Rules for other paths do not conflict, nor does a project's rule with a personal one: the project's wins.
    """
    rules = list(rules)
    holders: dict[Hashable, dict[object, int]] = {}
    for place, rule in enumerate(rules):
        for matter, answer in _position(rule.text).held.items():
            holders.setdefault((_reach(rule), matter), {}).setdefault(answer, place)
    pairs = set()
    for place, rule in enumerate(rules):
        for matter, answer in _position(rule.text).taken.items():
            answers = holders.get((_reach(rule), matter), {})
            other = next((holder for held, holder in answers.items() if held != answer), place)
            if other != place:
                pairs.add((min(place, other), max(place, other)))
    return [(rules[first], rules[second]) for first, second in sorted(pairs)]


def similar(text: str, rules: Iterable[Rule]) -> list[Rule]:
    """Return the one or two other rules that a person may want to replace with `text`, the likeliest first."""
    own_id, own_terms = rule_id(text), set(terms(text))

    def likeness(rule: Rule) -> float:
        theirs = set(terms(rule.text))
        shared = len(own_terms & theirs)
        return shared and contradicts(text, rule.text) + 2 * shared / (len(own_terms) + len(theirs))

    scored = ((likeness(rule), rule) for rule in rules if rule.id != own_id)
    return [rule for score, rule in heapq.nlargest(_MAX_SIMILAR, scored, key=lambda pair: pair[0]) if score >= _SIMILAR]


class _Position(NamedTuple):
    """A rule's answers, each by the matter that it settles: yes or no to a deed, or a quantity."""

    taken: dict[Hashable, object]
    """Those with which it overturns an older rule."""
    held: dict[Hashable, object]
    """Those that it stands or falls by."""


class _Clause(NamedTuple):
    wanted: list[str]
    refused: list[list[str]]
    """Each thing that it turns down, in every way in which that can be read."""


@lru_cache(maxsize=8192)
def _position(text: str) -> _Position:
    if len(text) > _MAX_LENGTH:
        return _Position({}, {})
    words = _spaced(text)
    amounts: dict[Hashable, object] = dict(quantities(words))
    setting, words = _without_setting(words)
    clauses = [_clause(part) for part in _NEXT_CLAUSE.split(words) if not _EXPLANATION.match(part)]
    wanted = [f"{deed}{setting}" for clause in clauses for deed in clause.wanted]
    refused = [[f"{deed}{setting}" for deed in readings] for clause in clauses for readings in clause.refused]
    # A second clause may hold a condition or another order, unless the two are "use this" and "not that".
    if len(clauses) > 1 and not (len(wanted) == 1 and all(_is_tool(deed) for deed, *_ in (wanted, *refused))):
        return _Position(amounts, amounts)
    yes = {_matter(deed): True for deed in wanted}
    no = {_matter(deed): False for readings in refused for deed in readings}
    # "For the docs site" names a place, where "for tests" names a job.
    tools = {tool: True for deed in wanted for tool in _tool_of(deed) if not re.search(r"(?i)\bfor the\b", text)}
    return _Position(amounts | no | yes, amounts | (no if len(refused) == 1 else {}) | tools | yes)


def _spaced(text: str) -> str:
    """Return a rule's words on a line, less emphasis and reasons. A piece of code stays one word."""
    sentences = ([word.replace(" ", _SPACE_IN_CODE) for word in rule_words(part)] for part in split_sentences(text))
    words = " ; ".join(map(" ".join, sentences))
    for pattern, plainer in _PLAINER.items():
        words = re.sub(" +", " ", re.sub(pattern, plainer, words)).strip(" ,")
    return words


def _without_setting(words: str) -> tuple[str, str]:
    """Cut off the headings and the opening condition, in the form that they would have at the rule's end."""
    setting = ""
    while opening := _SETTING.match(words):
        setting += f" {opening['fronted']}" if opening["fronted"] else f" : {opening['lead']}"
        words = words[opening.end() :]
    return setting, words


def _clause(words: str) -> _Clause:
    if modal := _MODAL.match(words):
        words = ("not " if modal["not"] else "") + (modal["subject"] or "") + words[modal.end() :]
    if negation := _NEGATED.match(words):
        words = words[negation.end() :]
        if not negation["twice"]:
            return _Clause([], [[deed] for deed in _each_listed(words)])
    choice = _PREFERENCE.fullmatch(words) or _CHOICE.fullmatch(words)
    if not choice or not (rest := _OTHER.fullmatch(choice["rest"])):
        return _Clause([words], [])
    chosen, tail = choice["chosen"], rest["tail"] or ""
    refused = [[deed + tail for deed in _in_place_of(chosen, other)] for other in _each_listed(rest["other"])]
    return _Clause([chosen + tail], refused)


def _each_listed(words: str) -> list[str]:
    """Make "use npm" and "use yarn" of "use npm or yarn"."""
    listed = _LIST.search(words)
    if not listed or re.search(rf"\b(?:{_CONDITION})\b", words[: listed.start()]):
        return [words]
    return [words[: listed.start()] + one + words[listed.end() :] for one in re.split(r"(?: ,| n?or)+ ", listed[0])]


def _in_place_of(chosen: str, other: str) -> list[str]:
    """Return what "`chosen`, not `other`" may turn down. The readings that make no sense match no rule."""
    words, others = chosen.split(" "), other.split(" ")
    joints = [index for index, word in enumerate(words) if index and re.fullmatch(_PREPOSITION, word)]
    spans = [(0, 1)]
    for joint, stop in zip([0, *joints], [*joints, len(words)], strict=True):
        start = joint if others[0] == words[joint] else joint + 1
        spans += [(start, stop), (start, min(start + len(others), stop)), (max(stop - len(others), start), stop)]
    return [" ".join([*words[:start], other, *words[stop:]]) for start, stop in reversed(spans) if start < stop]


def _matter(deed: str) -> Hashable:
    """Return what the wordings of one deed have in common: "use npm to install" and "install with npm"."""
    use = _TOOL_FIRST.fullmatch(deed) or _TOOL_LAST.fullmatch(deed)
    if use and not _NARROWING.search(use["job"]):
        return use["tool"], tuple(stem(word) for word in use["job"].split() if word not in ("run", "running"))
    verb, _, rest = re.sub(rf"^(?:{_USE}) ", "", deed).partition(" ")
    # A last "s" may be all that tells two names apart, as with "https".
    return verb if verb.endswith("s") else stem(verb), rest


def _tool_of(deed: str) -> Iterator[Hashable]:
    """Yield the use of the tool that a deed picks for a job. One that is kept for a place or a case is an exception."""
    use = _TOOL_FIRST.fullmatch(deed) or _TOOL_LAST.fullmatch(deed)
    if use and not _NARROWING.search(use["job"]):
        yield from (_matter(f"use {tool}") for tool in (use["tool"], use["tool"].partition(_SPACE_IN_CODE)[0]))


def _is_tool(deed: str) -> bool:
    return re.match(rf"(?:{_USE}) ", deed) is not None


def _reach(rule: Rule) -> Hashable:
    return rule.scope, frozenset(rule.paths)
