"""Finds the rules that a message states. Each keeps its meaning in the person's own words, or is left to a model."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from skill_workshop_mcp.capture.corrections.guards import forbidden_commands, protected_paths
from skill_workshop_mcp.capture.corrections.instruction import clauses, cues_in, is_other_matter, without_filler
from skill_workshop_mcp.capture.corrections.language import PROGRAM, Force, Language
from skill_workshop_mcp.capture.corrections.layout import own_sentences
from skill_workshop_mcp.capture.corrections.masking import mask_eagerly
from skill_workshop_mcp.capture.corrections.passages import Message, Passage
from skill_workshop_mcp.capture.corrections.words import Words
from skill_workshop_mcp.capture.gate import may_state_rule
from skill_workshop_mcp.safety.secrets import REDACTED
from skill_workshop_mcp.text.typed import typed_text

# Enough to recognise the sentence in a list of proposals.
MAX_EVIDENCE_CHARS = 160
# A longer passage is a part of a task, not a rule that anyone would keep.
_MAX_RULE_CHARS = 700
# Past this much other prose a message is a specification, whose "always" and "never" bind that work alone.
_SPECIFICATION_CHARS = 700

# Upper-casing the first letter of npm, src/app.py or camelCase would change what it names.
_ORDINARY_WORD = rf"(?!{PROGRAM}\b)[^\W\d_A-Z][^\sA-Z./_(]*(?:\s|$)"


class Correction(NamedTuple):
    """A rule in the person's words, and a short quote of where they gave it."""

    rule: str
    evidence: str
    is_personal: bool = False
    forbid: tuple[str, ...] = ()
    protect: tuple[str, ...] = ()


def find_corrections(message: str) -> list[Correction]:
    """The lasting rules in one user message, in order."""
    typed = typed_text(message)
    return corrections_in(typed) if may_state_rule(typed) else []


def has_cue(message: str) -> bool:
    """Whether the person's own words hold a correction cue, be there a rule behind it or not."""
    return any(any(cues_in(sentence.words)) for sentence in own_sentences(typed_text(message)))


def corrections_in(typed: str) -> list[Correction]:
    message = Message(own_sentences(mask_eagerly(typed)))
    passages = list(message.passages())
    judge = _Judge(message, passages)
    found: dict[str, Correction] = {}
    for passage in passages:
        if judge.stands(passage) and judge.lasts(passage):
            correction = _correction(passage)
            found.setdefault(correction.rule, correction)
    return list(found.values())


