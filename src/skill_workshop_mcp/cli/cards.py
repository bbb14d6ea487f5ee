"""Shows one proposal: where it came from, and its diff with each finding at its line."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rich.table import Table
from rich.text import Text

from skill_workshop_mcp.actions.reading import replay_of
from skill_workshop_mcp.cli.terminal import STATUS_STYLES, Piece, columns, console, say, show, text, when
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.proposals.decisions import standing_rules_of
from skill_workshop_mcp.proposals.edit import Edit
from skill_workshop_mcp.proposals.workshop import Workshop
from skill_workshop_mcp.rules.book import RuleBook
from skill_workshop_mcp.rules.conflicts import similar
from skill_workshop_mcp.rules.rule import Rule
from skill_workshop_mcp.safety.finding import Finding
from skill_workshop_mcp.store.proposal import Proposal
from skill_workshop_mcp.text.display import one_line

_SOURCES = {"tool": "a request", "agent_end": "a conversation", "reviewer": "the reviewer"}
_LINE_STYLES = {"+": "green", "-": "red", " ": "dim"}
_HUNK = re.compile(r"@@ -\S+ \+(\d+)")
_MAX_NOTE = 400
_CARD_LINES = 6  # Around the diff.


def show_proposal(workshop: Workshop, proposal: Proposal) -> Edit | None:
    """Show a proposal as it stands now. Return the edit that was shown, if that may be applied."""
    edit, cautions = None, []
    if proposal.status == "pending":
        try:
            edit = workshop.preview(proposal)
        except WorkshopError as exc:
            cautions.append(str(exc))
    elif proposal.status == "quarantined":
        cautions.append("Quarantined: only changed text can be applied.")
    if edit:
        _show_card(replace(proposal, diff=edit.diff, findings=tuple(edit.findings)))
        cautions += _cautions(edit)
        cautions += [f"Its guard: {line}" for line in [replay_of(workshop, proposal)] if line]
        cautions += [f"Similar to {rule.id}: {one_line(rule.text, _MAX_NOTE)}" for rule in rivals(workshop, proposal)]
    else:
        _show_card(workshop.as_of_now(proposal))
    say()
    for caution in cautions:
        say((caution, "yellow"))
    return edit


def sole_rule(proposal: Proposal) -> Rule | None:
    """Return the rule of a pending proposal that brings in just one."""
    rules = standing_rules_of(proposal) if proposal.status == "pending" else []
    return rules[0] if len(rules) == 1 else None


def rivals(workshop: Workshop, proposal: Proposal) -> list[Rule]:
    """Return the rules that a proposed one may be meant to replace. Only a person can tell."""
    if (rule := sole_rule(proposal)) is None:
        return []
    others = (old for old in RuleBook(workshop.settings).deliverable if old.id not in proposal.change.removes)
    return similar(rule.text, (old for old in others if old.scope == rule.scope))


def _cautions(edit: Edit) -> Iterator[str]:
    if edit.power:
        yield f"Take care: this {edit.power}."
    if console.is_terminal and (length := edit.diff.count("\n")) > console.height - _CARD_LINES:
        yield f"This is a long change to {edit.label}: scroll up to read all {length} lines of the diff."


def _show_card(proposal: Proposal) -> None:
    status = proposal.status + (
        f" ({because})" if (because := proposal.closed_because) not in (None, "rejected") else ""
    )
    say(
        (proposal.folder, "bold cyan"), "  ", (status, STATUS_STYLES[proposal.status]), "  ", (proposal.short_id, "dim")
    )
    origin = ", ".join(filter(None, (_SOURCES[proposal.source], proposal.agent_id, when(proposal.created_at))))
    notes = {
        # A captured rule is its own title, and the diff shows it.
        "Title": proposal.source != "agent_end" and proposal.title,
        # Only capture vouches for the words.
        "Said" if proposal.source == "agent_end" else "Quotes": proposal.evidence and f"“{proposal.evidence}”",
        "Why": proposal.reason,
        "From": origin,
        "Rejected": proposal.rejection_reason,
    }
    columns(((label, "dim"), one_line(note, _MAX_NOTE)) for label, note in notes.items() if note)
    say()
    _show_diff(proposal.diff or _as_diff(proposal), proposal.findings)


def _show_diff(diff: str, findings: Sequence[Finding]) -> None:
    old_name, new_name, *lines = diff.removesuffix("\n").split("\n")
    say((_heading(old_name, new_name), "bold"))
    rows = list(_rows(lines, findings))
    if not console.is_terminal:
        for number, sign, line in rows:
            say(f"{number.plain:>4} {sign.plain} {line.plain}".rstrip())
        return
    grid = Table.grid(padding=(0, 1))
    grid.add_column(justify="right", min_width=4, no_wrap=True)
    grid.add_column(no_wrap=True)
    grid.add_column(overflow="fold")
    for row in rows:
        grid.add_row(*row)
    show(grid)


def finding_pieces(finding: Finding) -> tuple[Piece, ...]:
    style = "bold red" if finding.critical else "bold yellow"
    return (f"{finding.severity} {finding.rule_id}", style), f": {finding.message}"


def _rows(lines: list[str], findings: Sequence[Finding]) -> Iterator[tuple[Text, Text, Text]]:
    unplaced, number = list(findings), 0
    for index, line in enumerate(lines):
        if hunk := _HUNK.match(line):
            number = int(hunk[1]) - 1
            if index:
                yield text(("⋮", "dim")), text(), text()
            continue
        sign, style = line[:1], _LINE_STYLES.get(line[:1], "")
        number += sign != "-"
        yield text((str(number) if sign != "-" else "", "dim")), text((sign, style)), text((line[1:], style))
        for finding in [finding for finding in unplaced if finding.line == number and sign != "-"]:
            unplaced.remove(finding)
            yield text(), text(("^", "bold")), text(*finding_pieces(finding))
    for finding in unplaced:
        yield text(), text(("!", "bold")), text(*finding_pieces(finding))


def _heading(old_name: str, new_name: str) -> str:
    old, new = (name[4:].removeprefix(side) for name, side in ((old_name, "a/"), (new_name, "b/")))
    return f"{new} (new file)" if old == "/dev/null" else f"{old} (deleted)" if new == "/dev/null" else new


def _as_diff(proposal: Proposal) -> str:
    """Show the text alone of an imported proposal, which may never have been rehearsed."""
    change = proposal.change.to_json()
    removed = [f"-{line}" for line in change.get("oldText", change.get("text", "")).splitlines()]
    added = [f"+{line}" for line in proposal.change.body.splitlines()]
    return "\n".join((f"--- {change['kind']}", f"+++ {change['kind']}", *removed, *added))
