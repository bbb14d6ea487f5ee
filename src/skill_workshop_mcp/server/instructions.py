"""The server's instructions. For a client with no hook, they are the only way in which rules arrive."""

import os

from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.rules import wording
from skill_workshop_mcp.rules.book import RuleBook
from skill_workshop_mcp.rules.instructions import stated_rules
from skill_workshop_mcp.rules.selection import standing_set
from skill_workshop_mcp.server.hosts import ClientHost
from skill_workshop_mcp.server.last_run import PROBE
from skill_workshop_mcp.setup.inspection import is_hooked
from skill_workshop_mcp.store.tally import Tally

# Codex shows only this paragraph until the tool is looked up, so it stays within 250 characters.
_OPENING = (
    "skill_workshop is this project's procedural memory. Before a task, search it for skills and follow them. "
    "When the user corrects you, call remember; when a procedure proves itself, suggest it. Nobody should say it twice."
)
_GUIDANCE = (
    "A rule is one standing instruction; a skill is a procedure. Save user corrections as rules, and non-obvious "
    "successes, recurring pitfalls and the result of a long tool loop as skills. Never save secrets, transcripts or "
    "one-off instructions. Write short imperatives that say when they apply. Extend a skill before you create its "
    "twin, and repair one that is stale or wrong. Change rules and skills only through this tool."
)
_POLICIES = {
    "pending": "Changes are queued. Apply one only after the user's explicit approval.",
    "auto": "Safe changes are written at once. Apply what is clearly reusable; queue the rest with apply: false.",
}
_SEARCH_SECONDS = 0.1  # The client is waiting. This finds a thousand skills or more, and learned-workflows always.
_SHORT_HEADING = "Standing rules:"


def instructions(settings: Settings, host: ClientHost) -> str | None:
    if not settings.enabled:
        return None
    guidance = f"{_OPENING}\n\n{_GUIDANCE} {_POLICIES[settings.approval_policy]}"
    if not (settings.recall and settings.has_workspace) or (host.name and is_hooked(settings, host.name)):
        return guidance
    room = host.instruction_room
    if room and room > 2 * len(guidance):
        room -= len(guidance) + 1
    return "\n".join(filter(None, (_rules(settings, host.name, room), guidance)))


def _rules(settings: Settings, host_name: str, room: int | None) -> str:
    book, stated = RuleBook(settings, seconds=_SEARCH_SECONDS), stated_rules(settings, host_name).ids
    rules = [rule for rule in book.deliverable if rule.id not in stated]
    heading = wording.heading(has_both_scopes=len({rule.scope for rule in rules}) > 1)
    budget = settings.recall_budget
    if room is not None and len(heading) + 1 + sum(len(wording.line_of(rule)) for rule in rules) > room:
        heading = _SHORT_HEADING
        budget = min(budget, room - len(f"{wording.more_line(len(rules))}\n{heading}\n"))
    standing = standing_set(rules, budget, book.marks.repeated())
    if PROBE not in os.environ:
        Tally(settings.state_file("")).add("given", (rule.id for rule in standing))

    more = len(rules) - len(standing)
    opening = f"{wording.more_line(more)}\n" if more else ""
    listed = f"{heading}\n{''.join(map(wording.line_of, standing))}" if standing else ""
    return opening + listed + ("There may be other rules: call `rules`.\n" if book.is_partial else "")
