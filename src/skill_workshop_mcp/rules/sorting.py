"""Sorts an instruction file into rules and the rest. A person reads the result as a diff, so it may err a little."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from skill_workshop_mcp.rules.form import written
from skill_workshop_mcp.rules.instruction_file import IMPERATIVE, Entry, InstructionFile
from skill_workshop_mcp.rules.rule import Rule
from skill_workshop_mcp.rules.statements import is_table
from skill_workshop_mcp.skills.outline import Outline

Other = Literal["prose", "steps", "code", "tables"]

_MAX_PARAGRAPH = 400  # Characters. A longer one explains more than it orders, unless it opens with the order.
_MAX_LABEL_WORDS = 4  # A longer lead-in is a sentence.

_BINDING = re.compile(
    r"\b(?:always|never|must|should|shall|do not|don['’]t|avoid|prefer|forbidden|not allowed|required)\b", re.IGNORECASE
)
_LABEL = re.compile(
    r"[^\w`*\[]*(?:\*\*[^*\n]+\*\*|`[^`\n]+`|\[[^\]\n]+\]\S+|[^:`\n]{1,40}(?=:)):?(?:(?<=[:*])| [-–—])\s"
)
_CODE = re.compile(r"(?s)```.*?```|`[^`]*`|\[[^\[\]\n]*\]\([^\s()]+\)|https?://\S+")
_GLOSSED = re.compile(r"[*\[]*`[^`\n]+`\S*(?:(?<=[:*])| [-–—])\s")
_SENTENCE_START = re.compile(r"(?<=[.;!])\s+|\n")
_PHRASE = re.compile(r"[^\W\d_][*,]* [a-z`]|[^\W\d_a-zA-Z]{2}")  # More than a name, or words in another script.
_POINTS_AHEAD = re.compile(r"(?:\b(?:the following|these \w+s)\b[^.:]*\.?|\bbelow\.?|[:?])\**$", re.IGNORECASE)
_STANDING = re.compile(r"(?i)^\W*(?:use|prefer|avoid|do not|don['’]t|keep|follow)\b|\b(?:always|never|must|should)\b")
_NUMBERED = re.compile(r" *\d+[.)]")

_OF_RULES = re.compile(
    r"\b(?:rules?|conventions?|guidelines?|guidance|principles?|practices|standards?|style|preferences|constraints"
    r"|requirements|instructions|polic(?:y|ies)|never|always|avoid|do|don['’]?ts?|not|must|should|forbidden|only)\b",
    re.IGNORECASE,
)
_OF_STEPS = re.compile(r"\b(?:steps?|procedure|process|how to|in order|walkthrough)\b", re.IGNORECASE)
_OF_FACTS = re.compile(
    r"\b(?:overview|architecture|layout|(?:project|directory|folder|repo\w*) structure|stack|technologies|features"
    r"|commands|components|expertise|examples?|references?|resources|links"
    r"|contents|parameters|options|glossary|see also)\b",
    re.IGNORECASE,
)


class Sorted(NamedTuple):
    rules: list[Entry]
    left: Counter[Other]


def sort_entries(file: InstructionFile) -> Sorted:
    result = Sorted([], Counter(_unread_blocks(file.outline)))
    lines = file.outline.lines

    def list_of(entry: Entry) -> tuple[Sequence[str], bool]:
        return entry.leads, bool(_NUMBERED.match(lines[entry.block.lines.start]))

    for (leads, is_numbered), group in groupby(file.entries, list_of):
        entries = list(group)
        is_procedure = is_numbered and _is_procedure(entries, "".join(leads[-1:]))
        for entry in entries if is_procedure else _joined(entries):
            if entry.block.kind == "paragraph" and is_table(entry.block.text):
                result.left["tables"] += 1
            elif entry.block.kind == "item" and is_procedure:
                result.left["steps"] += 1
            elif _is_rule(entry):
                result.rules.append(entry)
            else:
                result.left["prose"] += 1
    return result


def _is_procedure(numbered: Sequence[Entry], lead: str) -> bool:
    """People number their rules too."""
    standing = sum(bool(_STANDING.search(entry.block.text)) for entry in numbered)
    return bool(_OF_STEPS.search(lead)) or not (_OF_RULES.search(lead) or 2 * standing >= len(numbered))


def _joined(entries: list[Entry]) -> list[Entry]:
    """Items that only finish the sentence above them are one rule with it."""
    first = entries[0]
    sentence = "".join(first.leads[-1:])
    are_pieces = all(e.block.kind == "item" and re.match(r"[a-z`\[(]", e.bare.text) for e in entries)
    if not are_pieces or len(sentence.split()) <= _MAX_LABEL_WORDS or any(e.bare.lists for e in entries):
        return entries
    text = "\n".join([f"{sentence}:", *(written(entry.bare) for entry in entries)])
    is_order = _BINDING.search(sentence) or IMPERATIVE.match(sentence) or any(map(_is_rule, entries))
    return [Entry(Rule("", text), first.leads[:-1], first.block)] if is_order else entries


def _is_rule(entry: Entry) -> bool:
    """In doubt a list item is taken, since the diff shows what was wrongly taken and not what was wrongly left."""
    text = entry.bare.text
    if "\n" not in text and _POINTS_AHEAD.search(text[-_MAX_PARAGRAPH:]):
        return False
    label = _LABEL.match(text)
    words = _CODE.sub("`", text[label.end() if label else 0 :])
    opening, *others = _SENTENCE_START.split(words)
    is_order = bool(IMPERATIVE.match(opening) or _BINDING.search(f"{label[0] if label else ''} {opening}"))
    if entry.block.kind == "paragraph":
        is_brief = len(text) <= _MAX_PARAGRAPH or IMPERATIVE.match(opening)
        return bool(is_order and is_brief) and not text.startswith(("//", '"'))
    if _BINDING.search(words) or any(map(IMPERATIVE.match, others)):
        return True
    if _GLOSSED.match(text):
        return False
    lead = next((lead for lead in reversed(entry.leads) if _OF_RULES.search(lead) or _OF_FACTS.search(lead)), "")
    if _OF_RULES.search(lead):
        return True
    return is_order or not (lead or words.startswith("`") or not _PHRASE.search(words))


def _unread_blocks(outline: Outline) -> Iterator[Other]:
    """Yield the code and the quotations, which the outline does not list."""
    listed = {line for block in outline.blocks for line in block.lines}
    for lines in outline.verbatim:
        if lines.start not in listed and not outline.lines[lines.start].lstrip().startswith("<!--"):
            yield "code"
        listed.update(lines)
    body = range(outline.body_start, len(outline.lines))
    starts = (" " if n in listed else outline.lines[n][0].replace(" ", "\t") for n in body if outline.lines[n].strip())
    yield from ("prose" if start == ">" else "code" for start, _ in groupby(starts) if start in ">\t")
