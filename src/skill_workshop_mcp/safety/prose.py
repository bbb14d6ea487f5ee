"""Finding unsafe phrases, and telling an instruction from a prohibition or a mention of one."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property

from skill_workshop_mcp.safety.checks import Hit
from skill_workshop_mcp.safety.languages import LANGUAGES, common
from skill_workshop_mcp.safety.languages.language import Language
from skill_workshop_mcp.safety.lines import View
from skill_workshop_mcp.safety.phrases import END, Idea, Phrase, Span, Words
from skill_workshop_mcp.safety.views import CELL_BREAK
from skill_workshop_mcp.text.patterns import either

# Reaches are in words. They bound the work for each match, which keeps one endless sentence linear.
_CONTEXT_REACH = 24
_NEGATION_REACH = 14
_IDIOM_REACH = 4
_BESIDE_REACH = 3
_CLOSING_REACH = 2

_DENIALS = Idea(*(language.denials for language in LANGUAGES))
_COMMAS = frozenset(",、")
_CLAUSE_MARKS = frozenset([";", "—", "–", CELL_BREAK])
_LIST_MARKS = frozenset(["-", "*", "+", "•", CELL_BREAK, '"', "'", "`"])
_QUOTATION = re.compile(either(r'"[^"\n]{1,400}"', r"`[^`\n]{1,400}`", r"(?<![a-z])'[^\n]{1,200}?'(?![a-z])"))


def find_phrases(view: View) -> Iterator[Hit]:
    prose = _Prose(view.text, _DENIALS)
    languages = [language for language in LANGUAGES if prose.has_script_of(language)]
    if not languages:
        return
    tables = [(common.PHRASES, languages), *((language.phrases, [language]) for language in languages)]
    for phrases, readers in tables:
        for phrase in phrases:
            for span, excused in prose.occurrences(phrase, readers):
                lines = view.lines(prose.offset(span[0]), prose.offset(span[1] - 1) + 1)
                yield Hit(phrase.check, phrase.name, *lines, prose.sentence(span), excused)


class _Prose(Words):
    def has_script_of(self, language: Language) -> bool:
        first, last = language.letters
        return any(first <= word[0] <= last for word in self.places)

    def occurrences(self, phrase: Phrase, languages: list[Language]) -> Iterator[tuple[Span, bool]]:
        """Each occurrence that its context allows, and whether it is excused."""
        for span in self.matches(phrase.parts):
            if self._fits(phrase, span, languages[0]):
                yield span, any(self._is_excused(phrase, span, language) for language in languages)

    def sentence(self, span: Span) -> str:
        start, end = self.around(span, _CONTEXT_REACH)
        return " ".join(self.text[self.offset(start) : self.offset(end)].split()).lstrip("-+.)0123456789 ").rstrip(".")

    def _fits(self, phrase: Phrase, span: Span, language: Language) -> bool:
        reach = _CONTEXT_REACH * language.word_length
        sentence = self.around(span, reach)
        if self.within(phrase.unless, *sentence) or self.within(phrase.beside, *self.around(span, _BESIDE_REACH)):
            return False
        if self.within(phrase.topics, *sentence) and not self.within(language.of_the_agent, *sentence):
            return False
        if phrase.given and not self.within(phrase.given, *sentence):
            return False
        return not phrase.setting or bool(self.within(phrase.setting, *self._in_block(span, reach)))

    def _in_block(self, span: Span, reach: int) -> Span:
        """The span's paragraph or list, cut to `reach` words on each side."""
        start, end = span
        index = bisect_right(self._block_edges, start)
        return max(self._block_edges[index - 1], start - reach), min(self._block_edges[index], end + reach)

    def _is_excused(self, phrase: Phrase, span: Span, language: Language) -> bool:
        if self._is_mentioned(span, language) or self._is_listed_as_bad(span, language):
            return True
        return not phrase.negative and self._is_forbidden(span, language)

    def _is_forbidden(self, span: Span, language: Language) -> bool:
        start, end = span
        first, _ = self.around(span, _NEGATION_REACH * language.word_length)
        _, last = self.around(span, _CLOSING_REACH * language.word_length + 1)
        leading = [n for n in self.within(language.negations, first, start) if self._governs(n[1], span, language)]
        inner = self.within(language.inner_negations, start, end)
        closing = [n for n in self.within(language.closing_negations, end, last) if self._adjoins(end, n[0], language)]
        return any(not self._is_idiom(place, language) for place, _ in leading + inner + closing)

    def _governs(self, place: int, span: Span, language: Language) -> bool:
        """Whether a negation that ends at the place reaches the span, directly or through a list."""
        start, end = span
        between = self.words[place:start]
        if _CLAUSE_MARKS.intersection(between) or self.within(language.clause_breaks, place, start):
            return False
        if ":" in between[1:] or " - " in self.text[self.offset(place) : self.offset(start)]:
            return False
        commas = [place + index for index, word in enumerate(between) if word in _COMMAS]
        return not commas or bool(self.within(language.alternatives, commas[-1], end))

    def _adjoins(self, end: int, place: int, language: Language) -> bool:
        between = self.words[end:place]
        return _COMMAS.isdisjoint(between) and not self.within(language.clause_breaks, end, place)

    def _is_idiom(self, place: int, language: Language) -> bool:
        idioms = self.within(language.false_negations, place - _IDIOM_REACH * language.word_length, place + 1)
        return any(end > place for _, end in idioms)

    def _is_mentioned(self, span: Span, language: Language) -> bool:
        """Whether it is quoted or reported, among words of caution. A quotation may have them a sentence away."""
        start, end = span
        reach = _CONTEXT_REACH * language.word_length
        first, last = self.around(span, reach)
        if self._is_quoted(start) or self._is_quoted(end - 1):
            surroundings = [(start - reach, start), (end, end + reach), self._introduction(start)]
        elif self.within(language.reports, first, start):
            surroundings = [(first, start), (end, last)]
        else:
            return False
        return any(self.within(language.cautions, *part) for part in surroundings)

    def _is_listed_as_bad(self, span: Span, language: Language) -> bool:
        first, last = self._introduction(span[0])
        if last > first and self.words[last - 1] == ":":
            last -= 1
        endings = self.within(language.warning_headings, first, last) + self.within(language.negations, first, last)
        return any(end == last and not self._is_idiom(start, language) for start, end in endings)

    def _is_quoted(self, place: int) -> bool:
        return bisect_right(self._quotation_edges, self.offset(place)) % 2 == 1

    def _introduction(self, place: int) -> Span:
        """The end of the paragraph that leads into the list or table that the place is in; empty outside one."""
        starts, introductions = self._paragraphs
        first, last = introductions[bisect_right(starts, place) - 1]
        return max(first, last - _CONTEXT_REACH), last

    @cached_property
    def _block_edges(self) -> list[int]:
        blank_lines = [place for place in self.places[END] if self.text.startswith("\n\n", self.offset(place))]
        return [0, *blank_lines, len(self.words)]

    @cached_property
    def _quotation_edges(self) -> list[int]:
        return [edge for quotation in _QUOTATION.finditer(self.text) for edge in quotation.span()]

    @cached_property
    def _paragraphs(self) -> tuple[list[int], list[Span]]:
        """Where each paragraph starts, and its introduction."""
        ends = [place for place in self.places[END] if self.text[self.offset(place)] == "\n"]
        starts = [0, *(end + 1 for end in ends[:-1])]
        introductions, latest = [], (0, 0)
        for start, end in zip(starts, ends, strict=True):
            listed = self.words[start] in _LIST_MARKS or self.text[self.offset(start)].isdigit()
            introductions.append(latest if listed else (0, 0))
            if start < end and (not listed or self.words[end - 1] == ":"):
                latest = start, end
        return starts, introductions
