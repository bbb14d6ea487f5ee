"""Reads a file that people write for their agent, such as `CLAUDE.md`, in which rules stand among other text."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from skill_workshop_mcp.rules import form
from skill_workshop_mcp.rules.block import rules_of, split
from skill_workshop_mcp.rules.identity import rule_id
from skill_workshop_mcp.rules.rule import Rule
from skill_workshop_mcp.rules.statements import NARROWS, Lead, outline_of, statements
from skill_workshop_mcp.skills.frontmatter import Frontmatter
from skill_workshop_mcp.skills.outline import Block
from skill_workshop_mcp.text.lines import BOM, with_line_feeds

# Cursor's `globs: *.ts, src/**` is not valid YAML, so these fields are read as text.
_FIELD = r"(?im)^(?:{})[ \t]*:(.*(?:\n(?:[ \t-].*|\]|))*)"
_GLOB = re.compile(r"""\"([^"\n]*)"|'([^'\n]*)'|([^\s,"'][^\n"']*)""")
_COMMA = re.compile(r",(?![^{}]*\})")
_EVERY_FILE = frozenset(("*", "**", "**/*"))

# A heading made of these alone names a subject. Any other may narrow its rules, as "Frontend" and "Never" do.
_SUBJECTS = frozenset(
    """agent agents ai always and best build code coding commands commit commits convention conventions core critical
    dependencies dev development do formatting general git guidance guide guidelines hygiene important instructions key
    linting management manager naming notes our package practices preferences principles project quality repo
    repository rules security standards standing style team testing the tooling tools workflow workflows""".split()  # noqa: SIM905
)


class Entry(NamedTuple):
    """A list item or a paragraph, which may or may not be a rule."""

    bare: Rule
    """Without what governs it."""
    leads: Sequence[str]
    block: Block

    @property
    def rule(self) -> Rule:
        text = self._text_under(self.leads)
        return self.bare._replace(id=rule_id(text), text=text, line=self.block.lines.start + 1)

    @property
    def ids(self) -> set[str]:
        """Its id with its headings and, where they only name a subject, without."""
        narrowing = [lead for lead in self.leads if not _is_subject(lead)]
        return {rule_id(text) for text in {self._text_under(self.leads), self._text_under(narrowing)}}

    def _text_under(self, leads: Sequence[str]) -> str:
        return ": ".join([*(lead for lead in leads if not form.is_neutral(lead)), self.bare.text])


class InstructionFile:
    """Raises `WorkshopError` if the markers of our block are broken."""

    def __init__(self, text: str) -> None:
        text = with_line_feeds(text.removeprefix(BOM))
        self._frontmatter = Frontmatter.parse(text).source
        before, self._block, after = split(text)
        self.outline = outline_of(before + "\n" * self._block.count("\n") + after)

    @cached_property
    def globs(self) -> tuple[str, ...]:
        """The files that its rules are for, as its frontmatter spells them. Empty if they are for every file."""
        if self.is_marked_always or not _EVERY_FILE.isdisjoint(self._listed_globs):
            return ()
        return self._listed_globs

    @property
    def is_marked_always(self) -> bool:
        """Cursor's mark."""
        return self._field("alwaysApply").lower() == "true"

    @property
    def applies_to_all(self) -> bool:
        """VS Code's mark."""
        return self._field("applyTo").strip("\"'") in ("**", "**/*")

    @property
    def names_paths(self) -> bool:
        return bool(self._listed_globs)

    @cached_property
    def entries(self) -> list[Entry]:
        """Its list items and paragraphs, less our own block."""
        entries = []
        for block, headings, lead_in in statements(self.outline):
            leads = [lead.text for lead in (*headings, *lead_in) if not self._is_title(lead)]
            if block.kind == "paragraph":
                entries.append(Entry(Rule("", block.text), leads, block))
            elif item := form.item_of(block, self.outline.lines, ()):
                entries.append(Entry(item.rule, leads, block))
        return entries

    def stated_ids(self) -> Iterator[str]:
        """Yield the id of everything that it says."""
        yield from (rule.id for rule in rules_of(self._block))
        for entry in self.entries:
            yield from entry.ids

    def _is_title(self, heading: Lead) -> bool:
        return heading.lines == self._title_lines and not NARROWS.search(heading.text)

    @cached_property
    def _title_lines(self) -> range | None:
        """A title is the first heading, if no other has its rank."""
        headings = self.outline.headings
        tops = [heading for heading in headings if heading.level == 1]
        return tops[0].lines if tops and tops == headings[:1] else None

    @cached_property
    def _listed_globs(self) -> tuple[str, ...]:
        value = re.sub(r"(?m)^[ \t]*- |(?:^|\s)# .*", "", self._field("paths|globs|applyTo")).strip()
        if value.startswith("[") and value.endswith("]"):
            value = value[1:-1]
        pieces = (piece.strip() for found in _GLOB.findall(value) for piece in _COMMA.split("".join(found)))
        return tuple(dict.fromkeys(piece for piece in pieces if piece not in ("", "null", "~")))

    def _field(self, names: str) -> str:
        field = re.search(_FIELD.format(names), self._frontmatter)
        return field[1].strip() if field else ""


def _is_subject(lead: str) -> bool:
    words = re.findall(r"[^\W\d_]+", lead.casefold())
    return bool(words) and _SUBJECTS.issuperset(words)
