"""Gathers around each instruction the sentences that give it its meaning."""

from collections.abc import Iterator
from typing import NamedTuple

from skill_workshop_mcp.capture.corrections.instruction import (
    Instruction,
    clauses,
    is_other_matter,
    read,
    read_under,
    without_filler,
)
from skill_workshop_mcp.capture.corrections.language import JARGON, Force, Language
from skill_workshop_mcp.capture.corrections.layout import Sentence, is_numbered
from skill_workshop_mcp.capture.corrections.words import Words
from skill_workshop_mcp.safety.secrets import REDACTED

_AFTERTHOUGHT_CHARS = 40


class Passage(NamedTuple):
    """An instruction and all that belongs to it."""

    instruction: Instruction
    position: int  # of the instruction's sentence
    end: int  # the position of the first sentence after the passage
    lead: tuple[Words, ...]  # what sets its scope
    sequels: tuple[Words, ...]
    items: tuple[str, ...]


class Message:
    """The person's sentences, each with the instruction that it gives."""

    def __init__(self, sentences: list[Sentence]) -> None:
        self.sentences = sentences
        self.instructions = [read(sentence.words) for sentence in sentences]
        for position, instruction in enumerate(list(self.instructions)):
            if instruction and not instruction.rule.typed:
                self._lend(position, instruction)

    def passages(self) -> Iterator[Passage]:
        end = 0
        for position, instruction in enumerate(self.instructions):
            if instruction and instruction.rule.typed and position >= end:
                passage = self._passage(position, instruction, taken=end)
                end = passage.end
                yield passage

    def _lend(self, position: int, cue: Instruction) -> None:
        """Give a cue that stands alone to its list, or else to the sentence that it points at."""
        sentence = self.sentences[position]
        if sentence.items:
            listed = range(position + 1, self._end_of_list(position))
            # Numbered lines are steps, which stay in order under their heading, unless one of them is a habit.
            forces = [own.force for item in listed if (own := self.instructions[item])]
            if is_numbered(sentence.items[0]) and max(forces, default=Force.REMINDER) < Force.HABIT:
                self.instructions[position] = cue._replace(rule=cue.words)
                return
            targets = [item for item in listed if self.sentences[item].paragraph == item]
        else:
            is_announcement = position == 0 or not (sentence.words.is_finished or position == len(self.sentences) - 1)
            targets = [position + 1 if is_announcement else position - 1]
        for target in targets:
            if target < len(self.sentences):
                own = self.instructions[target]
                lent = own._replace(force=max(own.force, cue.force)) if own else None
                self.instructions[target] = lent or read_under(self.sentences[target].words, cue)

    def _passage(self, position: int, instruction: Instruction, taken: int) -> Passage:
        language = instruction.language
        lead = self._lead(position, instruction, taken)
        end = position + 1
        is_scoped = bool(lead or instruction.rule.opens(language.scope))
        while not self._introduces_list(end - 1) and self._goes_on(end, instruction, is_scoped=is_scoped):
            end += 1
        sequels = tuple(sentence.words for sentence in self.sentences[position + 1 : end])
        if not self._introduces_list(end - 1):
            return Passage(instruction, position, end, lead, sequels, ())
        return Passage(instruction, position, self._end_of_list(end - 1), lead, sequels, self.sentences[end - 1].items)

    def _lead(self, position: int, rule: Instruction, taken: int) -> tuple[Words, ...]:
        """The headings above a sentence and the sentence before it, where they set a scope or name its subject."""
        language = rule.language
        is_led = position > taken and (self._sets_scope(position - 1, language) or self._sets_scene(position - 1, rule))
        above = [position - 1] if is_led else []
        heading = self.sentences[position].heading
        while heading is not None:
            cue, words = self.instructions[heading], without_filler(self.sentences[heading].words, language)
            is_neutral = (cue and not cue.rule.typed) or not words.typed or is_other_matter(words, language)
            if not is_neutral and heading not in above:
                above.append(heading)
            heading = self.sentences[heading].heading
        return tuple(self.sentences[earlier].words for earlier in sorted(above))

    def _sets_scope(self, position: int, language: Language) -> bool:
        sentence, cue = self.sentences[position], self.instructions[position]
        words = without_filler(sentence.words, language)
        if not words.typed or (cue and not cue.rule.typed) or not words.has(language.signs):
            return False
        if sentence.is_listed and sentence.paragraph != self.sentences[position + 1].paragraph:
            return False
        is_limit = words.has(rf"{language.limit}|:$") and not is_other_matter(words, language)
        return bool(is_limit) or _is_scope(words, language) or _is_scope(clauses(words, language)[-1].words, language)

    def _sets_scene(self, position: int, rule: Instruction) -> bool:
        """After "The old API is frozen.", "Never add endpoints." is said of that API, which it does not name."""
        sentence, language = self.sentences[position], rule.language
        words = without_filler(sentence.words, language)
        if sentence.paragraph != self.sentences[position + 1].paragraph or not words.opens(language.statement):
            return False
        names_subject = rule.rule.has(JARGON) or _stems(words) & _stems(rule.rule)
        return len(clauses(words, language)) == 1 and not (names_subject or words.has(language.unsaid))

    def _goes_on(self, position: int, rule: Instruction, *, is_scoped: bool) -> bool:
        """Whether a sentence belongs to the rule before it. Within a paragraph it does, unless it plainly does not."""
        if position == len(self.sentences):
            return False
        language, own = rule.language, self.instructions[position]
        previous, sentence = self.sentences[position - 1 : position + 1]
        words = without_filler(sentence.words, language)
        is_near = sentence.paragraph == previous.paragraph
        if not is_near and previous.is_listed:
            return sentence.is_listed and bool(words.opens(language.limit))
        if sentence.words.opens(language.limit) or words.opens(language.limit) or words.has(language.back_reference):
            return True
        if own:
            # "When you deploy, always tag. Never skip the smoke test." may be said of deploying alone.
            is_fresh = own.force is Force.LASTING or own.rule.opens(language.scope)
            return is_near and bool(own.rule.typed) and is_scoped and not is_fresh
        is_aside = sentence.words.opens(language.aside) or words.opens(language.aside)
        if words.has(language.limit):
            return is_near or not is_aside
        if _is_scope(words, language):
            return True
        is_near |= _is_afterthought(words, language)
        if is_aside or not (is_near and words.has(language.signs)) or REDACTED in words.typed or words.has(r"\?$"):
            return False
        is_same_sentence = not previous.words.is_finished and sentence.words.typed[0].islower()
        return is_same_sentence or _adds_to(words, rule)

    def _introduces_list(self, position: int) -> bool:
        """A list after a finished sentence may be about something else."""
        sentence = self.sentences[position]
        return bool(sentence.items) and (sentence.is_listed or not sentence.words.is_finished)

    def _end_of_list(self, heading: int) -> int:
        end = heading + 1
        while end < len(self.sentences) and (above := self.sentences[end].heading) is not None and above >= heading:
            end += 1
        return end


def _is_scope(words: Words, language: Language) -> bool:
    """Whether it opens with a condition or a place, and asks for no other work there."""
    rest = clauses(words, language)[1:]
    return bool(words.opens(language.scope)) and not any(is_other_matter(clause.words, language) for clause in rest)


def _is_afterthought(words: Words, language: Language) -> bool:
    """A few words with a negation or a condition qualify the rule above, even in a paragraph of their own."""
    return (
        len(words.typed) <= _AFTERTHOUGHT_CHARS and bool(words.has(language.hedge)) and not words.opens(language.order)
    )


def _adds_to(words: Words, rule: Instruction) -> bool:
    """Whether it is anything but a request for other work."""
    language = rule.language
    if words.opens(r"\d[.)] ") or words.has(language.sequel) or _stems(words) & _stems(rule.rule):
        return True
    if words.opens(language.errand) or words.has(language.request):
        return False
    # "Push." is a chore, but "If the build fails, don't retry. Stop." is one answer to one occasion.
    return " " in words.typed or not words.opens(language.order) or bool(rule.rule.opens(language.scope))


def _stems(words: Words) -> set[str]:
    return {stem[0] for stem in words.matches(r"\b[a-z]{5}")}
