"""A rule's form in a `SKILL.md`: a list item, with its lists as nested items.

## Standing rules

- Never force push.
  - forbid: `git push --force`, `git push -f`
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from skill_workshop_mcp.rules.identity import rule_id
from skill_workshop_mcp.rules.rule import LISTS, Rule
from skill_workshop_mcp.rules.statements import Lead, outline_of, statements
from skill_workshop_mcp.skills.outline import Block, heading_key
from skill_workshop_mcp.text.display import code_span
from skill_workshop_mcp.text.lines import with_line_feeds

STANDING_RULES = "Standing rules"
LEARNED = "learned-workflows"
PERSONAL = "personal-rules"
"""Every top-level item of these two skills is a rule, under whatever heading."""

_MARKER = re.compile(r"(?P<bullet> *(?:[-*+]|\d+[.)])(?:[ \t]+|$))(?:\[[ xX]\][ \t]+)?")
# Where a backslash keeps the start of a line from being read as a list, a box, a fence or a comment.
_MARKUP = r"(?=\\*(?:[-*+_<\[]|```|~~~|\d+[.)]))"
_LIST = re.compile(rf"[*_]*({'|'.join(LISTS)})[*_]*:(?:\*\*|__)?(?:\s+|$)(.*)", re.IGNORECASE | re.DOTALL)
_VALUE = re.compile(r"(`++)(?P<code>.+?)\1(?!`)|(?P<bare>(?:[^,`{]|\{[^{}]*\}|\{)+)", re.DOTALL)
# A heading made of these alone says nothing about the rules under it.
_NEUTRAL_WORDS = frozenset(
    """and conventions corrections general guidelines instructions learned my notes our personal project rules standing
    team the workflow workflows""".split()  # noqa: SIM905
)


class Item(NamedTuple):
    """A top-level list item. Line numbers count from 0."""

    rule: Rule
    lines: range
    is_rule: bool
    lead_lines: Sequence[int]
    """The lines of the headings and the lead-in that govern it."""
    list_lines: Sequence[tuple[str, str, int]]
    """Each value of its lists, after the list's name and before its line."""


def rules_in(text: str, skill: str) -> list[Item]:
    """Return the rules of a `SKILL.md`, in order."""
    return list(_parsed_rules(text, skill)) if may_hold_rules(text, skill) else []


@lru_cache(maxsize=4)
def _parsed_rules(text: str, skill: str) -> tuple[Item, ...]:
    """Queuing one rule reads the file, and the file as it would be, several times each."""
    return tuple(item for item in items_in(text, skill) if item.is_rule)


def may_hold_rules(text: str, skill: str) -> bool:
    """Tell most skills apart without parsing them."""
    return is_collection(skill) or re.search(r"standing\s+rules", text.casefold()) is not None


def items_in(text: str, skill: str) -> Iterator[Item]:
    """Yield every top-level list item of a `SKILL.md`, rule or not."""
    outline = outline_of(text)
    for block, above, lead_in in statements(outline):
        is_standing = any(is_standing_heading(lead.text) for lead in above)
        headings = [lead for lead in above if not _is_title(lead, skill, is_standing)]
        leads = [lead for lead in (*headings, *lead_in) if not is_neutral(lead.text)]
        if block.kind == "item" and (item := item_of(block, outline.lines, leads)):
            yield item._replace(rule=item.rule._replace(skill=skill), is_rule=is_standing or is_collection(skill))


def item_of(block: Block, lines: Sequence[str], leads: Sequence[Lead]) -> Item | None:
    """Read a list item as a rule. An empty one is none."""
    found = list(_lists(block, lines))
    taken = {line for _, _, child in found for line in child.lines}
    words = _unindented([lines[line].rstrip() for line in block.lines if line not in taken])
    if not words:
        return None
    text = ": ".join([*(lead.text for lead in leads), words])
    lists = {name: tuple(dict.fromkeys(v for n, values, _ in found if n == name for v in values)) for name in LISTS}
    rule = Rule(rule_id(text), text, line=block.lines.start + 1).with_lists(lists)
    places = [(name, value, child.lines.start) for name, values, child in found for value in values]
    return Item(rule, block.lines, True, [line for lead in leads for line in lead.lines], places)


