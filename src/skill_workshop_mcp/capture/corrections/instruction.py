"""Finds the part of one sentence that is an instruction.

Words are cut only where they are plainly something else: a cue, chatter, other work, or a report of what happened.
Whatever is not understood stays in.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from skill_workshop_mcp.capture.corrections.language import JARGON, Force, Language
from skill_workshop_mcp.capture.corrections.languages import languages_of
from skill_workshop_mcp.capture.corrections.words import Words

# A longer sentence is a passage of a task, not a rule that anyone would keep.
_MAX_SENTENCE_CHARS = 600

_MARKS = r"[\s,;:!、¡¿—–]|-+\s|\.+(?:\s|$)|。"
# Not the dots of "git add ." or "go test ./...", nor the marks of "\;" or "$!".
_ENDING = (
    r"(?:(?<=[^\s\\$])[;!?]|[\s,:、。…—–\U0001f300-\U0001faff\u2600-\u27bf\ufe0f]| -| [:;]-?[()dp]|(?<![\s/.])\.+)+$"
)
# Brackets or dashes that hold nothing but a cue go with it.
_OPENER = r"(?: ?[(—–]| -+) ?$"
_CLOSER = r" ?(?:[)—–]|-+(?= ))"
# The commas around a cue go with it where the sentence would read "do not, push".
_UNFINISHED = (
    r"(?:(?:do|should|must)n'?t|\b(?:not|never|always|ever|should|must|please|can you|stop|avoid|and|but|so)|[:;(-])$"
)


class Clause(NamedTuple):
    start: int
    words: Words  # less any chatter before it


class Instruction(NamedTuple):
    """A stretch of a sentence that has a cue."""

    language: Language
    force: Force
    before: Words  # what the sentence says first
    words: Words  # the stretch as it was typed
    rule: Words  # the stretch less its cue; empty if the cue stands alone

    @property
    def instructs(self) -> bool:
        """Whether it tells the agent what to do."""
        language, rule = self.language, self.rule
        starts = [without_filler(self.words, language), rule, *(clause.words for clause in clauses(rule, language))]
        if any(start.opens(language.order) for start in starts):
            return True
        # A statement needs a strong cue: "must" and "should" alone describe the product.
        is_announced = starts[0].opens(language.lasting) or not self.words.has(language.lasting)
        is_norm = rule.opens(language.norm) and (is_announced or self.is_about_work)
        return self.force is Force.LASTING and bool(is_norm or self.words.has(r":$"))

    @property
    def is_about_work(self) -> bool:
        return bool(self.rule.has(self.language.conduct) or self.rule.has(JARGON))


def read(sentence: Words) -> Instruction | None:
    """The instruction in `sentence`, or a cue that stands alone, under the strongest cue that gives either."""
    if len(sentence.typed) > _MAX_SENTENCE_CHARS:
        return None
    for language, force, position in cues_in(sentence):
        instruction = _around(sentence, position, language, force)
        if not instruction.rule.typed or instruction.instructs:
            return instruction
    return None


def read_under(sentence: Words, cue: Instruction) -> Instruction | None:
    """The instruction in a sentence that needs no cue, since one stands alone beside it."""
    instruction = _around(sentence, 0, cue.language, cue.force)
    return instruction if instruction.instructs else None


def cues_in(sentence: Words) -> Iterator[tuple[Language, Force, int]]:
    """Each cue, strongest first, with the position of its clause."""
    readings = [(language, clauses(sentence, language)) for language in languages_of(sentence)]
    for force in reversed(Force):
        for language, parts in readings:
            cued = (position for position, clause in enumerate(parts) if clause.words.has(language.cue(force)))
            if (position := next(cued, None)) is not None:
                yield language, force, position


def clauses(sentence: Words, language: Language) -> list[Clause]:
    """Each clause with the mark that closes it."""
    ends = [mark.end() for mark in sentence.matches(language.clause_break)]
    spans = zip([0, *ends], [*ends, None], strict=True)
    return [Clause(start, without_filler(sentence.part(start, end), language)) for start, end in spans]


def without_filler(words: Words, language: Language) -> Words:
    return words.after(rf"(?:{_MARKS}|{language.filler})+")


def is_other_matter(words: Words, language: Language) -> bool:
    """Whether they open with a turn to other work, an errand, or a report of what happened."""
    return any(
        start.opens(language.aside) or start.opens(language.errand)
        for start in (words, without_filler(words, language))
    )


def _around(sentence: Words, cued: int, language: Language, force: Force) -> Instruction:
    parts = clauses(sentence, language)
    first = _first_clause(parts, cued, language)
    start, end = parts[first].start, _end(sentence, parts[cued:], language)
    if sentence.plain[:start].endswith("("):
        # The sentence goes on after a rule in brackets.
        end = min(end, (sentence.plain + ")").index(")", start))
    words = sentence.part(start, end)
    return Instruction(language, force, sentence.part(0, start), words, _bare(words, language))


def _first_clause(parts: list[Clause], cued: int, language: Language) -> int:
    """The earliest clause that may bear on the cued one."""
    rest = " ".join(_bare(clause.words, language).plain for clause in parts[cued:]).strip()
    # "..., from now on", "..., always" and "..., but never on staging" say nothing without the clause before them.
    if re.fullmatch(r"[a-z]*|every time", rest) or re.match(language.limit, rest):
        cued = max(cued - 1, 0)
    for position, clause in enumerate(parts[:cued]):
        if clause.words.opens(language.scope) or clause.words.has(language.limit):
            cued = position
            break
    asides = (position for position, clause in enumerate(parts[:cued]) if is_other_matter(clause.words, language))
    first = max(asides, default=-1) + 1
    # What stands between an errand and the cue, and is no order, may be the rest of that errand.
    goes_on = 0 < first < cued and parts[first - 1].words.opens(language.errand) and parts[first].words.typed
    return 0 if goes_on and not parts[first].words.opens(language.order) else first


def _end(sentence: Words, parts: list[Clause], language: Language) -> int:
    """Where an aside starts that makes no exception, once the instruction has been given."""
    is_given = False
    for clause in parts:
        rest = sentence.part(clause.start)
        is_aside = rest.opens(language.aside) or clause.words.opens(language.aside)
        if is_given and is_aside and not (rest.has(language.limit) or rest.has(language.hedge)):
            return clause.start
        rule = _bare(clause.words, language)
        is_given |= bool(rule.typed) and not rule.opens(language.scope)
    return len(sentence.typed)


def _bare(words: Words, language: Language) -> Words:
    """`words` less their cues, chatter and closing punctuation."""
    while True:
        words = without_filler(words, language)
        shorter = _without_cue(words, language) or _without_ending(words, language)
        if shorter is None:
            return words
        words = shorter


def _without_cue(words: Words, language: Language) -> Words | None:
    for force in (Force.LASTING, Force.HABIT, Force.REMINDER):
        for cue in words.matches(language.cue(force)):
            if cue.lastindex:
                start, end = cue.span(cue.lastindex)
                return _joined(words.part(0, start), words.part(end))
    return None


def _joined(before: Words, after: Words) -> Words:
    """The words on both sides of a cue, with one comma at most between them."""
    if before.has(_OPENER) and after.opens(_CLOSER):
        before, after = before.until(_OPENER).followed_by(Words.of(" ")), after.after(_CLOSER)
    has_comma = bool(before.has(r", $") or after.opens(","))
    if before.has(" $"):
        before, after = before.until(r",? $"), after.after(r",? ?")
        if after.plain and not after.opens(r"[;:.!?](?:\s|$)"):
            before = before.followed_by(Words.of(", " if has_comma and not before.has(_UNFINISHED) else " "))
    return before.followed_by(after.after(",") if before.has(",$") else after)


def _without_ending(words: Words, language: Language) -> Words | None:
    shorter = words.until(rf"{_ENDING}|{language.sign_off}$")
    return None if shorter == words else shorter
