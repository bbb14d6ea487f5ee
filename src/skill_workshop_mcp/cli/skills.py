"""The commands that look at the skills: `skills`, `search`, `log` and `audit`."""

from collections.abc import Mapping

import click

from skill_workshop_mcp.actions.reading import summary
from skill_workshop_mcp.audit import AuditFinding, audit, rules_in_use
from skill_workshop_mcp.cli.command import Invocation, command
from skill_workshop_mcp.cli.session import open_session
from skill_workshop_mcp.cli.terminal import columns, say, when
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.proposals.workshop import Workshop
from skill_workshop_mcp.rules.book import RuleBook
from skill_workshop_mcp.rules.rule import Rule
from skill_workshop_mcp.skills import names
from skill_workshop_mcp.skills.catalog import Skill
from skill_workshop_mcp.store.proposal import SHORT_ID_LENGTH
from skill_workshop_mcp.store.store import Event
from skill_workshop_mcp.store.usage import RuleUsage, Usage, UsageLog
from skill_workshop_mcp.text.display import counted, one_line
from skill_workshop_mcp.text.json_data import Json, camel_case

_MAX_LINE = 200
_NOTE_WORDS = {"repeat": "repeated, not recalled", "repeat-after-recall": "repeated after recall"}


@command("skills")
def list_skills(invocation: Invocation) -> None:
    """List the skills."""
    with open_session(invocation.settings) as session:
        skills = [skill for _, skill in sorted(session.workshop.catalog.skills.items())]
    entries = [summary(skill) | {"path": f"{skill.place}/{skill.main}"} for skill in skills]
    rows = [((skill.place, "cyan"), one_line(skill.description, _MAX_LINE)) for skill in skills]
    invocation.report({"skills": entries}, lambda: columns(rows) if rows else say("No skills yet."))


@command("search")
@click.argument("query", nargs=-1, required=True)
@click.option("--limit", type=click.IntRange(min=1), default=5, show_default=True)
def search(invocation: Invocation, query: tuple[str, ...], limit: int) -> None:
    """Find the skills for a task."""
    with open_session(invocation.settings) as session:
        result = session.perform("search", query=" ".join(query), limit=limit)
    invocation.report(result, lambda: _show_hits(result["skills"], session.workshop.catalog.skills))


@command("log")
@click.argument("skill", required=False)
@click.option("--limit", type=click.IntRange(min=1), help="Only the latest events.")
def log(invocation: Invocation, skill: str | None, limit: int | None) -> None:
    """Show who changed what, when and why.

    For one skill, also show how it has fared.
    """
    with open_session(invocation.settings) as session:
        store = session.workshop.store
        events, usage = store.history(), None
        if skill:
            # A skill that was only proposed, or has gone, has a history too.
            path = names.match(skill, {*session.workshop.catalog.skills, *(event.folder for event in events)})
            if path is None:
                raise WorkshopError(f"skill does not exist: {skill!r}. Use search to find its name.")
            events, usage = store.history(path), UsageLog(store).usage_of(path)
    events = events[:limit]
    result = {"events": [event.to_json() for event in events]} | ({"outcomes": usage.to_json()} if usage else {})
    invocation.report(result, lambda: _show_log(events, usage))


@command("audit")
def audit_command(invocation: Invocation) -> None:
    """Report the skills and rules that need repair, and show which rules work."""
    invocation.settings.require_workspace()
    book = RuleBook(invocation.settings)
    with Workshop(invocation.settings, actor="audit") as workshop:
        findings, total = audit(workshop, book), len(workshop.catalog.skills)
        in_use = rules_in_use(workshop.store, book)
    rules = [
        {"id": rule.id, "text": rule.text} | {camel_case(name): count for name, count in counts._asdict().items()}
        for rule, counts in in_use
    ]
    result = {"findings": [finding.to_json() for finding in findings]} | ({"rules": rules} if rules else {})
    invocation.report(result, lambda: _show_audit(findings, in_use, total), failed=bool(findings))


def _show_hits(hits: list[Json], skills: Mapping[str, Skill]) -> None:
    for hit in hits:
        path, _, file = names.from_uri(hit["uri"]).rpartition("/")
        say((hit["name"], "bold cyan"), "  ", (f"{skills[path].place}/{file}", "dim"))
        say(one_line(hit["excerpt"], 2 * _MAX_LINE), indent=2)
    if not hits:
        say("No skill matches.")


def _show_log(events: list[Event], usage: Usage | None) -> None:
    if usage:
        say(f"Recalled {counted(usage.recalls, 'time')}, read {counted(usage.reads, 'time')}.")
        say(f"Feedback: {usage.helped} helped, {usage.wrong} wrong, {usage.outdated} outdated.")
        unloaded = usage.repeats - usage.repeats_after_recall
        say(
            f"Corrections repeated: {unloaded} when the rule had not been recalled (it did not load), "
            f"{usage.repeats_after_recall} after recall (it did not help)."
        )
        notes = sorted((*usage.complaints, *usage.repeated), key=lambda note: note.at, reverse=True)
        columns(((when(n.at), "dim"), _NOTE_WORDS.get(n.kind, n.kind), one_line(n.text, _MAX_LINE)) for n in notes)
        say()
    for event in events:
        what, short_id = (event.what, "bold"), event.proposal_id[:SHORT_ID_LENGTH]
        say((when(event.at), "dim"), "  ", what, " ", (event.folder, "cyan"), f" {short_id} by {event.who}")
        say(one_line(event.title, _MAX_LINE), (f"  Why: {one_line(event.why, _MAX_LINE)}", "dim"), indent=2)
    if not events:
        say("Nothing has been proposed yet.")


def _show_audit(findings: list[AuditFinding], in_use: list[tuple[Rule, RuleUsage]], total: int) -> None:
    if in_use:
        _show_rules_in_use(in_use)
    for finding in findings:
        say((finding.kind, "bold yellow"), "  ", (", ".join(finding.skills), "cyan"))
        say(finding.message, indent=2)
    say((f"{counted(len(findings), 'finding')} in {counted(total, 'skill')}.", "bold"))


def _show_rules_in_use(in_use: list[tuple[Rule, RuleUsage]]) -> None:
    """A rule that was given and never repeated has nothing more to show, so those are only counted."""
    tried = [(rule, counts) for rule, counts in in_use if counts.held or counts.repeats]
    rows = [
        (rule.id, *map(str, (n.given, n.held, n.allowed, n.repeats)), one_line(rule.text, _MAX_LINE))
        for rule, n in tried
    ]
    if rows:
        columns([tuple((title, "bold") for title in ("Rule", "Given", "Held", "Allowed", "Repeated", "")), *rows])
    if quiet := len(in_use) - len(tried):
        say(f"Given and never repeated: {counted(quiet, 'other rule' if rows else 'rule')}.")
    say()
