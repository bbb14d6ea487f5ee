"""Decides which of the instructions in a message are meant to last."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from skill_workshop_mcp.capture.corrections.language import Force, Language
from skill_workshop_mcp.capture.corrections.languages import languages_of
from skill_workshop_mcp.capture.corrections.layout import Sentence, own_sentences, without_marker
from skill_workshop_mcp.capture.corrections.reading import Reading, cues_in, read, read_uncued
from skill_workshop_mcp.capture.corrections.secrecy import without_secrets
from skill_workshop_mcp.capture.corrections.wording import finished, without_opening
from skill_workshop_mcp.safety.secrets import REDACTED
from skill_workshop_mcp.text.typed import typed_text

# Enough to recognise the sentence in a list of proposals.
MAX_EVIDENCE_CHARS = 160
# Past this much prose a message is a task, whatever its grammar.
_CHAT_CHARS = 700
# Past this much it is a specification or a prepared prompt, whose "always" and "never" bind that work alone.
_TASK_CHARS = 3000
# So is a message that says this many times how the product should behave.
_PRODUCT_SENTENCES = 2
_COLONS = (":", "：")


@dataclass(frozen=True)
class Correction:
    """An instruction as a clean imperative, and a short quote of the words that gave it."""

    rule: str
    evidence: str
    is_personal: bool = False
    forbid: tuple[str, ...] = ()
    protect: tuple[str, ...] = ()


def find_corrections(message: str) -> list[Correction]:
    """The lasting instructions in one user message, in order."""
    return [correction for correction, lasts in _instructions(message, Force.REMINDER).items() if lasts]


def judge_instructions(message: str) -> dict[Correction, bool]:
    """Every instruction in one user message, in order, and whether it says that it lasts."""
    return _instructions(message, Force.HINT)


def has_cue(message: str) -> bool:
    """Whether the person's own words hold a correction cue, be there a rule behind it or not."""
    sentences = own_sentences(typed_text(message))
    return any(any(cues_in(sentence.text, Force.REMINDER)) for sentence in sentences)


class _Setting(Enum):
    """What surrounds an instruction. The more task there is, the likelier the instruction belongs to it."""

    ALONE = auto()
    IN_TASK = auto()
    IN_SPECIFICATION = auto()


@dataclass(frozen=True)
class _Instruction:
    reading: Reading
    lasts: bool = True
    steps: tuple[str, ...] = ()
    sequel: str = ""


def _instructions(message: str, weakest: Force) -> dict[Correction, bool]:
    """Each instruction once, and whether it lasts; or nothing, if none has a cue of at least the `weakest` force."""
    found: dict[str, tuple[Correction, bool]] = {}
    for instruction in _judge(own_sentences(without_secrets(typed_text(message))), weakest):
        reading = instruction.reading
        rule = finished(reading.rule, reading.language, instruction.steps)
        if instruction.sequel:
            rule += " " + finished(instruction.sequel, reading.language)
        if rule not in found or (instruction.lasts and not found[rule][1]):
            found[rule] = Correction(rule, _quote(reading.words)), instruction.lasts
    return dict(found.values())


def _judge(sentences: list[Sentence], weakest: Force) -> Iterator[_Instruction]:
    if sum(len(sentence.text) for sentence in sentences) > _TASK_CHARS:
        readings = [read(sentence.text, sentence.items, Force.LASTING) for sentence in sentences]
        surroundings = _Setting.IN_SPECIFICATION
    elif any(read(sentence.text, sentence.items, weakest) for sentence in sentences):
        readings = [read(sentence.text, sentence.items) for sentence in sentences]
        surroundings = _surroundings(sentences, readings)
    else:
        return
    texts = ["", *(sentence.text for sentence in sentences), ""]
    list_is_taken = sequel_is_taken = False
    for previous, sentence, following, reading in zip(texts, sentences, texts[2:], readings, strict=False):
        list_is_taken &= sentence.listed
        if reading is None or list_is_taken or sequel_is_taken:
            sequel_is_taken = False
            continue
        setting = _setting(sentence, reading, surroundings)
        steps = sentence.items if _introduces_list(sentence) else ()
        if not steps and _is_cut_short(reading):
            continue
        if not _lasts(reading, setting):
            if setting is not _Setting.IN_SPECIFICATION and not steps and _stands_alone(reading):
                yield _Instruction(reading, lasts=False)
            continue
        list_is_taken |= bool(steps)
        if steps:
            yield from _with_steps(reading, steps)
        elif not reading.points_elsewhere:
            sequel = _sequel(following, reading.language)
            sequel_is_taken = bool(sequel)
            yield _Instruction(reading, sequel=sequel)
        elif not sentence.doubtful and (meant := _pointed_at(reading, previous, following)):
            yield _Instruction(meant)


