"""Decides which of the instructions in a message are meant to last."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from skill_workshop_mcp.learning.corrections.host_text import typed_text
from skill_workshop_mcp.learning.corrections.language import Force, Language
from skill_workshop_mcp.learning.corrections.languages import languages_of
from skill_workshop_mcp.learning.corrections.layout import Sentence, own_sentences, without_marker
from skill_workshop_mcp.learning.corrections.reading import Reading, cues_in, read, read_as_lasting
from skill_workshop_mcp.learning.corrections.wording import finished, without_opening
from skill_workshop_mcp.safety.secrets import mask

# Enough to recognise the sentence in a list of proposals.
MAX_EVIDENCE_CHARS = 160
# Past this much prose a message is a task, whatever its grammar.
_CHAT_CHARS = 700
# Past this much it is a specification or a prepared prompt, whose "always" and "never" bind that work alone.
_TASK_CHARS = 3000


@dataclass(frozen=True)
class Correction:
    """An instruction as a clean imperative, and a short quote of the words that gave it."""

    rule: str
    evidence: str


def find_corrections(message: str) -> list[Correction]:
    """The lasting instructions in one user message, in order."""
    return [correction for correction, lasts in _instructions(message).items() if lasts]


def find_instructions(message: str) -> list[Correction]:
    """The instructions that say how to work but not that they last. One that keeps coming back is a rule."""
    return [correction for correction, lasts in _instructions(message).items() if not lasts]


def has_cue(message: str) -> bool:
    """Whether the person's own words hold a correction cue, be there a rule behind it or not."""
    sentences = own_sentences(typed_text(message))
    return any(cue.force > Force.HINT for sentence in sentences for _, cue, _ in cues_in(sentence.text))


class _Setting(Enum):
    """What surrounds an instruction. The more task there is, the likelier the instruction belongs to it."""

    ALONE = auto()
    IN_TASK = auto()
    IN_SPECIFICATION = auto()


@dataclass(frozen=True)
class _Instruction:
    reading: Reading
    lasts: bool
    steps: tuple[str, ...] = ()


def _instructions(message: str) -> dict[Correction, bool]:
    """Each instruction once, and whether it lasts."""
    found: dict[str, tuple[Correction, bool]] = {}
    for instruction in _judge(own_sentences(mask(typed_text(message)))):
        reading = instruction.reading
        rule = finished(reading.rule, instruction.steps, reading.language)
        if rule not in found or (instruction.lasts and not found[rule][1]):
            found[rule] = Correction(rule, _quote(reading.words)), instruction.lasts
    return dict(found.values())


def _judge(sentences: list[Sentence]) -> Iterator[_Instruction]:
    readings = [read(sentence.text, sentence.items) for sentence in sentences]
    if not any(readings):
        return
    surroundings = _surroundings(sentences, readings)
    list_is_taken = False
    for index, (sentence, reading) in enumerate(zip(sentences, readings, strict=True)):
        list_is_taken &= sentence.listed
        if reading is None or list_is_taken:
            continue
        setting = _setting(sentence, reading, surroundings)
        steps = sentence.items if _introduces_list(sentence) else ()
        if reading.points_elsewhere and not (steps and reading.rule):
            if reading.force >= Force.HABIT and _lasts(reading, _Setting.ALONE) and not sentence.doubtful:
                list_is_taken = bool(steps)
                yield from _listed(reading, steps) if steps else _pointed_at(reading, sentences, index)
        elif _lasts(reading, setting):
            list_is_taken = bool(steps)
            yield _Instruction(reading, lasts=True, steps=steps)
        elif setting is not _Setting.IN_SPECIFICATION and not steps:
            yield _Instruction(reading, lasts=False)


def _lasts(reading: Reading, setting: _Setting) -> bool:
    """The weaker the cue and the more task around it, the more the rule itself must show that it is general."""
    if reading.force is Force.LASTING:
        return True
    if setting is _Setting.IN_SPECIFICATION:
        return False
    language, alone = reading.language, setting is _Setting.ALONE
    about_work = bool(language.work.search(reading.rule))
    recurs = bool(language.recurring.search(reading.words))
    general = not language.particular.search(reading.rule)
    match reading.force:
        case Force.HABIT:
            return about_work or (alone and (general or reading.points_elsewhere))
        case Force.REMINDER:
            return (recurs and (alone or about_work)) or (alone and general and about_work)
        case _:
            return alone and recurs and general and about_work


def _surroundings(sentences: list[Sentence], readings: list[Reading | None]) -> _Setting:
    length = sum(len(sentence.text) for sentence in sentences)
    if length > _TASK_CHARS:
        return _Setting.IN_SPECIFICATION
    others = (
        sentence.text
        for sentence, reading in zip(sentences, readings, strict=True)
        if reading is None and not sentence.listed
    )
    return _Setting.IN_TASK if length > _CHAT_CHARS or any(map(_asks_for_work, others)) else _Setting.ALONE


def _setting(sentence: Sentence, reading: Reading, surroundings: _Setting) -> _Setting:
    if sentence.doubtful or (sentence.listed and surroundings is not _Setting.ALONE):
        return _Setting.IN_SPECIFICATION
    if surroundings is _Setting.ALONE and _asks_for_work(reading.before):
        return _Setting.IN_TASK
    return surroundings


def _asks_for_work(text: str) -> bool:
    return any(
        language.request.search(text) or any(language.order.opens(clause) for clause in _clauses(text, language))
        for language in languages_of(text)[:1]
    )


def _clauses(text: str, language: Language) -> list[str]:
    return [without_opening(clause, language) for clause in language.clause_break.replace(text, "\n").split("\n")]


def _introduces_list(sentence: Sentence) -> bool:
    return bool(sentence.items) and (sentence.text.endswith((":", "：")) or sentence.items[0].startswith("1."))


def _listed(pointer: Reading, items: tuple[str, ...]) -> Iterator[_Instruction]:
    """Numbered steps are one rule; bullets are a rule each."""
    if items[0].startswith("1."):
        if any(read_as_lasting(without_marker(item), pointer.language) for item in items):
            yield _Instruction(pointer, lasts=True, steps=items)
        return
    for item in items:
        if reading := read_as_lasting(without_marker(item), pointer.language):
            yield _Instruction(reading, lasts=True)


def _pointed_at(pointer: Reading, sentences: list[Sentence], index: int) -> Iterator[_Instruction]:
    """The neighbouring instruction that "remember that" or "from now on:" refers to."""
    previous = [sentence.text for sentence in sentences[max(index - 1, 0) : index]]
    following = [sentence.text for sentence in sentences[index + 1 : index + 2]]
    announces = pointer.words.endswith((":", "："))
    for text in following if announces else [pointer.before, *previous, *following]:
        cued = read(text)
        reading = cued if cued and not cued.points_elsewhere else read_as_lasting(text, pointer.language)
        if reading and (cued or announces or _is_general_practice(reading)):
            yield _Instruction(reading, lasts=True)
            return


def _is_general_practice(reading: Reading) -> bool:
    return bool(reading.language.work.search(reading.rule)) and not reading.language.particular.search(reading.rule)


def _quote(words: str) -> str:
    quote = " ".join(words.split())
    return quote if len(quote) <= MAX_EVIDENCE_CHARS else quote[: MAX_EVIDENCE_CHARS - 1].rstrip() + "…"
