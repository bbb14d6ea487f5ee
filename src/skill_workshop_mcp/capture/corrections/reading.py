"""Finds the part of one sentence that is an instruction."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise

from skill_workshop_mcp.capture.corrections.language import Cue, Force, Language
from skill_workshop_mcp.capture.corrections.languages import languages_of
from skill_workshop_mcp.capture.corrections.wording import bare_rule, without_opening
from skill_workshop_mcp.safety.secrets import REDACTED

# A longer one is a passage of a task, not a rule that anyone would keep.
MAX_RULE_CHARS = 500
# How many clauses before its cue a rule may start: "use pnpm, not npm, and not yarn from now on".
_MAX_CLAUSES_BACK = 3


@dataclass(frozen=True)
class Reading:
    """One stretch of a sentence, taken as an instruction."""

    language: Language
    force: Force
    before: str  # what the sentence says first
    words: str  # the stretch as it was typed
    announced: bool = False  # its cue comes first, as in "from now on, ..."

    @cached_property
    def rule(self) -> str:
        return bare_rule(self.words, self.language)

    @property
    def points_elsewhere(self) -> bool:
        """Whether it has no content of its own, like "remember that" or "never do this again"."""
        return self.language.pointer.covers(self.rule)

    def instructs(self, steps: tuple[str, ...] = ()) -> bool:
        """Whether it tells the agent what to do, by itself or with the steps under it."""
        language, rule = self.language, self.rule
        if language.order.opens(f"{rule}: {steps[0]}" if steps else rule):
            return True
        # A statement needs a strong cue: "must" and "should" alone describe the product.
        if self.force < Force.LASTING:
            return self.force is Force.HABIT and bool(language.norm.search(rule)) and language.is_about_work(rule)
        is_dictated = self.force is Force.RULE and (": " in self.words or " - " in self.words)
        if language.norm.search(rule) or ((is_dictated or language.loose_order.opens(rule)) and not self._is_fragment):
            return self.announced or language.is_about_work(rule)
        return False

    @property
    def is_ruled_out(self) -> bool:
        if len(self.words) > MAX_RULE_CHARS or REDACTED in self.words or self._is_hearsay:
            return True
        if self.language.vague and self.language.vague.covers(self.rule):
            return True
        return any(self.force <= veto.up_to and veto.phrase.search(self.words) for veto in self.language.vetoes)

    @property
    def _is_fragment(self) -> bool:
        """Whether it sets a scene, like "when it opens", and no clause follows."""
        return bool(self.language.lead_in.opens(self.rule)) and not self.language.clause_break.search(self.rule)

    @property
    def _is_hearsay(self) -> bool:
        return bool(self.before and self.language.hearsay.search(self.before))


def read(sentence: str, steps: tuple[str, ...] = (), weakest: Force = Force.HINT) -> Reading | None:
    """The instruction in `sentence`, or its pointer to one, under the strongest cue that gives either."""
    for language, cue, match in cues_in(sentence, weakest):
        for start in _starts(sentence, match, cue, language):
            announced = cue.becomes is not None and not without_opening(sentence[start : match.start()], language)
            # What directly follows an announcement is the rule itself, whatever it starts with.
            end = _end(sentence, match.end() + announced, language)
            reading = Reading(language, cue.force, sentence[:start], sentence[start:end].strip(), announced)
            if reading.points_elsewhere or reading.instructs(steps):
                if not reading.is_ruled_out:
                    return reading
                break
    return None


def read_uncued(text: str, pointer: Reading) -> Reading | None:
    """The instruction in a text that needs no cue, since `pointer` says that it lasts."""
    language, force = pointer.language, max(pointer.force, Force.LASTING)
    for start in _clause_starts(text, language)[:_MAX_CLAUSES_BACK]:
        reading = Reading(language, force, text[:start], text[start : _end(text, start, language)].strip())
        if not reading.points_elsewhere and reading.instructs():
            return None if reading.is_ruled_out else reading
    return None


def cues_in(sentence: str, weakest: Force = Force.HINT) -> Iterator[tuple[Language, Cue, re.Match[str]]]:
    """The first occurrence of each cue, strongest first."""
    for language, cue in _by_force(languages_of(sentence), weakest):
        if match := cue.phrase.search(sentence):
            yield language, cue, match


@cache
def _by_force(languages: tuple[Language, ...], weakest: Force) -> list[tuple[Language, Cue]]:
    cues = [(language, cue) for language in languages for cue in language.cues if cue.force >= weakest]
    return sorted(cues, key=lambda pair: -pair[1].force)


def _starts(sentence: str, match: re.Match[str], cue: Cue, language: Language) -> Iterator[int]:
    """Where the rule around a cue may start, likeliest first."""
    starts = [start for start in _clause_starts(sentence, language) if start <= match.start()]
    head = without_opening(sentence[starts[-1] : match.start()], language)
    if not head or language.lead_in.opens(head):
        yield _with_lead_ins(sentence, starts, language)
        yield starts[-1]
        if head or not cue.floats:
            return
    if cue.floats:
        for count in range(len(starts), 0, -1)[:_MAX_CLAUSES_BACK]:
            yield _with_lead_ins(sentence, starts[:count], language)
    # Run-on typing: "that was wrong next time read the log first".
    if cue.force >= Force.LASTING and re.match(r" \w+ \w", sentence[match.end() :]):
        yield match.start()


def _clause_starts(sentence: str, language: Language) -> list[int]:
    return [0, *(match.end() for match in language.clause_break.matches(sentence))]


def _with_lead_ins(sentence: str, starts: list[int], language: Language) -> int:
    """The last of `starts`, moved back over the clauses that set its scene or are mere politeness."""
    for earlier, start in reversed(list(pairwise(starts))):
        clause = without_opening(sentence[earlier:start], language)
        if clause and not language.lead_in.opens(clause):
            return start
    return starts[0]


def _end(sentence: str, cue_end: int, language: Language) -> int:
    """Where the rule stops: at an aside, at the end of its parentheses, or at the clause that holds a secret."""
    aside = language.aside.search(sentence, cue_end)
    end = aside.start() if aside else len(sentence)
    if sentence.rfind("(", 0, cue_end) > sentence.rfind(")", 0, cue_end) and ")" in sentence[cue_end:end]:
        end = sentence.index(")", cue_end)
    secret = sentence.find(REDACTED, cue_end, end)
    clauses = [start for start in _clause_starts(sentence, language) if cue_end + 2 < start <= secret]
    return clauses[-1] if clauses else end