class _Judge:
    """Weighs each passage against the rest of its message."""

    def __init__(self, message: Message, passages: list[Passage]) -> None:
        self._sentences = message.sentences
        taken = {at for passage in passages for at in range(passage.position, passage.end)}
        self._loose = {at: sentence.words for at, sentence in enumerate(self._sentences) if at not in taken}
        self._others = [words for at, words in self._loose.items() if not message.instructions[at]]
        self._last_doubt = cache(self._find_last_doubt)
        self._surroundings = cache(self._weigh_surroundings)

    def stands(self, passage: Passage) -> bool:
        """Whether it is an instruction that is the person's, is whole, and still holds at the end of the message."""
        instruction, language = passage.instruction, passage.instruction.language
        whole = Words.of(_text(passage))
        if len(whole.typed) > _MAX_RULE_CHARS or REDACTED in whole.typed or whole.has(r":$"):
            return False
        if self._last_doubt(language) > passage.position or instruction.before.has(language.hearsay):
            return False
        said = Words.of(" ".join(words.typed for words in (*passage.lead, instruction.words)))
        if said.has(language.no_rule) or self._is_temporary(passage, whole):
            return False
        sentence = without_filler(instruction.before.followed_by(instruction.words), language)
        if whole.has(language.taken_back) or sentence.has(language.taken_back):
            return False
        exceptions = [words for words in passage.sequels if words.has(language.limit)]
        # In "Unless it is..." and "This does not apply to..." the pronoun stands for the rule itself.
        rests = [words.after(rf".*?{language.limit}(?: it\S*| that)?") for words in exceptions]
        second_line = (
            [] if instruction.words.is_finished else [*(words.typed for words in passage.sequels), *passage.items]
        )
        rule = Words.of(" ".join([instruction.rule.typed, *second_line[:1]]))
        return not any(words.has(language.unsaid) for words in (*passage.lead, rule, *rests))

    def lasts(self, passage: Passage) -> bool:
        """The weaker the cue and the more task around it, the more the rule itself must show that it is general."""
        instruction, sentence = passage.instruction, self._sentences[passage.position]
        language, force = instruction.language, instruction.force
        is_in_task, is_in_specification = self._surroundings(language)
        is_conduct = instruction.is_about_work
        if force is Force.LASTING:
            return is_conduct or not (is_in_specification or sentence.is_doubtful)
        # After a long paste, the person's own words are the last.
        is_last = passage.end == len(self._sentences) and not sentence.is_listed
        if sentence.is_doubtful or (is_in_specification and not (is_last and is_conduct)):
            return False
        is_alone = not (is_in_task or _asks_for_work(instruction.before, language))
        recurs = bool(instruction.words.has(language.recurring))
        is_request = bool(instruction.rule.has(language.request))
        if force is Force.REMINDER:
            is_general = is_conduct or not instruction.rule.has(language.definite)
            return not is_request and (recurs or (is_alone and is_general and not sentence.is_listed))
        opening = clauses(instruction.rule, language)[0].words
        if opening.opens(language.errand) and not (recurs or opening.has(language.habit)):
            return False
        # "Always run the tests" is a rule even within a task; "always log what was deleted" is part of that task.
        return is_alone or recurs or (is_conduct and not is_request)

    def _is_temporary(self, passage: Passage, whole: Words) -> bool:
        """Whether it says so, or the words next to it do, other than those that turn to something else."""
        language = passage.instruction.language
        beside = [passage.instruction.before, *filter(None, map(self._loose.get, (passage.position - 1, passage.end)))]
        return bool(whole.has(language.temporary)) or any(
            words.has(language.temporary) and not is_other_matter(words, language) for words in beside
        )

    def _find_last_doubt(self, language: Language) -> int:
        """The position of the last sentence that takes something back, or makes an exception to who knows what."""
        doubts = (
            at
            for at, sentence in enumerate(self._sentences)
            if sentence.words.has(language.taken_back)
            or (at in self._loose and _is_exception(sentence.words, language))
        )
        return max(doubts, default=-1)

    def _weigh_surroundings(self, language: Language) -> tuple[bool, bool]:
        """Whether the rest of the message is a task, and whether a specification. Text in another script is a paste."""
        others = [words for words in self._others if words.has(language.signs) and REDACTED not in words.typed]
        if sum(len(words.typed) for words in others) > _SPECIFICATION_CHARS:
            return True, True
        return any(_asks_for_work(words, language) for words in others), False


def _is_exception(words: Words, language: Language) -> bool:
    is_about_rule = words.has(language.back_reference) and words.has(language.limit)
    return bool(is_about_rule or without_filler(words, language).opens(language.limit))


def _asks_for_work(words: Words, language: Language) -> bool:
    is_order = any(clause.words.opens(language.order) for clause in clauses(words, language))
    return is_order or bool(words.has(language.request) or words.opens(language.errand))


def _correction(passage: Passage) -> Correction:
    rule, instruction = _text(passage), passage.instruction
    said = " ".join(words.typed for words in (*passage.lead, instruction.words, *passage.sequels))
    is_personal = bool(Words.of(said).has(instruction.language.personal))
    return Correction(rule, _quote(said), is_personal, forbidden_commands(rule), protected_paths(rule))


def _text(passage: Passage) -> str:
    text = " ".join(_sentences(passage)).replace("。 ", "。")
    return "\n".join([text, *passage.items])


def _sentences(passage: Passage) -> Iterator[str]:
    instruction = passage.instruction
    yield from (words.typed for words in passage.lead)
    rule = instruction.rule.typed
    if re.match(_ORDINARY_WORD, rule):
        rule = rule[0].upper() + rule[1:]
    if instruction.words.has(r":$"):
        yield rule.rstrip(":：") + ":"
    elif passage.items or (passage.sequels and not instruction.words.is_finished):
        yield rule
    else:
        # After "git add .", "src/", "ENV=dev" or "--force" a full stop would be read as more of the command.
        is_code = re.search(r"(?:(?: -|\w=)[^\s`]+|[./*;!\]])$", rule) and not instruction.words.has(r"\w\.$")
        yield rule if is_code else rule + instruction.language.full_stop
    yield from (words.typed for words in passage.sequels)


def _quote(words: str) -> str:
    quote = " ".join(words.split())
    return quote if len(quote) <= MAX_EVIDENCE_CHARS else quote[: MAX_EVIDENCE_CHARS - 1].rstrip() + "…"