def written(rule: Rule) -> str:
    """Return a rule as a list item, which reads back as the same rule."""
    text = "\n".join(line.rstrip() for line in with_line_feeds(rule.text).strip().split("\n"))
    item = _as_item(text, rule)
    if text[:1].isalpha() and "\n" not in text:
        return item
    if [(read.text, read.lists.keys()) for read in read_items(item)] == [(text, rule.lists.keys())]:
        return item
    return _as_item(re.sub(rf"(?m)^([ \t]*){_MARKUP}", r"\1\\", text), rule)


def read_items(body: str) -> list[Rule]:
    """Return the rules that a piece of Markdown would hold under `Standing rules`."""
    return [item.rule for item in items_in(f"## {STANDING_RULES}\n\n{body}", LEARNED)]


def is_collection(skill: str) -> bool:
    return skill.rpartition("/")[2].casefold() in (LEARNED, PERSONAL)


def is_standing_heading(title: str) -> bool:
    return heading_key(title) == heading_key(STANDING_RULES)


def is_neutral(lead: str) -> bool:
    """Whether a heading says nothing about the rules under it."""
    return _NEUTRAL_WORDS.issuperset(_words(lead)) and (lead.isascii() or bool(_words(lead)))


def _as_item(text: str, rule: Rule) -> str:
    lists = [f"  - {name}: {', '.join(map(_as_code, values))}" for name, values in rule.lists.items()]
    return "\n".join(["- " + re.sub(r"\n(?=.)", "\n  ", text), *lists])


def _unindented(lines: Sequence[str]) -> str:
    """Return an item's words, without its bullet and the indent that goes with that."""
    first, *rest = lines
    marker = _MARKER.match(first)
    indent = re.compile(rf"^(?:\t| {{0,{max(len(marker['bullet']), 2) if marker else 0}}})")
    words = "\n".join([first[marker.end() if marker else 0 :], *(indent.sub("", line) for line in rest)])
    return re.sub(rf"(?m)^([ \t]*)\\{_MARKUP}", r"\1", words.strip())


def _lists(item: Block, lines: Sequence[str]) -> Iterator[tuple[str, list[str], Block]]:
    """Yield the nested items that are a rule's lists: each one's name and values, and the item."""
    nested = [child for child in item.children if child.lines.start > item.lines.start]
    labelled = [(match, child) for child in nested if (match := _LIST.match(_as_typed(child, lines)))]
    has_commands = any(match[1].lower() == "commands" for match, _ in labelled)
    for match, child in labelled:
        name, texts = match[1].lower(), (match[2], *(_as_typed(value, lines) for value in child.children))
        pieces = [piece for text in texts for piece in _VALUE.finditer(text)]
        code = [piece["code"].strip() for piece in pieces if piece["code"]]
        bare = [
            piece["bare"].strip() for piece in pieces if (piece["bare"] or "").strip(" .;") not in ("", "and", "or")
        ]
        # "First: run `make`" is a step, and so is any other sentence after such a word.
        is_step = name == "first" and not has_commands and (match[1] != name or bare)
        if not (code and bare) and not is_step:
            yield name, code or bare or [""], child


def _as_typed(item: Block, lines: Sequence[str]) -> str:
    """Return an item's own words. On one line, they keep their spaces, which may be part of a path."""
    return _unindented([lines[item.lines.start].strip()]) if len(item.lines) == 1 else item.text


def _is_title(heading: Lead, skill: str, is_standing: bool) -> bool:
    return heading.level == 1 and (is_standing or _words(heading.text) == _words(skill.rpartition("/")[2]))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def _as_code(value: str) -> str:
    value = re.sub(r"[\r\n]+", " ", value).strip() or " "
    return code_span(value) if "`" in value else f"`{value}`"
