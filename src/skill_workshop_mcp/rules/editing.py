"""Puts rules into a `SKILL.md` and takes them out, keeping every other byte and every other rule's meaning."""

from collections.abc import Collection, Iterator

from skill_workshop_mcp.errors import StaleError, WorkshopError
from skill_workshop_mcp.rules import form
from skill_workshop_mcp.rules.form import STANDING_RULES
from skill_workshop_mcp.skills import document
from skill_workshop_mcp.skills.outline import Outline
from skill_workshop_mcp.text.lines import split_bom, split_lines


def with_rules(text: str, skill: str, body: str) -> str:
    """Add list items under `Standing rules`, where no heading or lead-in such as "Never:" would govern them."""
    present = {item.rule.id for item in form.rules_in(text, skill)}
    new = {item.rule.id for item in form.rules_in(f"## {STANDING_RULES}\n\n{body}", skill)}
    for candidate in _placements(text, skill, body):
        if {item.rule.id for item in form.rules_in(candidate, skill)} == present | new:
            return candidate
    raise WorkshopError(f"{skill} has no place where this would keep its meaning. Look for an unclosed code fence.")


def without_items(text: str, skill: str, ids: Collection[str]) -> str:
    """Take out every top-level list item that has one of these ids."""
    items = list(form.items_in(text, skill))
    if missing := set(ids) - {item.rule.id for item in items}:
        raise StaleError(f"the rule {min(missing)} is no longer in {skill}")
    bom, text = split_bom(text)
    lines = split_lines(text)
    dropped = {line for item in items if item.rule.id in ids for line in item.lines}
    for line in sorted(dropped):
        if _leaves_spare_blank(lines, line, dropped):
            dropped.add(line + 1)
    left = bom + "".join(words for line, words in enumerate(lines) if line not in dropped)
    if [item.rule.id for item in form.items_in(left, skill)] != [i.rule.id for i in items if i.rule.id not in ids]:
        raise WorkshopError(f"Taking that out of {skill} would change how another rule reads. Edit the file by hand.")
    return left


def _placements(text: str, skill: str, body: str) -> Iterator[str]:
    """Yield the file with `body` in each likely place, the most natural first."""
    yield document.append(text, STANDING_RULES, body)
    outline, lines = Outline(text), document.tidy(body)
    if heading := outline.find(STANDING_RULES):
        section = outline.section(heading)
        plain = [item for item in form.rules_in(text, skill) if item.lines.start in section and not item.lead_lines]
        yield document.insert(outline, plain[-1].lines.stop if plain else section.start, lines)
    yield document.insert(outline, len(outline.lines), [f"## {STANDING_RULES}", "", *lines])


def _leaves_spare_blank(lines: list[str], last: int, dropped: set[int]) -> bool:
    """Whether the run of dropped lines that ends at `last` has a blank line on both sides."""
    if last + 1 in dropped or last + 1 >= len(lines) or lines[last + 1].strip():
        return False
    above = next((line for line in reversed(range(last)) if line not in dropped), None)
    return above is not None and not lines[above].strip()
