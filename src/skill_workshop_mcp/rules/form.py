"""A rule's form in a `SKILL.md`: a list item, with its lists as nested items.

## Standing rules

- Never force push.
  - forbid: `git push --force`, `git push -f`
"""

import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from skill_workshop_mcp.rules.identity import rule_id
from skill_workshop_mcp.rules.rule import LISTS, Rule
from skill_workshop_mcp.skills.outline import Block, Outline, heading_key
from skill_workshop_mcp.text.lines import BOM, with_line_feeds

STANDING_RULES = "Standing rules"
LEARNED = "learned-workflows"
PERSONAL = "personal-rules"
"""Every top-level item of these two skills is a rule, under whatever heading."""

_MARKER = re.compile(r" *(?:[-*+]|\d+[.)])(?:[ \t]+|$)(?:\[[ xX]\][ \t]+)?")
_LIST = re.compile(rf"[*_]*({'|'.join(LISTS)})[*_]*:(?:\*\*|__)?(?:\s+|$)(.*)", re.IGNORECASE | re.DOTALL)
_VALUE = re.compile(r"(`++)(?P<code>.+?)\1(?!`)|(?P<bare>(?:[^,`{]|\{[^{}]*\}|\{)+)", re.DOTALL)
_CONFLICT_MARKER = re.compile(r"^(?:(?:<{7}|>{7}|\|{7})(?: .*)?|={7})$", re.MULTILINE)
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
    if not may_hold_rules(text, skill):
        return []
    return [item for item in items_in(text, skill) if item.is_rule]


def may_hold_rules(text: str, skill: str) -> bool:
    """Tell most skills apart without parsing them."""
    return is_collection(skill) or re.search(r"standing\s+rules", text, re.IGNORECASE) is not None


def items_in(text: str, skill: str) -> Iterator[Item]:
    """Yield every top-level list item of a `SKILL.md`, rule or not."""
    outline = Outline(_without_conflict_markers(with_line_feeds(text.removeprefix(BOM))))
    above: list[_Lead] = []
    lead_in: list[_Lead] = []
    for block in outline.blocks:
        if block.kind == "heading":
            above = [*(lead for lead in above if lead.level < block.level), _Lead.of(block)]
            lead_in = []
        elif block.kind == "paragraph":
            lead_in = [_Lead.of(block)] if _introduces(block.text) else []
        elif block.kind == "item":
            block, next_lead_in = _without_lead_in(block, outline.lines)
            is_standing = any(is_standing_heading(lead.text) for lead in above)
            headings = [lead for lead in above if not _is_title(lead, skill, is_standing)]
            leads = [lead for lead in (*headings, *lead_in) if not _is_neutral(lead.text)]
            if item := _item(block, outline.lines, leads, skill, is_standing or is_collection(skill)):
                yield item
            lead_in = next_lead_in or lead_in


def written(rule: Rule) -> str:
    """Return a rule as a list item."""
    lines = ["- " + textwrap.indent(with_line_feeds(rule.text).strip(), "  ").lstrip()]
    lines += [f"  - {name}: {', '.join(map(_as_code, values))}" for name, values in rule.lists.items()]
    return "\n".join(lines)


def read_items(body: str) -> list[Rule]:
    """Return the rules that a piece of Markdown would hold under `Standing rules`."""
    return [item.rule for item in items_in(f"## {STANDING_RULES}\n\n{body}", LEARNED)]


def is_collection(skill: str) -> bool:
    return skill.rpartition("/")[2].casefold() in (LEARNED, PERSONAL)


def is_standing_heading(title: str) -> bool:
    return heading_key(title) == heading_key(STANDING_RULES)


class _Lead(NamedTuple):
    text: str
    lines: range
    level: int = 0

    @classmethod
    def of(cls, block: Block) -> "_Lead":
        bare = re.sub(r"^(\*\*|__)(.*)\1(:?)$", r"\2", block.text)
        return cls(bare.rstrip(":： "), block.lines, block.level)


def _item(block: Block, lines: Sequence[str], leads: Sequence[_Lead], skill: str, is_rule: bool) -> Item | None:
    found = list(_lists(block))
    taken = {line for _, _, child in found for line in child.lines}
    first, *rest = (lines[line].rstrip() for line in block.lines if line not in taken or line == block.lines.start)
    words = "\n".join([_MARKER.sub("", first, count=1), textwrap.dedent("\n".join(rest))]).strip()
    if not words:
        return None
    text = ": ".join([*(lead.text for lead in leads), words])
    lists = {name: tuple(dict.fromkeys(v for n, values, _ in found if n == name for v in values)) for name in LISTS}
    rule = Rule(rule_id(text), text, skill=skill, line=block.lines.start + 1).with_lists(lists)
    places = [(name, value, child.lines.start) for name, values, child in found for value in values]
    return Item(rule, block.lines, is_rule, [line for lead in leads for line in lead.lines], places)


def _lists(item: Block) -> Iterator[tuple[str, list[str], Block]]:
    """Yield the nested items that are a rule's lists: each one's name and values, and the item."""
    labelled = [(match[1].lower(), match[2], child) for child in item.children if (match := _LIST.match(child.text))]
    has_commands = any(name == "commands" for name, _, _ in labelled)
    for name, rest, child in labelled:
        pieces = [piece for text in (rest, *(c.text for c in child.children)) for piece in _VALUE.finditer(text)]
        code = [piece["code"].strip() for piece in pieces if piece["code"]]
        bare = [
            piece["bare"].strip() for piece in pieces if (piece["bare"] or "").strip(" .;") not in ("", "and", "or")
        ]
        # "First: run `make`" is a step, and so is any other sentence after such a word.
        if not (code and bare) and (name != "first" or has_commands):
            yield name, code or bare or [""], child


def _without_lead_in(item: Block, lines: Sequence[str]) -> tuple[Block, list[_Lead]]:
    """With no blank line above it, Markdown joins a lead-in to the item before. Its writer meant it for the next."""
    last = lines[item.lines.stop - 1].rstrip()
    if len(item.lines) > 1 and not last[:1].isspace() and last.rstrip("*_").endswith((":", "：")):
        own = range(item.lines.stop - 1, item.lines.stop)
        return item._replace(lines=item.lines[:-1]), [_Lead.of(Block("paragraph", own, last))]
    return item, []


def _introduces(paragraph: str) -> bool:
    """A finished sentence stands by itself. Anything else leads into the list."""
    return not paragraph.rstrip("*_)").endswith((".", "!", "?", "。", "！", "？", ">"))


def _is_title(heading: _Lead, skill: str, is_standing: bool) -> bool:
    return heading.level == 1 and (is_standing or _words(heading.text) == _words(skill.rpartition("/")[2]))


def _is_neutral(lead: str) -> bool:
    return _NEUTRAL_WORDS.issuperset(_words(lead)) and (lead.isascii() or bool(_words(lead)))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def _without_conflict_markers(text: str) -> str:
    return _CONFLICT_MARKER.sub("", text) if re.search(r"^(?:<{7}|>{7})", text, re.MULTILINE) else text


def _as_code(value: str) -> str:
    fence = "`" * (max(map(len, re.findall("`+", value)), default=0) + 1)
    return f"{fence} {value} {fence}" if "`" in value else f"`{value}`"
