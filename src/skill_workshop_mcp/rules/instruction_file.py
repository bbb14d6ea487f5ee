"""Reads a file that people write for their agent, such as `CLAUDE.md`, in which rules stand among other text."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from skill_workshop_mcp.rules import form
from skill_workshop_mcp.rules.block import split
from skill_workshop_mcp.rules.identity import rule_id
from skill_workshop_mcp.rules.rule import Rule
from skill_workshop_mcp.rules.sources import is_main_file
from skill_workshop_mcp.rules.statements import NARROWS, Lead, outline_of, statements
from skill_workshop_mcp.skills.frontmatter import Frontmatter
from skill_workshop_mcp.skills.outline import Block
from skill_workshop_mcp.text.lines import BOM, with_line_feeds
from skill_workshop_mcp.text.patterns import one_of
from skill_workshop_mcp.text.sentences import split_sentences

# Cursor's `globs: *.ts, src/**` is not valid YAML, so these fields are read as text.
_FIELD = r"(?im)^(?:{})[ \t]*:(.*(?:\n(?:[ \t-].*|\]|))*)"
_GLOB = re.compile(r"""\"([^"\n]*)"|'([^'\n]*)'|([^\s,"'][^\n"']*)""")
_COMMA = re.compile(r",(?![^{}]*\})")
_IMPORT = re.compile(r"(?<!\S)@([\w./-]+\.md)(?!\S)")
_MAX_LABEL_WORDS = 4  # A longer line says something itself.
_EVERY_FILE = frozenset(("*", "**", "**/*"))

_VERBS = one_of(
    """add adhere aim apply ask assume be check choose commit consider create declare define delete document enable
    ensure explain favou?r focus follow format give handle implement import include keep leverage limit maintain make
    match minimi[sz]e name optimi[sz]e organi[sz]e pass pin place preserve prioriti[sz]e provide put read refer remember
    remove replace respect return reuse run separate set show skip sort split stick store tell throw treat update use
    utili[sz]e validate verify wrap write"""
)
_OPENING = r"[\W\d_]*(?:(?:if|when|whenever|before|after|for|in|on|unless)\b[^,\n]*,\s+)?(?:please |only )?"
IMPERATIVE = re.compile(rf"{_OPENING}(?:{_VERBS}|always|never|avoid|prefer|do|don['’]t)\b[*_]*\s", re.IGNORECASE)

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

    def __init__(self, text: str, path: Path) -> None:
        self._is_main = is_main_file(path)
        self._is_opt_in = path.name.lower().endswith((".mdc", ".instructions.md"))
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
        entries: list[Entry] = []
        label: list[str] = []
        end = 0
        for block, headings, lead_in in statements(self.outline):
            # A title names the project, or repeats the globs. Else it may be all that says what its file is for.
            is_untitled = self._is_main or self.names_paths or len(headings) > 1
            above = [lead for lead in (*headings, *lead_in) if _IMPORT.sub("", lead.text).strip()]
            leads = [_shortened(lead) for lead in above if not (is_untitled and self._is_title(lead))]
            leads = [*self._occasion, *leads]
            if block.kind == "item" or "".join(self.outline.lines[end : block.lines.start]).strip():
                label = []
            end = block.lines.stop
            if block.kind == "paragraph" and _is_label(block):
                label = [Lead.of(block).text]
            elif block.kind == "paragraph":
                entries += _paragraph_entries(block, self.outline.lines, [*leads, *label])
            elif item := form.item_of(block, self.outline.lines, ()):
                entries.append(Entry(item.rule, leads, block))
        return entries

    @property
    def imports(self) -> list[str]:
        """The Markdown files that it takes in with `@`, outside code."""
        return [name for block in self.outline.blocks for name in _IMPORT.findall(re.sub("`[^`]*`", "", block.text))]

    @property
    def block_rules(self) -> list[Rule]:
        return form.read_items(self._block)

    def _is_title(self, heading: Lead) -> bool:
        return heading.lines == self._title_lines and not NARROWS.search(heading.text)

    @cached_property
    def _occasion(self) -> list[str]:
        """With no globs and no mark, Cursor and VS Code give a file only when its description applies."""
        description = " ".join(self._field("description").lstrip(">|-").split()).strip("\"'").rstrip(".:")
        is_conditional = self._is_opt_in and not (self.is_marked_always or self.names_paths)
        return [description] if is_conditional and description else []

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


def _paragraph_entries(paragraph: Block, lines: Sequence[str], leads: list[str]) -> list[Entry]:
    """Some people write a rule on each line with no bullets, and Markdown runs them together."""
    own = [Block("paragraph", range(number, number + 1), lines[number].strip()) for number in paragraph.lines]
    label = [own.pop(0).text.strip("*: ")] if len(own) > 1 and own[0].text.rstrip("*").endswith(":") else []
    if all(line.text[:1].isupper() and IMPERATIVE.match(line.text) for line in own):
        return [Entry(Rule("", line.text), [*leads, *label], line) for line in own]
    return [Entry(Rule("", paragraph.text), leads, paragraph)]


def _is_label(paragraph: Block) -> bool:
    """Whether it is a heading in all but its marks, and so governs the paragraphs that follow."""
    text = paragraph.text.strip("*_")
    is_name = (
        len(text.split()) <= _MAX_LABEL_WORDS
        and text[:1].isalpha()
        and text[-1:].isalpha()
        and not IMPERATIVE.match(text)
    )
    return len(paragraph.lines) == 1 and (is_name or text.endswith(":"))


@lru_cache(maxsize=16)
def _shortened(lead: Lead) -> str:
    """Every rule repeats its leads, so drop a section's number, and earlier sentences that narrow nothing."""
    *earlier, last = split_sentences(re.sub(r"^\d+(?:\.\d+)*[.)] +", "", lead.text)) or [""]
    return lead.text if NARROWS.search(" ".join(earlier)) else last


def _is_subject(lead: str) -> bool:
    words = re.findall(r"[^\W\d_]+", lead.casefold())
    return bool(words) and _SUBJECTS.issuperset(words)