def _lasts(reading: Reading, setting: _Setting) -> bool:
    """The weaker the cue and the more task around it, the more the rule itself must show that it is general."""
    language, alone = reading.language, setting is _Setting.ALONE
    if reading.force >= Force.LASTING:
        is_buried = setting is _Setting.IN_SPECIFICATION and not reading.points_elsewhere
        return not is_buried or language.is_about_work(reading.rule)
    if setting is _Setting.IN_SPECIFICATION or reading.force is Force.HINT:
        return False
    if reading.points_elsewhere:
        return reading.force is Force.HABIT and (alone or bool(reading.before))
    about_work = language.is_about_work(reading.rule)
    recurs = bool(language.recurring.search(reading.words))
    general = not language.particular.search(reading.rule)
    if reading.force is Force.REMINDER:
        return about_work and (recurs or (alone and general))
    # "Always run the tests" is a rule even within a task; "always log what was deleted" is part of that task.
    return bool(language.conduct.search(reading.rule)) or ((alone or recurs) and (about_work or general))


def _surroundings(sentences: list[Sentence], readings: list[Reading | None]) -> _Setting:
    length = sum(len(sentence.text) for sentence in sentences)
    others = [
        sentence.text
        for sentence, reading in zip(sentences, readings, strict=True)
        if reading is None and not sentence.listed and REDACTED not in sentence.text
    ]
    if sum(map(_describes_product, others)) >= _PRODUCT_SENTENCES:
        return _Setting.IN_SPECIFICATION
    return _Setting.IN_TASK if length > _CHAT_CHARS or any(map(_asks_for_work, others)) else _Setting.ALONE


def _setting(sentence: Sentence, reading: Reading, surroundings: _Setting) -> _Setting:
    if sentence.doubtful or (sentence.listed and surroundings is not _Setting.ALONE):
        return _Setting.IN_SPECIFICATION
    is_step = sentence.listed and reading.force is Force.REMINDER
    if surroundings is _Setting.ALONE and (is_step or _asks_for_work(reading.before)):
        return _Setting.IN_TASK
    return surroundings


def _describes_product(text: str) -> bool:
    return any(language.product.search(text) for language in languages_of(text))


def _asks_for_work(text: str) -> bool:
    return any(
        language.request.search(text) or any(language.order.opens(clause) for clause in _clauses(text, language))
        for language in languages_of(text)[:1]
    )


def _clauses(text: str, language: Language) -> list[str]:
    return [without_opening(clause, language) for clause in language.clause_break.replace(text, "\n").split("\n")]


def _introduces_list(sentence: Sentence) -> bool:
    return bool(sentence.items) and (sentence.text.endswith(_COLONS) or sentence.items[0].startswith("1."))


def _is_cut_short(reading: Reading) -> bool:
    """Whether it needs what its colon leads to, like "a release means:" or "use this format:"."""
    if not reading.words.endswith(_COLONS) or reading.points_elsewhere:
        return False
    return not (reading.language.order.opens(reading.rule) and _stands_alone(reading))


def _with_steps(heading: Reading, items: tuple[str, ...]) -> list[_Instruction]:
    """A list stays with its heading. Under a bare cue, numbered steps are one rule and bullets a rule each."""
    if heading.rule:
        return [_Instruction(heading, steps=items)]
    rules = [rule for item in items if (rule := read_uncued(without_marker(item), heading))]
    # "Never push to main" is no step, so its list only counts rules; unless the person calls it a workflow.
    are_habits = heading.force < Force.RULE and any(read(without_marker(item), (), Force.HABIT) for item in items)
    if rules and items[0].startswith("1.") and not (are_habits and len(rules) == len(items)):
        return [_Instruction(heading, steps=items)]
    return [_Instruction(rule) for rule in rules]


def _sequel(text: str, language: Language) -> str:
    if language.sequel is None or not language.sequel.opens(text):
        return ""
    reading = Reading(language, Force.HINT, "", text)
    return "" if reading.is_ruled_out or language.particular.search(text) else reading.rule


def _pointed_at(pointer: Reading, previous: str, following: str) -> Reading | None:
    """The neighbouring instruction that "remember that" or "from now on:" refers to."""
    announces = pointer.words.endswith(_COLONS)
    for text in [following] if announces else [pointer.before, previous, following]:
        cued = read(text)
        reading = cued if cued and not cued.points_elsewhere else read_uncued(text, pointer)
        if reading is None:
            continue
        if cued or announces or _stands_alone(reading):
            return reading
    return _with_complaint(pointer, pointer.before or previous) or _with_complaint(pointer, following)


def _with_complaint(pointer: Reading, text: str) -> Reading | None:
    """A prohibition of "that", followed by what the agent did."""
    language = pointer.language
    complaint = language.complaint and language.complaint.search(text)
    if not (complaint and language.lead_in.opens(pointer.rule) and language.is_about_work(complaint[0])):
        return None
    words = f"{pointer.rule}: {text[complaint.start() :].rstrip('?')}"
    reading = Reading(language, pointer.force, "", words)
    return None if reading.is_ruled_out else reading


def _stands_alone(reading: Reading) -> bool:
    """Whether it would mean something in another conversation."""
    return not (reading.points_elsewhere or reading.language.particular.search(reading.rule))


def _quote(words: str) -> str:
    quote = " ".join(words.split())
    return quote if len(quote) <= MAX_EVIDENCE_CHARS else quote[: MAX_EVIDENCE_CHARS - 1].rstrip() + "…"
